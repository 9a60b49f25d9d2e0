"""A file gets five attempts, counted in our own tables so that the rule is the same everywhere.

A run writes its id on the file while it holds the file's lock. Whoever later gets the lock and
finds an id there knows that a run died, and counts that attempt.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta

from timetiles_dagster.domain.status import DISK_FULL, WRONG_SETTINGS, Status
from timetiles_dagster.project import Project, dataset_lock, file_lock
from timetiles_dagster.state import transitions
from timetiles_dagster.state.full_disk import died_of_full_disk, forget_full_disk
from timetiles_dagster.state.watchdog import stall_report
from timetiles_dagster.store.connection.outages import outage_in_words
from timetiles_dagster.store.disk import full_disk_in_words, is_full_disk, is_nearly_full
from timetiles_dagster.store.files import File
from timetiles_dagster.store.jobs import IngestJob
from timetiles_dagster.store.tables import now

ATTEMPTS = 5
EXHAUSTED, RETRYING = "attempts_exhausted", "retrying"
LONGEST_WAIT_SECONDS = 600

Faults = Mapping[int | None, str]
"""What went wrong in an attempt, by the id of the job to blame. None stands for the file."""


def is_retry(file: File) -> bool:
    return file.attempts + file.outages > 0


def begin(project: Project, file: File, run_id: str) -> None:
    forget_full_disk(project.home, file.id)
    with project.db.transaction():
        project.files.set_state(file.id, run_id=run_id, working_job_id=None)
        project.files.update(file.id, announced=False)


def blame_crashes_on(project: Project, file_id: int, job: IngestJob | None) -> None:
    project.files.set_state(file_id, working_job_id=job.id if job else None)


def sitting_out(jobs: Iterable[IngestJob]) -> set[int]:
    """A sheet that has crashed a run is skipped until the others have had as many chances."""
    crashes = {job.id: job.crashes for job in jobs if job.status is Status.PENDING}
    return {number for number, count in crashes.items() if count > min(crashes.values())}


def wait_for_settings(project: Project, file: File, job: IngestJob | None, message: str) -> None:
    """Postpone for wrong settings. As in an outage, the wait grows and no attempt is counted."""
    with project.db.transaction():
        project.files.set_state(file.id, outages=file.outages + 1)
        transitions.postpone(project, file, job, WRONG_SETTINGS, message)


def end(project: Project, file_id: int, faults: Faults | None = None) -> File:
    """Close the attempt, and say when the next is due if any work is left."""
    with project.db.transaction():
        file = project.files.get(file_id)
        # A sheet may raise when its work is done and recorded, and then has nothing to try again.
        open_work = {None, *(job.id for job in _pending_jobs(project, file))}
        faults = {job_id: cause for job_id, cause in (faults or {}).items() if job_id in open_work}
        if faults:
            _count_failure(project, file, faults)
        is_told = file.awaits_listing or (faults and None in faults)
        file = project.files.get(file_id) if is_told else transitions.sum_up(project, file_id)
        failures = file.attempts + file.outages
        wait = project.settings.retry_delay * 2 ** min(failures - 1, 20) if failures else 0
        due_at = now() + timedelta(seconds=min(wait, LONGEST_WAIT_SECONDS))
        is_over = file.status is not Status.PENDING
        project.files.set_state(
            file_id, run_id=None, working_job_id=None, due_at=None if is_over else due_at
        )
    return project.files.get(file_id)


@contextmanager
def taking_over(project: Project, file_id: int) -> Iterator[File]:
    """Hold the file's lock, once any run is off it."""
    with project.locks.held(file_lock(file_id)):
        record_crash(project, project.files.get(file_id))
        yield project.files.get(file_id)


@contextmanager
def taking_over_beside(project: Project, file_id: int, dataset_id: int) -> Iterator[File]:
    """As `taking_over`, beside a dataset's lock, which is let go while a run needs it to end."""
    locks = project.locks
    if not locks.try_take(file_lock(file_id)):
        locks.release(dataset_lock(dataset_id))
        locks.take(file_lock(file_id))
        locks.take(dataset_lock(dataset_id))
    try:
        with taking_over(project, file_id) as file:
            yield file
    finally:
        locks.release(file_lock(file_id))


def run_again(project: Project, file_id: int, sheets: Collection[str | None] = ()) -> None:
    with taking_over(project, file_id) as file:
        transitions.reopen(project, file, sheets)


def record_crash_if_dead(project: Project, file_id: int, cause: str = "its process died") -> bool:
    """Count the attempt of a run that died at work on this file, if one did."""
    if not project.locks.try_take(file_lock(file_id)):
        return False
    try:
        return record_crash(project, project.files.get(file_id), cause)
    finally:
        project.locks.release(file_lock(file_id))


def record_crash(project: Project, file: File, cause: str = "its process died") -> bool:
    """The caller holds the file's lock."""
    if file.run_id is None:
        return False
    if died_of_full_disk(project.home, file.id):
        _excuse(project, file, full_disk_in_words(project.home.root), DISK_FULL)
        return True
    pending = _pending_jobs(project, file)
    blamed = next((job for job in pending if job.id == file.working_job_id), None)
    faults = {blamed.id if blamed else None: stall_report(project.home, file) or cause}
    with project.db.transaction():
        if blamed:
            project.jobs.set_state(blamed.id, crashes=blamed.crashes + 1)
        # A run that died between two pieces of work may have finished them all.
        end(project, file.id, faults if pending or file.awaits_listing else None)
    return True


def end_after_outage(project: Project, file_id: int, run_id: str, error: Exception) -> None:
    """The storage failed, and not the file, so this attempt does not count."""
    is_full = is_full_disk(error) or is_nearly_full(project.home.root)
    cause = outage_in_words(error, project.home)
    with project.locks.held(file_lock(file_id)):
        if (file := project.files.get(file_id)).run_id == run_id:
            _excuse(project, file, cause, DISK_FULL if is_full else "database_trouble")


def _count_failure(project: Project, file: File, faults: Faults) -> None:
    count, pending = file.attempts + 1, _pending_jobs(project, file)
    project.files.set_state(file.id, attempts=count)
    if count < ATTEMPTS:
        for job_id, cause in faults.items():
            job = project.jobs.get(job_id) if job_id else None
            message = f"Attempt {count} of {ATTEMPTS} failed: {cause}"
            transitions.postpone(project, file, job, RETRYING, message)
        return
    for job in [None] if None in faults else pending:
        cause = faults.get(job.id if job else None) or next(iter(faults.values()))
        verdict = (
            f"It failed {count} times, last with: {cause.rstrip('.')}. "
            f"Once that is mended, run: timetiles dead-letters replay --file {file.key}"
        )
        transitions.set_aside(project, file, job, EXHAUSTED, verdict)


def _excuse(project: Project, file: File, cause: str, reason: str) -> None:
    with project.db.transaction():
        project.files.set_state(file.id, outages=file.outages + 1)
        is_pending = end(project, file.id).status is Status.PENDING
        # A database is often back in a moment, but a disk stays full until somebody acts.
        if is_pending and (reason == DISK_FULL or file.outages + 1 >= ATTEMPTS):
            message = (
                f"{file.name} waits, at no cost of attempts. {cause} `timetiles up` keeps trying."
            )
            transitions.postpone(project, file, None, reason, message)
            title = "The disk is full" if reason == DISK_FULL else "The storage keeps failing"
            project.alerts.raise_once(f"{reason} {now():%F}", title, message)


def _pending_jobs(project: Project, file: File) -> list[IngestJob]:
    return [job for job in project.jobs.of_file(file.id) if job.status is Status.PENDING]
