from contextlib import ExitStack, closing
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from timetiles_dagster.cli import options
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.intake.paths import check_readable

if TYPE_CHECKING:
    from timetiles_dagster.outputs.file_report import PreviewedSheet

EVENT_FIELDS = [
    "row",
    "occurred_at",
    "ended_at",
    "title",
    "latitude",
    "longitude",
    "location_source",
]
EVENTS_WITH_DATA = 3


def preview(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="FILE...", show_default=False)
    ] = None,
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show a URL source's next fetch instead.")
    ] = None,
    dataset: options.Dataset = None,
    limit: Annotated[int, typer.Option(min=0, help="Events to list. 0 lists all.")] = 10,
    assignments: options.Assignments = None,
    json: options.Json = False,
) -> None:
    """Show what `ingest` would make of each file in an empty dataset. Nothing is changed."""
    from timetiles_dagster.cli.output import errors, say
    from timetiles_dagster.cli.progress import progress_bar
    from timetiles_dagster.cli.summary import conclude
    from timetiles_dagster.domain.wording import sheet_label
    from timetiles_dagster.geocoders.gazetteer import Gazetteer
    from timetiles_dagster.outputs.file_report import PreviewedSheet
    from timetiles_dagster.outputs.preview import Previewer
    from timetiles_dagster.settings.assignments import parse_assignments
    from timetiles_dagster.settings.home import Home
    from timetiles_dagster.settings.loading import load_settings

    if bool(files) == bool(source):
        raise UsageError("Name either the files to preview, or a source with --source NAME.")
    check_readable(files := files or [])
    settings = load_settings((home := Home.from_environment()).settings_file)
    overrides = parse_assignments(assignments or [])
    with closing(Gazetteer()) as gazetteer, ExitStack() as stack:
        if source:
            from timetiles_dagster.intake.pulling.rehearsal import rehearse

            fetched = stack.enter_context(rehearse(home, settings, source))
            files, dataset = fetched.files, dataset or fetched.dataset
            if fetched.remark:
                say(fetched.remark, console=errors)
        show = stack.enter_context(progress_bar("Reading"))
        previewer = Previewer(
            settings, gazetteer, overrides, limit, lambda rows: show("Reading", rows, None)
        )
        reports = [previewer.preview(path, dataset) for path in files]
    for report in () if json else reports:
        for sheet in report.sheets:
            if isinstance(sheet, PreviewedSheet) and sheet.columns:
                say(sheet_label(report.name, sheet.sheet), style="bold")
                own = settings.of_dataset(sheet.dataset or "", overrides=overrides)
                _print_sheet(sheet, with_data=bool(own.transforms))
    conclude(reports, as_json=json)


def _as_text(value: object) -> str:
    text = value if isinstance(value, str) else dumps(value, ensure_ascii=False)
    return "" if value is None else text[:200]


def _print_sheet(sheet: "PreviewedSheet", *, with_data: bool) -> None:
    from timetiles_dagster.cli.output import print_table, say
    from timetiles_dagster.stages.description import roles_of

    columns = [[c["name"], c["type"], roles_of(c["name"], sheet.roles)] for c in sheet.columns]
    fields = [name for name in EVENT_FIELDS if any(event[name] for event in sheet.events)]
    events = [[event[name] for name in fields] for event in sheet.events]
    # Events stand side by side, as a terminal has no room for many columns.
    first = sheet.events[:EVENTS_WITH_DATA] if with_data else []
    names = first[0]["data"] if first else []
    data = [[name, *(_as_text(event["data"].get(name)) for event in first)] for name in names]
    rejected = [[row["row"], row["message"]] for row in sheet.rejected_rows]
    for header, rows in (
        (["column", "type", "role"], columns),
        (fields, events),
        (["after transforms", *(f"row {event['row']}" for event in first)], data),
        (["row", "rejected because"], rejected),
    ):
        if rows:
            print_table(header, rows)
            say()
