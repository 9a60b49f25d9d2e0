from typing import Annotated

import typer

from timetiles_dagster.cli import options
from timetiles_dagster.domain.errors import UsageError

app = typer.Typer(help="The answers that datasets remember from reviews.", no_args_is_help=True)


@app.command("list")
def list_answers(
    dataset: Annotated[str | None, typer.Argument(metavar="[DATASET]", show_default=False)] = None,
    json: options.Json = False,
) -> None:
    """Show each answer, and who gave it for which file."""
    from timetiles_dagster.cli.output import print_json, print_table, say
    from timetiles_dagster.project import Project
    from timetiles_dagster.review.answers import remembered_answers

    with Project() as project:
        answers = remembered_answers(project, dataset)
    if json:
        print_json(answers)
    elif answers:
        rows = (
            [each.dataset, each.assignment, each.given_by, each.day, each.file_key]
            for each in answers
        )
        print_table(["dataset", "answer", "given by", "on (UTC)", "for"], rows)
    else:
        say("No answer is remembered.")


@app.command()
def forget(
    dataset: options.DatasetName,
    keys: Annotated[
        list[str] | None, typer.Argument(metavar="[KEY]...", help="Such as date_order.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="All of the dataset's answers.")] = False,
    by: options.By = None,
) -> None:
    """Have later files asked again. Those that have landed stay as they were read."""
    from timetiles_dagster.cli.output import say
    from timetiles_dagster.project import Project
    from timetiles_dagster.review.answers import forget_answers

    if bool(keys) == every:
        raise UsageError("Give either the answers' keys or --all. See: timetiles answers list")
    with Project() as project:
        say("\n".join(forget_answers(project, dataset, keys, options.signature(by))))
