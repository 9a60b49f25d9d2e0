from typing import Annotated

import typer

from timetiles_dagster.cli import options

app = typer.Typer(help="Rename or delete a dataset.", no_args_is_help=True)


@app.command()
def rename(
    old: Annotated[str, typer.Argument(metavar="OLD", show_default=False)],
    new: Annotated[str, typer.Argument(metavar="NEW", show_default=False)],
) -> None:
    """Give a dataset another name, in timetiles.yaml too. Its events and its history stay."""
    from timetiles_dagster.cli.output import say
    from timetiles_dagster.cli.running import start_runner
    from timetiles_dagster.outputs.reading import project_with

    with project_with(old) as project:
        project.datasets.by_name(old)
    with start_runner() as runner:
        from timetiles_dagster.runner import removing

        done, *notes = removing.rename_dataset(runner.home, old, new)
        say(done)
        for note in notes:
            say(note, style="yellow")
        runner.run()


@app.command()
def delete(
    name: Annotated[str, typer.Argument(metavar="NAME", show_default=False)],
    yes: options.Yes = False,
) -> None:
    """Delete a dataset, and purge the files that feed no other."""
    from timetiles_dagster.cli.consent import ask_consent
    from timetiles_dagster.cli.output import say
    from timetiles_dagster.cli.progress import progress_bar
    from timetiles_dagster.cli.running import start_runner
    from timetiles_dagster.outputs.reading import project_with
    from timetiles_dagster.review.removal import scope

    with project_with(name) as project:
        dataset = project.datasets.by_name(name)
        if not yes:
            ask_consent(project, scope.of_dataset(project, dataset))
    with start_runner() as runner:
        with progress_bar("Deleting"):
            from timetiles_dagster.runner import removing

            notes = removing.delete_dataset(runner.home, dataset.name)
        say(f"Deleted {dataset.name}.")
        for note in notes:
            say(note, style="yellow")
        runner.run()
