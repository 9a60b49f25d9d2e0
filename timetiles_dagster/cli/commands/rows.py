from typing import Annotated

import typer

from timetiles_dagster.cli import options


def rows(
    key: options.FileKey,
    duplicate: Annotated[bool, typer.Option("--duplicate", help="Only the duplicates.")] = False,
    rejected: Annotated[bool, typer.Option("--rejected", help="Only the rejected rows.")] = False,
    json: options.Json = False,
) -> None:
    """List the rows of a file that made no event, by number and with their values."""
    from timetiles_dagster.cli.output import print_json, print_table, say
    from timetiles_dagster.outputs.row_listing import list_rows
    from timetiles_dagster.project import Project

    both = duplicate == rejected
    with Project() as project:
        found = list(
            list_rows(project, key, duplicate=duplicate or both, rejected=rejected or both)
        )
    if json:
        print_json(found)
    elif found:
        fields = ["sheet", "row", "outcome", "message"][found[0]["sheet"] is None :]
        print_table(
            [*fields, "values"],
            (
                [
                    *(row[field] for field in fields),
                    ", ".join(v or "" for v in row["values"].values()),
                ]
                for row in found
            ),
        )
    else:
        say("There are none.")
