from typing import Annotated

import typer

from timetiles_dagster.cli import options


def undo(
    keys: Annotated[
        list[str], typer.Argument(metavar="FILE_KEY...", help="As `status` lists them.")
    ],
    by: options.By = None,
) -> None:
    """Take imports back, as if the files had never come."""
    from timetiles_dagster.cli.output import say
    from timetiles_dagster.cli.progress import progress_bar
    from timetiles_dagster.pipeline import review
    from timetiles_dagster.pipeline.project import Project

    with Project() as project:
        with progress_bar("Undoing"):
            notes = review.undo(project, keys, options.signature(by))
        say(f"Undid {', '.join(keys)}.")
        jobs = (job for key in keys for job in project.jobs.of_file(project.files.by_key(key).id))
        for name, dataset_id in {job.dataset: job.owner for job in jobs if job.dataset}.items():
            say(f"Events in {name}: {project.datasets.count_events(dataset_id):,}")
    for note in notes:
        say(note, style="yellow")
