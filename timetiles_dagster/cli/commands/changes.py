from typing import Annotated

import typer

from timetiles_dagster.cli import options

After = Annotated[
    str | None, typer.Option(metavar="CURSOR", help="That of the last line which you applied.")
]


def changes(dataset: options.DatasetName, after: After = None) -> None:
    """Print what differs since a cursor, deletions included, as JSON Lines."""
    from timetiles_dagster.cli.destination import destination
    from timetiles_dagster.outputs.changes import changes_since
    from timetiles_dagster.outputs.reading import project_with

    with project_with(dataset) as project, destination(None) as target:
        for lines in changes_since(project, dataset, after or None):
            target.write((lines + "\n").str.join().item().encode())
