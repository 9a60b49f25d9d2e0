from typing import Annotated

import typer


def worker(
    concurrency: Annotated[int, typer.Option(min=1, help="Files to work on at once.")] = 1,
) -> None:
    """Run the files that `timetiles up` sends from another machine."""
    from timetiles_dagster.cli.output import say
    from timetiles_dagster.pipeline.project import Project

    with Project() as project:
        settings = project.workers
        from timetiles_dagster.orchestration.instance import open_instance
        from timetiles_dagster.orchestration.worker import work

        open_instance(project).dispose()
    raise typer.Exit(work(settings, concurrency, say))
