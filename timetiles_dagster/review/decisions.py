"""Approve or reject a paused sheet, and undo an import."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.status import ASKED_AGAIN, Status
from timetiles_dagster.domain.wording import sheet_label
from timetiles_dagster.project import Project
from timetiles_dagster.settings.assignments import check_combination, parse_assignments
from timetiles_dagster.settings.dataset import KEEP_ALL, merge, sheet_level
from timetiles_dagster.stages.answers import answers_lock
from timetiles_dagster.stages.events.withdrawal import repair, withdraw
from timetiles_dagster.stages.opening import known_schema, settings_for, settings_then
from timetiles_dagster.stages.questions import (
    IDENTITY_CHANGED,
    MANY_IDENTICAL,
    REPEATED_EXPORT,
    SCHEMA_CHANGE,
)
from timetiles_dagster.stages.stored import stored_results
from timetiles_dagster.state import attempts, transitions
from timetiles_dagster.store.jobs import AssignedJob, IngestJob, assigned

REPEATS_ARE_DUPLICATES = {"review": {"identical_share": 1.0}, "checks": {"duplicate_share": 1.0}}
LOOKALIKES_ARE_EVENTS = {"review": {"lookalike_share": 1.0}}


def approve(project: Project, job_id: int, assignments: Sequence[str], by: str) -> IngestJob:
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
        accepted = [job.reason] if accepts else []
        if accepts and job.reason == MANY_IDENTICAL:
            answers = REPEATS_ARE_DUPLICATES
        elif job.reason == REPEATED_EXPORT:
            if answers or _identity_changed(project, job):
                # Its run then rebuilds the dataset, and does not pause for that.
                accepted = [IDENTITY_CHANGED]
            else:
                answers = LOOKALIKES_ARE_EVENTS
        with project.locks.held(answers_lock(job.dataset_id)), project.db.transaction():
            remembered = merge(project.datasets.get(job.dataset_id).answers, answers)
            check_combination(merge(remembered, project.settings.stated(job.dataset or "")))
            project.datasets.update(job.dataset_id, answers=remembered)
            project.jobs.update(
                job.id,
                answers=merge(job.answers, sheet_level(answers)),
                accepted=[*job.accepted, *accepted],
            )
            _record(project, "approve", job, by, answers)
            transitions.reopen(project, project.files.get(job.file_id), [job.sheet])
    return job


def reject(project: Project, job_id: int, by: str) -> IngestJob:
    with _paused(project, job_id) as job:
        record = partial(_record, project, "reject", by=by, answers={})
        if job.landed:
            with project.db.transaction():
                transitions.decline_change(project, job)
                record(job)
        else:
            withdraw(project, [job], transitions.REJECT, record)
    return job


def undo(project: Project, keys: Sequence[str], by: str) -> list[str]:
    """Their datasets end as if the files had never come. Returns notes for people."""

    def record(file_id: int) -> None:
        if not project.decisions.has_undo(file_id):
            project.decisions.add(action="undo", file_id=file_id, decided_by=by)

    file_ids = sorted(project.files.by_key(key).id for key in set(keys))
    with ExitStack() as locks:
        for file_id in file_ids:
            locks.enter_context(attempts.taking_over(project, file_id))
        jobs = [job for file_id in file_ids for job in project.jobs.of_file(file_id)]
        leaving = [job for job in jobs if job.status is not Status.UNDONE]
        notes = withdraw(project, leaving, transitions.UNDO, lambda job: record(job.file_id))
        with project.db.transaction():
            for file_id in file_ids:
                transitions.undo_file(project, file_id)
                record(file_id)
    # An earlier call may have been cut off half way.
    datasets = {job.dataset_id for job in jobs}
    return [*notes, *repair(project, datasets), *_ask_again(project, datasets)]


def _ask_again(project: Project, dataset_ids: Collection[int | None]) -> list[str]:
    notes = []
    for job in assigned(each for each in project.jobs.paused() if each.dataset_id in dataset_ids):
        read = stored_results(project, job).read
        is_outdated = read.schema_before != known_schema(project, job) if read else False
        if is_outdated and not job.landed:
            with attempts.taking_over(project, job.file_id) as file, project.db.transaction():
                # Somebody may have decided while we waited for the lock.
                if project.jobs.get(job.id).status is not Status.NEEDS_REVIEW:
                    continue
                where = sheet_label(job.file_name, job.sheet)
                notes.append(f"{where} runs again, as its question may have gone with that file.")
                transitions.reopen(project, file, [job.sheet])
                transitions.postpone(project, file, None, ASKED_AGAIN, notes[-1])
                project.files.make_due([file.key])
    return notes


def finish_undos(project: Project) -> list[str]:
    """An undo takes a file out of one dataset after the other, and may be cut off in between."""
    cut_off = [file.key for file in project.files.half_undone()]
    return undo(project, cut_off, "") if cut_off else []


def check_paused(project: Project, job_ids: Sequence[int]) -> None:
    for job_id in job_ids:
        job = project.jobs.find(job_id)
        if job is None:
            raise UsageError(f"There is no job {job_id}. `timetiles review list` shows what waits.")
        if job.status is not Status.NEEDS_REVIEW:
            raise UsageError(f"Job {job_id} does not wait for review: it is {job.status}.")


@contextmanager
def _paused(project: Project, job_id: int) -> Iterator[AssignedJob]:
    project.check_settings()
    check_paused(project, [job_id])
    with attempts.taking_over(project, project.jobs.get(job_id).file_id):
        # Somebody else may have decided while we waited for the lock.
        check_paused(project, [job_id])
        yield project.jobs.assigned(job_id)


def _settings_changed(project: Project, job: AssignedJob) -> bool:
    return job.landed or job.settings != settings_for(project, job).as_stated()


def _identity_changed(project: Project, job: AssignedJob) -> bool:
    """Since the sheet paused, by timetiles.yaml or by the answer for another sheet."""
    return settings_then(job).identity != settings_for(project, job).identity


def _check_answers(project: Project, job: IngestJob, answers: dict[str, Any]) -> None:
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
    if job.question and job.reason == REPEATED_EXPORT:
        # Those that the question offers may be columns which the sheet has lost.
        offered = parse_assignments(job.question.answers).get("not_in_id", {})
        named += [name for name in answers.get("not_in_id", {}) if name not in offered]
    folded = {name.casefold() for name in columns}
    if unknown := [name for name in named if name.casefold() not in folded]:
        raise UsageError(f'There is no column "{unknown[0]}". The columns: {", ".join(columns)}.')


def _record(
    project: Project, action: str, job: IngestJob, by: str, answers: dict[str, Any]
) -> None:
    project.decisions.add(
        action=action,
        file_id=job.file_id,
        job_id=job.id,
        reason=job.reason,
        question=job.question and job.question.text,
        answers=answers,
        decided_by=by,
    )
