"""One alert for each file, and each mistake in the settings, that needs a person."""

from timetiles_dagster.domain.errors import SettingsError
from timetiles_dagster.domain.status import WITHDRAWN, Status
from timetiles_dagster.project import Project
from timetiles_dagster.review.checks import CHECKS, REJECTED_ROWS, problems
from timetiles_dagster.review.file_view import view_file
from timetiles_dagster.store.alerts import short_digest
from timetiles_dagster.store.files import File
from timetiles_dagster.store.tables import now

ANNOUNCING_LOCK = "announcing"
"""Held from reading a file to storing its alert, so that none comes after the file's purge."""
MOST_PROBLEMS = 20
HEADLINES = {Status.DEAD_LETTERED: "was set aside", Status.NEEDS_REVIEW: "waits for review"}


def announce(project: Project) -> None:
    for mistake in project.sound_settings.mistakes:
        key = f"settings {short_digest(mistake.text)} {now():%F}"
        project.alerts.raise_once(key, "timetiles.yaml has a mistake", mistake.text)
    with project.locks.held(ANNOUNCING_LOCK):
        _announce_files(project)


def _announce_files(project: Project) -> None:
    for file in project.files.unannounced():
        try:
            found = [] if file.status in WITHDRAWN else _problems(project, file)
        except SettingsError:
            continue
        body = "\n\n".join(found[:MOST_PROBLEMS])
        with project.db.transaction():
            if found:
                in_part = any(job.landed for job in project.jobs.of_file(file.id))
                who = "A sheet of " if in_part and file.status in HEADLINES else ""
                title = f"{who}{file.name} {HEADLINES.get(file.status, 'failed a check')}"
                key = f"file {file.key} {short_digest(body)}"
                project.alerts.raise_once(key, title, f"{body}\n\nFile key: {file.key}")
            project.files.mark_announced(file)


def _problems(project: Project, file: File) -> list[str]:
    checks, view = (
        (check for check in CHECKS if check.name != REJECTED_ROWS),
        view_file(project, file),
    )
    found = [problem for check in checks for problem in problems(check, view)]
    # Going by the open letters keeps a feed's known bad rows from alerting every night.
    for group in view.letters:
        if group.kind in ("row", "payload"):
            first = project.letters.get(group.first_id)
            found.append(
                f"Rows rejected as {group.reason}: {group.letters:,}, such as row "
                f"{first.row_number}: {first.message}\n"
                f"List them with: timetiles dead-letters list --file {file.key}"
            )
    return list(dict.fromkeys(found))
