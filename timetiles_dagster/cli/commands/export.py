from pathlib import Path
from typing import Annotated

import typer

from timetiles_dagster.cli import options
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.events.export_format import (
    BINARY,
    BY_SUFFIX,
    ExportFormat,
    check_suffix,
)

FORMATS = "|".join(ExportFormat)

Format = Annotated[
    str | None,
    typer.Option(
        "--format", metavar=FORMATS, help="By default, as the suffix of PATH says, or jsonl."
    ),
]
Output = Annotated[
    Path | None,
    typer.Option(metavar="PATH", readable=False, help="By default, standard output."),
]
Since = Annotated[
    str | None,
    typer.Option(
        "--from",
        "--since",
        metavar="TIME",
        help="Events that start then or later: 2024, 2024-03-31 or 2024-03-31T14:30+02:00.",
    ),
]
Until = Annotated[
    str | None,
    typer.Option(
        "--to",
        "--until",
        metavar="TIME",
        help="Events that start then or earlier. All of that year, day or minute counts.",
    ),
]
Box = Annotated[
    str | None,
    typer.Option(metavar="WEST,SOUTH,EAST,NORTH", help="Events in this box, in degrees."),
]
Dated = Annotated[
    bool | None, typer.Option("--dated/--undated", help="Events with a date, or those without.")
]
Mapped = Annotated[
    bool | None,
    typer.Option(
        "--mapped/--unmapped",
        help="Events that any map may show, or the others: not located, or located by Google.",
    ),
]


def export(
    dataset: options.DatasetName,
    named: Format = None,
    output: Output = None,
    since: Since = None,
    until: Until = None,
    local: Annotated[
        bool, typer.Option("--local", help="Hold --from and --to against each event's local time.")
    ] = False,
    bbox: Box = None,
    dated: Dated = None,
    mapped: Mapped = None,
    typed_dates: Annotated[
        bool, typer.Option("--typed-dates", help="Columns of dates as such, and not as written.")
    ] = False,
    earlier_versions: Annotated[
        bool, typer.Option("--earlier-versions", help="What `on_existing: version` has kept.")
    ] = False,
) -> None:
    """Write a dataset's events, in order of arrival."""
    from timetiles_dagster.cli.destination import destination
    from timetiles_dagster.domain.events.event_filter import EventFilter
    from timetiles_dagster.outputs.export import export_events
    from timetiles_dagster.outputs.export.selection import Selection
    from timetiles_dagster.outputs.reading import project_with

    format = _format_of(output) if named is None else _named(named, output)
    if typed_dates and format is not ExportFormat.PARQUET:
        raise UsageError("--typed-dates is for Parquet. Add --format parquet.")
    chosen = EventFilter.parse(since, until, bbox, local=local, dated=dated, mapped=mapped)
    with project_with(dataset) as project:
        selection = Selection.by_name(
            project, dataset, chosen, earlier=earlier_versions, typed_dates=typed_dates
        )
        with destination(output) as target:
            if format in BINARY and target.isatty():
                raise UsageError(
                    f"A terminal cannot show {format}. "
                    f"Add --output {selection.dataset.name}.{format}, or a pipe."
                )
            export_events(selection, format, target)


def _named(typed: str, output: Path | None) -> ExportFormat:
    try:
        format = ExportFormat(typed.lower())
    except ValueError:
        raise UsageError(f'There is no format "{typed}". Use --format {FORMATS}.') from None
    if output:
        check_suffix(output, format)
    return format


def _format_of(output: Path | None) -> ExportFormat:
    suffix = output.suffix.lower() if output else ""
    if suffix not in BY_SUFFIX:
        raise UsageError(
            f'The suffix "{suffix}" names no format that can be written. '
            f"End the name in one of {FORMATS}, or add --format."
        )
    return BY_SUFFIX[suffix]
