"""Reject a paused sheet, and undo an import."""

from collections.abc import Collection, Sequence
from contextlib import ExitStack
from functools import partial

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.status import ASKED_AGAIN, Status
from timetiles_dagster.domain.wording import sheet_label
from timetiles_dagster.project import Project
from timetiles_dagster.stages.events.withdrawal import repair, withdraw
from timetiles_dagster.stages.opening import known_schema
from timetiles_dagster.stages.stored import stored_results
from timetiles_dagster.state import attempts, transitions
from timetiles_dagster.store.jobs import assigned


def reject(project: Project, job_ids: Collection[int], by: str) -> list[str]:
    """Returns what became of each sheet."""
    project.check_settings()
    check_paused(project, job_ids)
    return [_reject(project, number, by) for number in sorted(set(job_ids))]


def _reject(project: Project, job_id: int, by: str) -> str:
    record = partial(project.decisions.add_for, action="reject", by=by, answers={})
    with attempts.taking_over(project, project.jobs.get(job_id).file_id):
        # Somebody else may have decided while we waited for the lock.
        check_paused(project, [job_id])
        job = project.jobs.get(job_id)
        if job.landed:
            with project.db.transaction():
                transitions.decline_change(project, job)
                record(job)
        else:
            withdraw(project, [job], transitions.REJECT, record)
    outcome = "its events stay as they were" if job.landed else "rejected"
    return f"{sheet_label(job.file_name, job.sheet)}: {outcome}."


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


def check_paused(project: Project, job_ids: Collection[int]) -> None:
    for job_id in job_ids:
        job = project.jobs.find(job_id)
        if job is None:
            raise UsageError(f"There is no job {job_id}. `timetiles review list` shows what waits.")
        if job.status is not Status.NEEDS_REVIEW:
            raise UsageError(f"Job {job_id} does not wait for review: it is {job.status}.")
