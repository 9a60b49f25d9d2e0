"""The named steps from one status to another. A file has the worst status among its sheets."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import NamedTuple

from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.status import DATASET_DELETED, WITHDRAWN, Status
from timetiles_dagster.domain.wording import ask, sheet_label
from timetiles_dagster.project import Project
from timetiles_dagster.store.files import File
from timetiles_dagster.store.jobs import IngestJob
from timetiles_dagster.store.tables import now

PENDING, COMPLETED, NEEDS_REVIEW = Status.PENDING, Status.COMPLETED, Status.NEEDS_REVIEW
DEAD_LETTERED, REJECTED, UNDONE = Status.DEAD_LETTERED, Status.REJECTED, Status.UNDONE
AT_REST = (COMPLETED, NEEDS_REVIEW, DEAD_LETTERED)


class Transition(NamedTuple):
    sources: tuple[Status, ...]
    target: Status


COMPLETE = Transition((PENDING,), COMPLETED)
PAUSE = Transition((PENDING,), NEEDS_REVIEW)
SET_ASIDE = Transition((PENDING,), DEAD_LETTERED)
POSTPONE = Transition((PENDING,), PENDING)
REOPEN = Transition(AT_REST, PENDING)
DECLINE_CHANGE = Transition((NEEDS_REVIEW,), COMPLETED)
REJECT = Transition((PENDING, *AT_REST), REJECTED)
LOSE_DATASET = Transition((PENDING, *AT_REST, REJECTED), REJECTED)
UNDO = Transition((PENDING, *AT_REST, REJECTED), UNDONE)

LAUNCH_GRACE = timedelta(seconds=30)
"""How long whoever has claimed a file has to start its run, before a sensor does."""


def receive(project: Project, **facts: str | int) -> File:
    return project.files.add(**facts, status=PENDING, due_at=now() + LAUNCH_GRACE)


def add_sheets(project: Project, file: File, sheets: Sequence[str | None], first: int) -> None:
    for position, sheet in enumerate(sheets, first):
        project.jobs.add(file_id=file.id, position=position, sheet=sheet, status=PENDING)
    project.files.set_state(file.id, listed=True)


def complete(project: Project, job: IngestJob) -> None:
    _move(project, job, COMPLETE)
    project.letters.resolve(job.file_id, job.id)


def pause(project: Project, job: IngestJob, question: Question) -> None:
    message = ask(question, sheet_label(job.file_name, job.sheet), job.id, landed=job.landed)
    with project.db.transaction():
        _move(project, job, PAUSE, question.reason, message, question)
        project.letters.resolve(job.file_id, job.id)


def postpone(project: Project, file: File, job: IngestJob | None, reason: str, text: str) -> None:
    """Say why the sheet, or else the file, is still pending."""
    if job:
        _move(project, job, POSTPONE, reason, text)
    else:
        project.files.set_state(file.id, reason=reason, message=text)
        project.files.outdate_pages([file.id])


def set_aside(project: Project, file: File, job: IngestJob | None, reason: str, cause: str) -> None:
    """The sheet, or else the whole file, becomes a dead letter."""
    message = f"{sheet_label(file.name, job.sheet if job else None)}: {cause}"
    with project.db.transaction():
        for each in [job] if job else project.jobs.of_file(file.id):
            if each.status is PENDING:
                _move(project, each, SET_ASIDE, reason, message)
        if job is None:
            project.files.set_state(file.id, status=DEAD_LETTERED, reason=reason, message=message)
            project.files.outdate_pages([file.id])
        project.letters.set_aside(
            file.id,
            job.id if job else None,
            file.attempts + 1,
            kind="sheet" if job and job.sheet is not None else "file",
            dataset_id=job.dataset_id if job else None,
            reason=reason,
            message=message,
        )


def reopen(project: Project, file: File, sheets: Collection[str | None] = ()) -> None:
    """Ask for a file's sheets, or the named ones, to run again."""
    if file.status in WITHDRAWN:
        return
    jobs = project.jobs.of_file(file.id)
    with project.db.transaction():
        for job in jobs:
            if job.status in REOPEN.sources and (not sheets or job.sheet in sheets):
                _move(project, job, REOPEN)
                project.jobs.set_state(job.id, crashes=0)
        if file.status is not PENDING:
            project.files.set_state(file.id, status=PENDING, attempts=0, message=None)
        is_listed, due_at = bool(sheets and jobs), now() + LAUNCH_GRACE
        project.files.set_state(file.id, reason=None, outages=0, due_at=due_at, listed=is_listed)
        project.letters.resolve(file.id, None)


def decline_change(project: Project, job: IngestJob) -> None:
    """A sheet that has landed keeps its events as they are."""
    with project.db.transaction():
        _move(project, job, DECLINE_CHANGE)
        sum_up(project, job.file_id)


def withdraw(project: Project, job: IngestJob, way: Transition) -> None:
    """`way` is REJECT or UNDO."""
    _move(project, job, way)
    project.letters.resolve(job.file_id, job.id)
    sum_up(project, job.file_id)


def lose_dataset(project: Project, job: IngestJob) -> None:
    """The sheet keeps its job, so that no later run of its file takes it for a new one."""
    message = f"{sheet_label(job.file_name, job.sheet)}: Its dataset was deleted."
    _move(project, job, LOSE_DATASET, DATASET_DELETED, message)
    sum_up(project, job.file_id)


def undo_file(project: Project, file_id: int) -> None:
    project.letters.close_file(file_id)
    project.files.set_state(file_id, status=UNDONE, reason=None, message=None, due_at=None)
    project.files.outdate_pages([file_id])


def sum_up(project: Project, file_id: int) -> File:
    """Give a file the worst status among its sheets, unless it was set aside as a whole."""
    jobs = project.jobs.of_file(file_id)
    if jobs and not project.letters.is_set_aside(file_id):
        status = Status.worst(job.status for job in jobs)
        worst = next(job for job in jobs if job.status is status)
        project.files.set_state(file_id, status=status, reason=worst.reason, message=worst.message)
    return project.files.get(file_id)


def _move(
    project: Project,
    job: IngestJob,
    transition: Transition,
    reason: str | None = None,
    message: str | None = None,
    question: Question | None = None,
) -> None:
    job, status = project.jobs.get(job.id), transition.target
    assert job.status in transition.sources, f"A sheet that is {job.status} cannot be {status}."
    project.jobs.set_state(job.id, status=status, reason=reason, message=message, question=question)
    if status is not PENDING:
        project.jobs.set_state(job.id, finished_at=now())
        if job.dataset_id and job.rows_written is not None:
            # The batches of a sheet that did not get to its end must come out again.
            project.datasets.update(job.dataset_id, rework_pending=True)
    project.files.outdate_pages([job.file_id])
