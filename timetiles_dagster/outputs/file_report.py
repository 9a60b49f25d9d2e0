"""The report on files and their sheets, as `ingest` and `preview` give it."""

from typing import Any

from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.status import DISK_FULL, WRONG_SETTINGS, Status


class SheetReport(Model):
    job_id: int | None = None
    sheet: str | None
    dataset: str | None
    status: Status
    reason: str | None = None
    message: str | None = None
    columns: list[dict[str, Any]] = []
    roles: dict[str, list[str]] = {}
    rows: RowCounts = RowCounts()
    figures: dict[str, int] = {}
    unresolved_places: list[dict[str, Any]] = []
    notes: list[str] = []


class PreviewedSheet(SheetReport):
    rejected_rows: list[dict[str, Any]] = []
    events: list[dict[str, Any]] = []


class FileReport(Model):
    key: str | None = None
    name: str
    status: Status
    reason: str | None = None
    message: str | None = None
    notes: list[str] = []
    sheets: list[PreviewedSheet | SheetReport] = []


def exit_status(reports: list[FileReport]) -> int:
    held = (each for each in reports if each.status is Status.PENDING or not each.key)
    if any(each.reason in (WRONG_SETTINGS, DISK_FULL) for each in held):
        return 2
    statuses = {report.status for report in reports}
    if statuses & {Status.DEAD_LETTERED, Status.PENDING}:
        return 1
    return 3 if Status.NEEDS_REVIEW in statuses else 0
