from typing import Annotated

import typer

from timetiles_dagster.cli import options

Values = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="COLUMN=VALUE", help="A new value. Nothing after = empties it."),
]


def correct(
    dataset: options.DatasetName,
    event_id: Annotated[str, typer.Argument(metavar="ID", help="As `export` prints it.")],
    values: Values = None,
    hide: Annotated[bool, typer.Option("--hide", help="Leave the event out.")] = False,
    clear: Annotated[bool, typer.Option("--clear", help="Take its corrections back.")] = False,
    by: options.By = None,
) -> None:
    """Change or hide one event, whatever later files say, or take that back."""
    from timetiles_dagster.cli.output import say
    from timetiles_dagster.cli.running import start_runner
    from timetiles_dagster.project import Project
    from timetiles_dagster.review import corrections as review

    typed, name = review.parse_values(values or []), options.signature(by)
    with start_runner() as runner:
        with Project() as project:
            said = review.correct(project, dataset, event_id, name, typed, hide=hide, clear=clear)
        say("\n".join(said))
        runner.run()


def corrections(
    dataset: options.DatasetName,
    cleared: Annotated[bool, typer.Option("--all", help="Also those taken back.")] = False,
    json: options.Json = False,
) -> None:
    """List a dataset's corrections, with who made each and when."""
    from timetiles_dagster.cli.output import print_json, print_table, say
    from timetiles_dagster.outputs.reading import project_with
    from timetiles_dagster.review.corrections import CORRECTION_FACTS, in_words, list_corrections

    with project_with(dataset) as project:
        found = list_corrections(project, dataset, cleared_too=cleared)
    if json:
        print_json(found)
    elif found:
        print_table(CORRECTION_FACTS, map(in_words, found))
    else:
        say("No event is corrected.")
