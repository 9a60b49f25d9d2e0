"""Run files from a command: a progress bar while they run, and a report at the end.

What is slow to import is imported late, as the child has more to import and so must start first.
"""

import subprocess
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn

from timetiles_dagster.runner.files import Runner
from timetiles_dagster.settings.home import Home

if TYPE_CHECKING:
    from timetiles_dagster.outputs.file_report import FileReport

INTERRUPTED = (
    "Stopped. A file may be partly loaded: `timetiles up`, or ingesting it again, "
    "goes on from the last batch."
)


def start_runner() -> Runner:
    return Runner(Home.from_environment(), _show_progress)


def _show_progress(child: subprocess.Popen[bytes], keys: Collection[str]) -> None:
    from timetiles_dagster.cli.output import errors, say
    from timetiles_dagster.cli.progress import progress_bar
    from timetiles_dagster.domain.wording import sheet_label
    from timetiles_dagster.project import Project

    try:
        with Project() as project, progress_bar("Starting") as show:
            while child.poll() is None:
                for file in project.files.in_runs():
                    job = project.jobs.find(file.working_job_id or 0)
                    if job and file.key in keys:
                        where = sheet_label(job.file_name, job.sheet)
                        show(f"{where}: {job.stage}", job.stage_rows_done, job.rows_read or None)
                with suppress(subprocess.TimeoutExpired):
                    child.wait(0.25)
    except KeyboardInterrupt:
        if keys:
            say(INTERRUPTED, "yellow", errors)
        raise


def report_on(keys: Sequence[str], *, as_json: bool = False, failed: bool = False) -> NoReturn:
    from timetiles_dagster.outputs.overview import file_report
    from timetiles_dagster.project import Project

    with Project() as project:
        reports = [file_report(project, key) for key in keys]
    conclude_run(reports, as_json=as_json, failed=failed)


def conclude_run(reports: "list[FileReport]", *, as_json: bool, failed: bool = False) -> NoReturn:
    """Print the reports, and how the datasets stand that combine those of these files."""
    from timetiles_dagster.cli.summary import conclude
    from timetiles_dagster.outputs.overview import combinations
    from timetiles_dagster.project import Project

    with Project() as project:
        fed = {sheet.dataset for report in reports for sheet in report.sheets}
        combined = combinations(project, fed)
    conclude(reports, as_json=as_json, failed=failed, combined=combined)
