"""Five attempts in all, counted in our own tables so that the rule is the same everywhere.

A run writes its id on the file while it holds the file's lock. Whoever later gets the lock and
finds an id there knows that a run died, and counts that attempt.
"""

from collections.abc import Collection
from datetime import timedelta
from itertools import islice

from timetiles_dagster.domain.status import DISK_FULL, WITHDRAWN, WRONG_SETTINGS, Status
from timetiles_dagster.pipeline.full_disk import died_of_full_disk, forget_full_disk
from timetiles_dagster.pipeline.outcomes import set_file_aside, set_job_aside, sum_up
from timetiles_dagster.pipeline.project import Project, file_lock
from timetiles_dagster.pipeline.receive import LAUNCH_GRACE
from timetiles_dagster.pipeline.watchdog import stall_report
from timetiles_dagster.store.disk import full_disk_in_words, is_full_disk, is_nearly_full
from timetiles_dagster.store.files import File
from timetiles_dagster.store.jobs import Job
from timetiles_dagster.store.outages import outage_in_words
from timetiles_dagster.store.tables import now

ATTEMPTS = 5
EXHAUSTED = "attempts_exhausted"
RETRYING = "retrying"
LONGEST_WAIT_SECONDS = 600
MOST_CLAIMS = 100


def reopen(project: Project, file: File, sheets: Collection[str | None] = ()) -> None:
    """Ask for a file's sheets, or the named ones, to be run again with fresh attempts."""
    if file.status in WITHDRAWN:
        return
    jobs = project.jobs.of_file(file.id)
    afresh = {"status": Status.PENDING, "attempts": 0, "reason": None, "message": None}
    with project.db.transaction():
        for job in jobs:
            chosen = not sheets or job.sheet in sheets
            if chosen and job.status not in (*WITHDRAWN, Status.PENDING):
                project.jobs.update(job.id, **afresh, crashes=0)
        if file.status is not Status.PENDING:
            project.files.update(file.id, **afresh)
        project.files.update(
            file.id,
            reason=None,
            outages=0,
            due_at=now() + LAUNCH_GRACE,
            listed=bool(sheets and jobs),
        )
        project.letters.resolve(file.id, None)


def run_again(project: Project, file_id: int, sheets: Collection[str | None] = ()) -> None:
    """As `reopen`, for a caller that does not hold the file's lock."""
    with project.locks.held(file_lock(file_id)):
        settle(project, project.files.get(file_id))
        reopen(project, project.files.get(file_id), sheets)


def is_retry(file: File) -> bool:
    return file.reason == RETRYING or file.outages > 0


def is_held(project: Project, file: File) -> bool:
    """Whether a pending file waits for its dataset's settings to be mended. If so, it says so."""
    settings = project.settings
    if not settings.mistakes:
        return False
    if not (mistake := settings.mistake_in("datasets", file.dataset)):
        jobs = (job for job in project.jobs.of_file(file.id) if job.status is Status.PENDING)
        of_sheets = [settings.mistake_in("datasets", job.dataset or "") for job in jobs]
        mistake = of_sheets[0] if of_sheets and all(of_sheets) else None
    if mistake and file.message != (message := f"{file.name}: {mistake}"):
        project.files.update(file.id, reason=WRONG_SETTINGS, message=message)
    return bool(mistake)


def claim_due(project: Project, busy: Collection[str | None] = ()) -> list[File]:
    """The pending files whose next attempt is due, except those with a key in `busy`."""
    for file in project.files.in_runs():
        settle_if_dead(project, file.id)
    due = (
        file for file in project.files.due() if file.key not in busy and not is_held(project, file)
    )
    return [
        file for file in islice(due, MOST_CLAIMS) if project.files.claim(file, now() + LAUNCH_GRACE)
    ]


def begin(project: Project, file: File, run_id: str) -> None:
    """A sheet that has crashed a run sits out until the others have had as many chances."""
    waiting = [job for job in project.jobs.of_file(file.id) if job.status is Status.PENDING]
    forget_full_disk(project.home, file.id)
    fewest = min((job.crashes for job in waiting), default=0)
    with project.db.transaction():
        for job in waiting:
            if job.crashes > fewest:
                project.jobs.update(job.id, benched_in_run=run_id)
        project.files.update(
            file.id, run_id=run_id, working_job_id=None, announced=False, pages_are_stale=False
        )


