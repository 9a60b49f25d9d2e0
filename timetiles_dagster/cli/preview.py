from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from timetiles_dagster.cli import options

if TYPE_CHECKING:
    from timetiles_dagster.pipeline.report import PreviewedSheet

EVENT_FIELDS = [
    "row",
    "occurred_at",
    "ended_at",
    "title",
    "latitude",
    "longitude",
    "location_source",
]


def preview(
    files: options.Files,
    dataset: options.Dataset = None,
    limit: Annotated[int, typer.Option(min=0, help="Events to list. 0 lists all.")] = 10,
    assignments: options.Assignments = None,
    json: options.Json = False,
) -> None:
    """Show what `ingest` would make of each file in an empty dataset. Nothing is changed."""
    from timetiles_dagster.cli.output import say
    from timetiles_dagster.cli.progress import progress_bar
    from timetiles_dagster.cli.summary import conclude
    from timetiles_dagster.domain.wording import place_of
    from timetiles_dagster.geocoders.gazetteer import Gazetteer
    from timetiles_dagster.pipeline.preview import Previewer
    from timetiles_dagster.pipeline.report import PreviewedSheet
    from timetiles_dagster.settings.assignments import parse_assignments
    from timetiles_dagster.settings.home import Home
    from timetiles_dagster.settings.loading import load_settings

    options.check_readable(files)
    settings = load_settings(Home.from_environment().settings_file)
    overrides = parse_assignments(assignments or [])
    with closing(Gazetteer()) as gazetteer, progress_bar("Reading") as show:
        previewer = Previewer(
            settings, gazetteer, overrides, limit, lambda rows: show("Reading", rows, None)
        )
        reports = [previewer.preview(path, dataset) for path in files]
    for report in () if json else reports:
        for sheet in report.sheets:
            if isinstance(sheet, PreviewedSheet) and sheet.columns:
                say(place_of(report.name, sheet.sheet), style="bold")
                _print_sheet(sheet)
    conclude(reports, as_json=json)


def _print_sheet(sheet: "PreviewedSheet") -> None:
    from timetiles_dagster.cli.output import print_table, say

    def roles_of(name: str) -> str:
        return ", ".join(role for role, names in sheet.roles.items() if name in names)

    columns = [[col["name"], col["type"], roles_of(col["name"])] for col in sheet.columns]
    fields = [name for name in EVENT_FIELDS if any(event[name] for event in sheet.events)]
    events = [[event[name] for name in fields] for event in sheet.events]
    rejected = [[row["row"], row["message"]] for row in sheet.rejected_rows]
    for header, rows in (
        (["column", "type", "role"], columns),
        (fields, events),
        (["row", "rejected because"], rejected),
    ):
        if rows:
            print_table(header, rows)
            say()
