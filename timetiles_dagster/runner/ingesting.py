"""Receive files from the disk, and run each to its end."""

from pathlib import Path

from timetiles_dagster.domain.errors import BadInputError, DiskFullError, SettingsError
from timetiles_dagster.domain.files.names import printable
from timetiles_dagster.domain.status import DISK_FULL, WRONG_SETTINGS, Status
from timetiles_dagster.intake.paths import check_readable
from timetiles_dagster.intake.receive import dataset_of, receive_path
from timetiles_dagster.outputs.file_report import FileReport
from timetiles_dagster.outputs.overview import file_report
from timetiles_dagster.project import Project
from timetiles_dagster.runner.files import Runner
from timetiles_dagster.stages.combining.standing import refuse_files
from timetiles_dagster.state import attempts
from timetiles_dagster.store.connection.outages import in_words
from timetiles_dagster.store.disk import is_full_disk


def ingest_paths(paths: list[Path], dataset: str | None, runner: Runner) -> list[FileReport]:
    check_readable(paths)
    with Project(runner.home) as project:
        taken = [_receive(project, path, dataset) for path in paths]
        mistakes = [mistake.text for mistake in project.settings.mistakes]
    runner.run([each for each in taken if isinstance(each, str)])
    with Project(runner.home) as project:
        reports = [file_report(project, each) if isinstance(each, str) else each for each in taken]
    if all(report.reason == WRONG_SETTINGS and not report.key for report in reports):
        raise SettingsError("\n".join(mistakes))
    return reports


def _receive(project: Project, path: Path, dataset: str | None) -> str | FileReport:
    """The file's key, or the report on why it was not taken."""
    name, settings = printable(path.name), project.settings
    try:
        settings.check("datasets", target := dataset_of(project, path.name, dataset))
        refuse_files(project, target)
        receipt = receive_path(project, path, "cli", dataset)
    except SettingsError:
        reason, cause = WRONG_SETTINGS, "Its dataset's settings have a mistake."
    except BadInputError as error:
        reason, cause = error.reason, str(error)
    except (OSError, DiskFullError) as error:
        reason = DISK_FULL if is_full_disk(error) else "unreadable_file"
        cause = in_words(error, project.home) or ""
    else:
        if not receipt.is_new:
            attempts.run_again(project, receipt.file.id)
        return receipt.file.key
    message = f"{name} was not received. {cause}"
    return FileReport(name=name, status=Status.DEAD_LETTERED, reason=reason, message=message)