def count_failure(
    project: Project, file: File, job: Job | None, cause: str, *, crashed: bool = False
) -> None:
    attempts = (job or file).attempts + 1
    verdict = (
        f"It failed {ATTEMPTS} times, last with: {cause.rstrip('.')}. "
        f"Once that is mended, run: timetiles dead-letters replay --file {file.key}"
    )
    retrying = {"status": Status.PENDING, "attempts": attempts, "reason": RETRYING}
    message = f"Attempt {attempts} of {ATTEMPTS} failed: {cause}"
    with project.db.transaction():
        if job:
            crashes = job.crashes + crashed
            values = {"message": message, "crashes": crashes, "benched_in_run": file.run_id}
            project.jobs.update(job.id, **retrying, **values)
            if attempts >= ATTEMPTS:
                set_job_aside(project, job, EXHAUSTED, verdict, attempts)
        else:
            project.files.update(file.id, **retrying, message=message)
            if attempts >= ATTEMPTS:
                set_file_aside(project, file, EXHAUSTED, verdict, attempts)


def wait_for_settings(project: Project, file: File, job: Job | None, message: str) -> None:
    """As in an outage, the wait grows and no attempt is counted."""
    why = {"reason": WRONG_SETTINGS, "message": message}
    with project.db.transaction():
        project.files.update(file.id, outages=file.outages + 1, **({} if job else why))
        if job and job.status is Status.PENDING:
            project.jobs.update(job.id, **why)


def end(project: Project, file_id: int) -> File:
    """Close the attempt, and say when the next is due if any work is left."""
    with project.db.transaction():
        file = project.files.get(file_id)
        file = file if file.awaits_listing else sum_up(project, file_id)
        due_at = None
        if file.status is Status.PENDING:
            jobs = [job for job in project.jobs.of_file(file_id) if job.status is Status.PENDING]
            failures = min((job.attempts for job in jobs), default=0) + file.attempts + file.outages
            wait = project.settings.retry_delay * 2 ** min(failures - 1, 20) if failures else 0
            due_at = now() + timedelta(seconds=min(wait, LONGEST_WAIT_SECONDS))
        project.files.update(file_id, run_id=None, working_job_id=None, due_at=due_at)
    return project.files.get(file_id)


def settle_if_dead(project: Project, file_id: int, cause: str = "its process died") -> bool:
    """Count the attempt of a run that died at work on this file, if one did."""
    if not project.locks.try_take(file_lock(file_id)):
        return False
    try:
        return settle(project, project.files.get(file_id), cause)
    finally:
        project.locks.release(file_lock(file_id))


def settle(project: Project, file: File, cause: str = "its process died") -> bool:
    """The caller holds the file's lock."""
    if file.run_id is None:
        return False
    if died_of_full_disk(project.home, file.id):
        _excuse(project, file, full_disk_in_words(project.home.root), DISK_FULL)
        return True
    job = project.jobs.find(file.working_job_id or 0)
    with project.db.transaction():
        # A run that died between two pieces of work may have finished them all.
        if job.status is Status.PENDING if job else _has_work_left(project, file):
            count_failure(
                project, file, job, stall_report(project.home, file) or cause, crashed=True
            )
        end(project, file.id)
    return True


def end_after_outage(project: Project, file_id: int, run_id: str, error: Exception) -> None:
    """The storage failed, and not the file, so this attempt does not count."""
    is_full = is_full_disk(error) or is_nearly_full(project.home.root)
    cause = outage_in_words(error, project.home)
    with project.locks.held(file_lock(file_id)):
        if (file := project.files.get(file_id)).run_id == run_id:
            _excuse(project, file, cause, DISK_FULL if is_full else "database_trouble")


def _excuse(project: Project, file: File, cause: str, reason: str) -> None:
    with project.db.transaction():
        project.files.update(file.id, outages=file.outages + 1)
        is_pending = end(project, file.id).status is Status.PENDING
        # A database is often back in a moment, but a disk stays full until somebody acts.
        if is_pending and (reason == DISK_FULL or file.outages + 1 >= ATTEMPTS):
            message = (
                f"{file.name} waits, at no cost of attempts. {cause} `timetiles up` keeps trying."
            )
            project.files.update(file.id, reason=reason, message=message)
            title = "The disk is full" if reason == DISK_FULL else "The storage keeps failing"
            project.alerts.raise_once(f"{reason} {now():%F}", title, message)


def _has_work_left(project: Project, file: File) -> bool:
    jobs = project.jobs.of_file(file.id)
    return file.awaits_listing or any(job.status is Status.PENDING for job in jobs)
