"""What there is to say about a sheet, as tables. One that cannot be read has only its record."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.event import published
from timetiles_dagster.domain.status import Stage
from timetiles_dagster.domain.table import ROW
from timetiles_dagster.domain.wording import candidates_in_words
from timetiles_dagster.pipeline.description import COLUMN_FACTS, column_facts, roles_of
from timetiles_dagster.pipeline.sheet import Sheet
from timetiles_dagster.store.jobs import Job

SAMPLE_EVENTS = 5
CANDIDATES = 2

Row = Sequence[object]


class Finding(NamedTuple):
    name: str
    stage: Stage
    """The first that can tell it."""
    header: Sequence[str]
    rows: Callable[[Job, Sheet | None], Iterable[Row]]


def _notes(job: Job, _sheet: Sheet | None) -> list[Row]:
    return [[note] for note in job.notes]


def _rejected(_job: Job, sheet: Sheet | None) -> Sequence[Row]:
    if sheet is None or not sheet.prepared.rejected.height:
        return []
    example = pl.format("Row {}: {}", pl.col(ROW).first(), pl.col("reject_message").first())
    groups = sheet.prepared.rejected.scan().group_by("reject_reason", "reject_column")
    counted = groups.agg(pl.len(), example=example).sort(-pl.col("len").cast(pl.Int64), "example")
    return counted.collect().rows()


def _columns(job: Job, sheet: Sheet | None) -> Iterable[Row]:
    if sheet and sheet.schema:
        return column_facts(sheet.schema, sheet.statistics)
    return [
        [column["name"], column["type"], roles_of(column["name"], job.roles), None, None, None]
        for column in job.columns
    ]


def _schema_change(_job: Job, sheet: Sheet | None) -> list[Row]:
    if sheet is None or sheet.schema is None:
        return []
    if sheet.known is None:
        return [["These columns are the dataset's first schema."]]
    return [[change] for change in sheet.known.differences(sheet.schema) or ["None."]]


def _unresolved(_job: Job, sheet: Sheet | None) -> list[Row]:
    return [
        [miss.place, miss.rows, candidates_in_words(miss.candidates, CANDIDATES)]
        for miss in (sheet.places.unresolved if sheet else [])
    ]


def _sample(job: Job, sheet: Sheet | None) -> Iterator[Row]:
    first = sheet.first_events(SAMPLE_EVENTS) if sheet else None
    if first is None:
        return
    for event in published(first.with_columns(file=pl.lit(job.file_name))).to_dicts():
        period = " to ".join(filter(None, (event["occurred_at"], event["ended_at"])))
        place = event["location_source"] and (
            "{latitude:.4f}, {longitude:.4f} ({location_precision}, from {location_source})"
        ).format_map(event)
        cells = json.loads(event["data"])
        named = ", ".join(
            str(cells[name]) for name in job.roles.get("place", []) if cells.get(name)
        )
        yield [str(event[ROW]), period, event["title"], ": ".join(filter(None, (named, place)))]


def _times(job: Job, _sheet: Sheet | None) -> list[Row]:
    latest = {run.stage: f"{run.seconds:.2f}" for run in job.stage_history}
    return [[*map(latest.get, Stage), job.peak_memory_mb]]


FINDINGS = [
    Finding("notes", Stage.READ, ["note"], _notes),
    Finding(
        "rejected_by_reason", Stage.DUPLICATES, ["reason", "column", "rows", "first"], _rejected
    ),
    Finding("unresolved_places", Stage.GEOCODING, ["place", "rows", "candidates"], _unresolved),
    Finding("sample_events", Stage.EVENTS, ["row", "when", "title", "where"], _sample),
    Finding("schema_change", Stage.SCHEMA, ["change"], _schema_change),
    Finding(
        "seconds_by_stage",
        Stage.EVENTS,
        ["read", "duplicates", "schema", "geocoding", "events", "peak MB"],
        _times,
    ),
    Finding("column_details", Stage.SCHEMA, COLUMN_FACTS, _columns),
]
