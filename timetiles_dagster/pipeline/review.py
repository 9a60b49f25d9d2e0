"""Approve or reject a paused sheet, and undo an import."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.status import Status
from timetiles_dagster.pipeline import attempts
from timetiles_dagster.pipeline.opening import settings_for
from timetiles_dagster.pipeline.outcomes import end_job, sum_up
from timetiles_dagster.pipeline.project import Project, file_lock
from timetiles_dagster.pipeline.questions import IDENTITY_CHANGED, MANY_IDENTICAL, SCHEMA_CHANGE
from timetiles_dagster.pipeline.withdrawal import repair, withdraw
from timetiles_dagster.settings.assignments import check_combination, parse_assignments
from timetiles_dagster.settings.dataset import KEEP_ALL, merge, sheet_level
from timetiles_dagster.store.jobs import Job

REPEATS_ARE_DUPLICATES = {"review": {"identical_share": 1.0}, "checks": {"duplicate_share": 1.0}}


def approve(project: Project, job_id: int, assignments: Sequence[str], by: str) -> Job:
    """Remember the answer, and leave the sheet pending. If that settles nothing, it asks again."""
    answers = parse_assignments(assignments)
    with _paused(project, job_id) as job:
        assert job.question
        project.settings.check("datasets", job.dataset or "")
        if job.reason == IDENTITY_CHANGED and not answers:
            raise UsageError(job.question.text)
        if not (answers or job.question.can_accept or _settings_changed(project, job)):
            raise UsageError(f"This question needs a setting for an answer.\n{job.message}")
        _check_answers(project, job, answers)
        accepts = job.question.can_accept and (not answers or job.reason == SCHEMA_CHANGE)
        if accepts and job.reason == MANY_IDENTICAL:
            answers = REPEATS_ARE_DUPLICATES
        with project.locks.held(f"answers {job.owner}"), project.db.transaction():
            remembered = merge(project.datasets.get(job.owner).answers, answers)
            check_combination(merge(remembered, project.settings.stated(job.dataset or "")))
            project.datasets.update(job.owner, answers=remembered)
            project.jobs.update(
                job.id,
                answers=merge(job.answers, sheet_level(answers)),
                accepted=[*job.accepted, job.reason] if accepts else job.accepted,
            )
            _record(project, "approve", job, by, answers)
            attempts.reopen(project, project.files.get(job.file_id), [job.sheet])
    return job


def reject(project: Project, job_id: int, by: str) -> Job:
    with _paused(project, job_id) as job:
        if job.landed:
            end_job(project, job, Status.COMPLETED)
            sum_up(project, job.file_id)
        else:
            withdraw(project, [job], Status.REJECTED)
        _record(project, "reject", job, by, {})
        project.files.outdate_pages([job.file_id])
    return job


def undo(project: Project, keys: Sequence[str], by: str) -> list[str]:
    """Their datasets end as if the files had never come. Returns notes for people."""
    files = sorted(map(project.files.by_key, set(keys)), key=lambda file: file.id)
    with ExitStack() as locks:
        for file in files:
            locks.enter_context(project.locks.held(file_lock(file.id)))
            attempts.settle(project, project.files.get(file.id))
        jobs = [job for file in files for job in project.jobs.of_file(file.id)]
        leaving = [job for job in jobs if job.status is not Status.UNDONE]
        notes = withdraw(project, leaving, Status.UNDONE)
        with project.db.transaction():
            for file in files:
                _record_undo(project, file.id, by)
    # An earlier call may have been cut off half way.
    return notes + repair(project, {job.dataset_id for job in jobs})


def _record_undo(project: Project, file_id: int, by: str) -> None:
    project.letters.close_file(file_id)
    project.files.update(file_id, status=Status.UNDONE, reason=None, message=None, due_at=None)
    project.files.outdate_pages([file_id])
    if not project.decisions.has_undo(file_id):
        project.decisions.add(action="undo", file_id=file_id, decided_by=by)


def check_paused(project: Project, job_ids: Sequence[int]) -> None:
    for job_id in job_ids:
        job = project.jobs.find(job_id)
        if job is None:
            raise UsageError(f"There is no job {job_id}. `timetiles review list` shows what waits.")
        if job.status is not Status.NEEDS_REVIEW:
            raise UsageError(f"Job {job_id} does not wait for review: it is {job.status}.")


@contextmanager
def _paused(project: Project, job_id: int) -> Iterator[Job]:
    project.check_settings()
    check_paused(project, [job_id])
    file_id = project.jobs.get(job_id).file_id
    with project.locks.held(file_lock(file_id)):
        attempts.settle(project, project.files.get(file_id))
        # Somebody else may have decided while we waited for the lock.
        check_paused(project, [job_id])
        yield project.jobs.get(job_id)


def _settings_changed(project: Project, job: Job) -> bool:
    return job.landed or job.settings != settings_for(project, job).as_stated()


def _check_answers(project: Project, job: Job, answers: dict[str, Any]) -> None:
    """An answer is remembered, so a slip in it would trouble every later file."""
    stated = project.settings.stated(job.dataset or "")
    if merge(answers, stated) != merge(stated, answers):
        raise UsageError(
            f'timetiles.yaml says otherwise for "{job.dataset}", and the file wins. '
            f"Change it there, then run: timetiles review approve {job.id}"
        )
    columns = [column["name"] for column in job.columns]
    named = [name for name in answers.get("id", []) if name != KEEP_ALL]
    named += [name for names in answers.get("roles", {}).values() for name in names or []]
    folded = {name.casefold() for name in columns}
    if unknown := [name for name in named if name.casefold() not in folded]:
        raise UsageError(f'There is no column "{unknown[0]}". The columns: {", ".join(columns)}.')


def _record(project: Project, action: str, job: Job, by: str, answers: dict[str, Any]) -> None:
    project.decisions.add(
        action=action,
        file_id=job.file_id,
        job_id=job.id,
        reason=job.reason,
        question=job.question and job.question.text,
        answers=answers,
        decided_by=by,
    )
