from pathlib import Path
from typing import Annotated

import typer

from timetiles_dagster.cli import options
from timetiles_dagster.domain.events.export_format import check_suffix

Output = Annotated[
    Path | None,
    typer.Option(metavar="PATH", readable=False, help="By default, DATASET.html in this folder."),
]


def report(dataset: options.DatasetName, output: Output = None) -> None:
    """Write one HTML page with a dataset's map, timeline, quality and imports.

    While it stays small enough to mail, it holds every cell of every event.
    """
    from rich.filesize import decimal

    from timetiles_dagster.cli.destination import OPEN_STREAMS, destination
    from timetiles_dagster.cli.output import say
    from timetiles_dagster.outputs.html_report.page import report_page
    from timetiles_dagster.outputs.reading import project_with

    if output:
        check_suffix(output, "html")
    with project_with(dataset) as project:
        name = project.datasets.by_name(dataset).name
        path = output or Path(f"{name}.html")
        with destination(path) as target:
            target.write(report_page(project, name).encode())
    # Where the page goes to standard output, nothing may follow it.
    if path != Path("-") and not str(path).startswith(OPEN_STREAMS):
        say(f"Wrote {path.absolute()} ({decimal(path.stat().st_size)}).")
