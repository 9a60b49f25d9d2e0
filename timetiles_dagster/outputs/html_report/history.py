"""The import history: totals over every sheet, and a bounded list of them."""

from typing import Any

from timetiles_dagster.domain.status import Status
from timetiles_dagster.store.snapshot import Snapshot

NEWEST_SHEETS = 200
OPEN_SHEETS = 100
OPEN = (Status.NEEDS_REVIEW, Status.DEAD_LETTERED, Status.PENDING)

STATUS_WORDS = {
    Status.COMPLETED: "completed",
    Status.NEEDS_REVIEW: "paused",
    Status.DEAD_LETTERED: "set aside",
    Status.PENDING: "pending",
    Status.REJECTED: "rejected",
    Status.UNDONE: "undone",
}


def history(snapshot: Snapshot) -> dict[str, Any]:
    """A sheet that waits for a person is listed even when many newer ones have come."""
    chosen = {*snapshot.newest_sheets(NEWEST_SHEETS), *snapshot.newest_sheets(OPEN_SHEETS, OPEN)}
    by_status = snapshot.sheets_by_status()
    return {
        "sheets": sorted(chosen, key=lambda sheet: (-sheet.file_id, sheet.position)),
        "newest": NEWEST_SHEETS,
        "total": sum(by_status.values()),
        "by_status": {status: by_status[status] for status in STATUS_WORDS if status in by_status},
        "open": {status: by_status[status] for status in OPEN if status in by_status},
        "words": STATUS_WORDS,
        "rows": snapshot.landed_rows(),
    }
