"""What the tables say about files and datasets."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.status import Status
from timetiles_dagster.outputs.file_report import FileReport, SheetReport
from timetiles_dagster.project import Project
from timetiles_dagster.stages.combining.standing import recipes
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.jobs import IngestJob
from timetiles_dagster.store.sources import SourceRecord
from timetiles_dagster.store.tables import now

RECENT_FILES = 20
RECENT_ALERTS = 10


def file_report(project: Project, key: str) -> FileReport:
    file = project.files.by_key(key)
    # A file that could not be read at all has a job, to count its attempts, but no table.
    jobs = [job for job in project.jobs.of_file(file.id) if job.dataset or job.sheet]
    return FileReport(
        key=file.key,
        name=file.name,
        status=file.status,
        reason=file.reason,
        message=file.message,
        notes=file.notes,
        sheets=[sheet_report(job) for job in jobs],
    )


def sheet_report(job: IngestJob) -> SheetReport:
    # A sheet that is paused or set aside has written nothing in this run.
    counts = job.rerun_counts or job.counts
    if job.status not in (Status.COMPLETED, Status.PENDING):
        counts = RowCounts(read=job.rows_read)
    return SheetReport(
        job_id=job.id,
        rows=counts,
        **{
            name: getattr(job, name)
            for name in SheetReport.model_fields.keys() - {"job_id", "rows"}
        },
    )


def overview(project: Project) -> dict[str, Any]:
    """Datasets, recent files, and what waits for a person."""
    recent, newest = project.files.latest(RECENT_FILES), project.datasets.newest_files()
    return {
        "datasets": [
            _dataset(project, each, newest.get(each.name)) for each in project.datasets.where()
        ],
        "combined": combinations(project),
        "files": [
            {"received_at": file.received_at, "source": file.source, "dataset": file.dataset}
            | file_report(project, file.key).model_dump()
            for file in recent
        ],
        "sources": [
            {"name": name}
            | SourceRecord(project.db, name)
            .state()
            .model_dump(include={"pulled_at", "error", "is_overdue"})
            for name in project.settings.sources
        ],
        "geocoders": [
            {
                "name": provider.name,
                "requests_today": project.geocodes.requests_today(provider.name),
                "daily_quota": provider.quota,
            }
            for provider in project.settings.geocoding.providers
        ],
        "mistakes": [mistake.text for mistake in project.settings.mistakes],
        "reviews": [review_item(job) for job in project.jobs.paused()],
        "dead_letters": [group._asdict() for group in project.letters.groups()],
        "alerts": [
            alert.model_dump(include={"raised_at", "title", "body", "error"})
            for alert in project.alerts.latest(RECENT_ALERTS)
        ],
    }


def combinations(
    project: Project, of: Collection[str | None] | None = None
) -> list[dict[str, Any]]:
    """How each combined dataset stands, or each that has one `of` these members."""
    if not (
        found := [r for r in recipes(project) if of is None or set(r.combine).intersection(of)]
    ):
        return []
    # This imports polars, which `status` and `ingest` otherwise do without.
    from timetiles_dagster.outputs.combination import combination

    return [combination(project, recipe) for recipe in found]


def review_item(job: IngestJob) -> dict[str, Any]:
    return {
        "job_id": job.id,
        "file": job.file_name,
        "file_key": job.file_key,
        "sheet": job.sheet,
        "dataset": job.dataset,
        "reason": job.reason,
        "question": job.message,
        "message": job.message,
        "answers": job.question.answers if job.question else [],
        "paused_at": job.finished_at,
    }


def _dataset(project: Project, dataset: Dataset, newest: datetime | None) -> dict[str, Any]:
    version = project.schemas.in_force(dataset.id)
    return {
        "name": dataset.name,
        "events": project.datasets.count_events(dataset.id),
        "is_whole": not dataset.rework_pending,
        "schema_version": version.version if version else None,
        "view": dataset.view_name,
        "newest_file_at": newest,
        "newest_file_age_seconds": newest and round((now() - newest).total_seconds()),
    }
