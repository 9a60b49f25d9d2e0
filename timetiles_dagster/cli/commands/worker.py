import os
import sys
from typing import Annotated

import typer


def worker(
    concurrency: Annotated[int, typer.Option(min=1, help="Files to work on at once.")] = 1,
) -> None:
    """Run the files that `timetiles up` sends from another machine."""
    from timetiles_dagster.orchestration.instance import dagster_environment, open_instance
    from timetiles_dagster.project import Project

    with Project() as project:
        # It raises for a home that is not set up for workers.
        _ = project.workers
        open_instance(project).dispose()
        environment = dagster_environment(project.home)
    command = [sys.executable, "-P", "-m", "timetiles_dagster.orchestration.worker"]
    os.execve(sys.executable, [*command, str(concurrency)], environment)
