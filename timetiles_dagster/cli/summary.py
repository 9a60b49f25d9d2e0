"""The end of a command that ran files: a short table, and whatever needs a person."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

import typer

from timetiles_dagster.cli.output import print_json, print_table, say
from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.status import Status
from timetiles_dagster.domain.wording import (
    candidates_in_words,
    combination_in_words,
    first_questions,
    sheet_label,
)
from timetiles_dagster.outputs.file_report import FileReport, SheetReport, exit_status

FIGURE_WORDS = {
    "geocoded": "located by their place",
    "unresolved": "with an unknown or ambiguous place",
    "awaiting_provider": "in all that await a geocoding provider (run the file again later)",
    "bad_coordinates": "with unusable coordinates",
    "undated": "without a date",
    "clock_change": "in an hour that the clocks skip or repeat",
    "zone_unknown": "whose location gives no time zone",
}
PLACES_SHOWN = 5
CANDIDATES_SHOWN = 5


def conclude(
    reports: list[FileReport],
    *,
    as_json: bool,
    failed: bool = False,
    combined: Sequence[Mapping[str, Any]] = (),
) -> NoReturn:
    if as_json:
        print_json({"files": reports})
    elif reports:
        print_counts(reports)
        print_remarks(reports)
        for each in combined:
            say(f"\n{combination_in_words(each)}")
    raise typer.Exit(1 if failed else exit_status(reports))


def print_counts(reports: Sequence[FileReport]) -> None:
    sheets = [sheet for report in reports for sheet in report.sheets]
    always = ("read", "created")
    counts = [
        name
        for name in RowCounts.model_fields
        if name in always or any(getattr(sheet.rows, name) for sheet in sheets)
    ]
    rows: list[list[object]] = []
    for report in reports:
        for sheet in report.sheets:
            name = f"{report.name}: {sheet.sheet}" if sheet.sheet else report.name
            rows.append(
                [name, sheet.dataset, sheet.status, *(getattr(sheet.rows, n) for n in counts)]
            )
        if not report.sheets:
            rows.append([report.name, None, report.status, *[None] * len(counts)])
    print_table(["file", "dataset", "status", *counts], rows)


def print_remarks(reports: Sequence[FileReport]) -> None:
    notes, messages = [], []
    for report in reports:
        notes += [f"{report.name}: {note}" for note in report.notes]
        messages += _messages(report)
        for sheet in report.sheets:
            where = sheet_label(report.name, sheet.sheet)
            notes += [f"{where}: {note}" for note in (*sheet.notes, *_remarks(report, sheet))]
    if notes:
        say("\n" + "\n".join(notes), style="dim")
    for message in dict.fromkeys(filter(None, messages)):
        say(f"\n{message}", style="yellow")


def _messages(report: FileReport) -> list[str | None]:
    waiting = [sheet for sheet in report.sheets if sheet.status is Status.NEEDS_REVIEW]
    return [
        report.message,
        *(sheet.message for sheet in report.sheets if sheet.status is not Status.NEEDS_REVIEW),
        *first_questions((sheet.dataset, sheet.reason, sheet.message) for sheet in waiting),
    ]


def _unresolved(sheet: SheetReport) -> list[str]:
    places = sheet.unresolved_places[:PLACES_SHOWN]
    if not places:
        return []
    names = [json.dumps(each["place"], ensure_ascii=False) for each in places]
    lines = [
        f"  {name} ({each['rows']:,}): {candidates_in_words(each['candidates'], CANDIDATES_SHOWN)}"
        for name, each in zip(names, places, strict=True)
    ]
    pin = f"defaults: {{pins: {{{names[0]}: [LATITUDE, LONGITUDE]}}}}"
    advice = f"  Pin one in timetiles.yaml, and run the file again: {pin}"
    if sheet.job_id:
        advice += f"\n  To list them all, with coordinates: timetiles unresolved {sheet.dataset}"
    return ["\n".join(["Unresolved places, their rows and candidates:", *lines, advice])]


def _remarks(report: FileReport, sheet: SheetReport) -> list[str]:
    if sheet.status is not Status.COMPLETED:
        return []
    counted = [
        f"{sheet.figures[name]:,} {words}"
        for name, words in FIGURE_WORDS.items()
        if sheet.figures.get(name)
    ]
    remarks = [f"Events: {', '.join(counted)}."] if counted else []
    remarks += _unresolved(sheet)
    if sheet.rows.rejected and report.key:
        remarks.append(f"See the rejected rows with: timetiles rows {report.key} --rejected")
    return remarks
