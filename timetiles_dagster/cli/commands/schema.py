from typing import Annotated

import typer

from timetiles_dagster.cli import options

app = typer.Typer(help="The versions of a dataset's columns.", no_args_is_help=True)

Version = Annotated[int, typer.Argument(show_default=False)]


@app.command()
def history(dataset: options.DatasetName, json: options.Json = False) -> None:
    """List the versions, each with its changes, import and approver."""
    from timetiles_dagster.cli.output import print_json, print_table
    from timetiles_dagster.outputs.reading import project_with
    from timetiles_dagster.review.schemas import schema_history

    with project_with(dataset) as project:
        versions = schema_history(project, dataset)
    if json:
        print_json(versions)
        return
    print_table(
        ["version", "since (UTC)", "import", "approved by", "changes"],
        (
            [
                f"{version['version']}{' (in force)' if version['in_force'] else ''}",
                f"{version['created_at']:%Y-%m-%d %H:%M}",
                version["file_key"] or "rollback",
                version["approved_by"],
                "\n".join(version["changes"]),
            ]
            for version in versions
        ),
    )


@app.command()
def show(dataset: options.DatasetName, version: Version) -> None:
    """Show a version's columns, with the statistics of the import that brought it."""
    from timetiles_dagster.cli.output import print_table
    from timetiles_dagster.domain.columns.statistics import ColumnStatistics
    from timetiles_dagster.outputs.reading import project_with
    from timetiles_dagster.review.schemas import find_version
    from timetiles_dagster.stages.description import COLUMN_FACTS, column_facts

    with project_with(dataset) as project:
        found = find_version(project, dataset, version)
    statistics = {name: ColumnStatistics(**facts) for name, facts in found.statistics.items()}
    print_table(COLUMN_FACTS, column_facts(found.definition, statistics))


@app.command()
def diff(dataset: options.DatasetName, older: Version, newer: Version) -> None:
    """Show what differs between two versions."""
    from timetiles_dagster.cli.output import say
    from timetiles_dagster.outputs.reading import project_with
    from timetiles_dagster.review.schemas import find_version

    with project_with(dataset) as project:
        one, other = (find_version(project, dataset, n).definition for n in (older, newer))
    say("\n".join(one.differences(other)) or "They are the same.")


@app.command()
def rollback(dataset: options.DatasetName, version: Version, by: options.By = None) -> None:
    """Hold the files that come from now on against an earlier version. No event changes."""
    from timetiles_dagster.cli.output import say
    from timetiles_dagster.project import Project
    from timetiles_dagster.review.schemas import roll_back

    with Project() as project:
        restored = roll_back(project, dataset, version, options.signature(by))
    say(f"Version {restored.version} is in force, with the columns of version {version}.")
