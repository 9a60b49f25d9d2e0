"""How a sheet's or a file's work ends: completed, paused or set aside."""

from timetiles_dagster.domain.counts import RowCounts
from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.status import Status
from timetiles_dagster.domain.wording import ask, place_of
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.store.files import File
from timetiles_dagster.store.jobs import Job
from timetiles_dagster.store.tables import now


def complete(project: Project, job: Job, rerun_counts: RowCounts | None) -> None:
    with project.db.transaction():
        end_job(project, job, Status.COMPLETED)
        project.jobs.update(job.id, rerun_counts=rerun_counts)
        project.letters.resolve(job.file_id, job.id)


def pause(project: Project, job: Job, question: Question) -> None:
    message = ask(question, place_of(job.file_name, job.sheet), job.id, landed=job.landed)
    with project.db.transaction():
        end_job(project, job, Status.NEEDS_REVIEW, question.reason, message)
        project.jobs.update(job.id, question=question)
        project.letters.resolve(job.file_id, job.id)


def set_job_aside(project: Project, job: Job, reason: str, cause: str, attempts: int) -> None:
    message = f"{place_of(job.file_name, job.sheet)}: {cause}"
    with project.db.transaction():
        end_job(project, job, Status.DEAD_LETTERED, reason, message)
        project.letters.set_aside(
            job.file_id,
            job.id,
            attempts,
            kind="file" if job.sheet is None else "sheet",
            dataset_id=job.dataset_id,
            reason=reason,
            message=message,
        )


def set_file_aside(project: Project, file: File, reason: str, cause: str, attempts: int) -> None:
    why = {"reason": reason, "message": f"{file.name}: {cause}"}
    with project.db.transaction():
        for job in project.jobs.of_file(file.id):
            if job.status is Status.PENDING:
                end_job(project, job, Status.DEAD_LETTERED, **why)
        project.files.update(file.id, status=Status.DEAD_LETTERED, **why)
        project.letters.set_aside(file.id, None, attempts, kind="file", **why)


def end_job(
    project: Project,
    job: Job,
    status: Status,
    reason: str | None = None,
    message: str | None = None,
) -> None:
    """Batches of a sheet that did not get to its end are marked to be taken out again."""
    if project.jobs.get(job.id).resume_after_row is not None:
        project.datasets.update(job.owner, rework_pending=True)
    project.jobs.update(
        job.id, status=status, reason=reason, message=message, question=None, finished_at=now()
    )


def sum_up(project: Project, file_id: int) -> File:
    """Give a file the worst status among its sheets, unless it was set aside as a whole."""
    jobs = project.jobs.of_file(file_id)
    if jobs and not project.letters.is_set_aside(file_id):
        status = Status.worst(job.status for job in jobs)
        worst = next(job for job in jobs if job.status is status)
        project.files.update(file_id, status=status, reason=worst.reason, message=worst.message)
    return project.files.get(file_id)
