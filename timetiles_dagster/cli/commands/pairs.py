from typing import Annotated

import typer

from timetiles_dagster.cli import options

app = typer.Typer(help="See, join and part the events of a combined dataset.", no_args_is_help=True)

One = Annotated[str, typer.Argument(metavar="EVENT", help="Its id, or a member's as DATASET:ID.")]
Other = Annotated[str, typer.Argument(metavar="OTHER", help="The same for the other event.")]


@app.command("list")
def list_doubtful(
    dataset: options.DatasetName,
    limit: Annotated[int | None, typer.Option(min=1, help="Only so many. By default, all.")] = None,
    json: options.Json = False,
) -> None:
    """List the pairs that may be one event, and why they stay apart. The likeliest come first."""
    from timetiles_dagster.cli.output import print_json, print_table, say
    from timetiles_dagster.outputs.combination import PAIR_FACTS, facts_of
    from timetiles_dagster.outputs.reading import project_with
    from timetiles_dagster.review.pairs import list_pairs

    with project_with(dataset) as project:
        found = list_pairs(project, dataset, limit)
    if json:
        print_json(found)
    elif found:
        rows = (
            [number if at == 0 else None, *facts_of(event), pair["message"] if at == 0 else None]
            for number, pair in enumerate(found, 1)
            for at, event in enumerate(pair["events"])
        )
        print_table(["pair", *PAIR_FACTS, "reason"], rows, whole=["id"])
        ids = " ".join(event["id"] for event in found[0]["events"])
        say(f"\nIf the first is one event: timetiles pairs join {dataset} {ids}")
        say(f"If it is two: timetiles pairs part {dataset} {ids}")
    else:
        say("No pair is in doubt.")


@app.command()
def join(dataset: options.DatasetName, one: One, other: Other, by: options.By = None) -> None:
    """Make two events one, whatever later files say."""
    _rule(dataset, one, other, by, joins=True)


@app.command()
def part(dataset: options.DatasetName, one: One, other: Other, by: options.By = None) -> None:
    """Keep two events apart, whatever later files say."""
    _rule(dataset, one, other, by, joins=False)


@app.command()
def forget(dataset: options.DatasetName, one: One, other: Other, by: options.By = None) -> None:
    """Take back what people have said of two events, so that matching decides again."""
    _rule(dataset, one, other, by, joins=None)


@app.command()
def rulings(dataset: options.DatasetName, json: options.Json = False) -> None:
    """List who joined or parted which events. Of two that disagree, the later holds."""
    from timetiles_dagster.cli.output import print_json, print_table, say
    from timetiles_dagster.outputs.reading import project_with
    from timetiles_dagster.review.pairs import RULING_FACTS, list_rulings, ruling_facts

    with project_with(dataset) as project:
        found = list_rulings(project, dataset)
    if json:
        print_json(found)
    elif found:
        print_table(RULING_FACTS, map(ruling_facts, found))
    else:
        say("Nobody has joined or parted events.")


def _rule(dataset: str, one: str, other: str, by: str | None, *, joins: bool | None) -> None:
    from timetiles_dagster.cli.output import say
    from timetiles_dagster.cli.running import start_runner
    from timetiles_dagster.project import Project
    from timetiles_dagster.review.pairs import rule

    with start_runner() as runner:
        with Project() as project:
            said = rule(project, dataset, one, other, options.signature(by), joins=joins)
        say("\n".join(said))
        runner.run()
