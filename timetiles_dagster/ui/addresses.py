"""Links to other pages of the UI, and to what `timetiles up` serves beside it."""

from urllib.parse import quote

from timetiles_dagster.domain import addresses
from timetiles_dagster.domain.status import Stage


def partition_link(label: str, stage: Stage, key: str) -> str:
    return f"[{label}](/assets/{stage}?view=partitions&partition={quote(key)})"


def rejected_rows_link(label: str, key: str) -> str:
    return f"[{label}]({addresses.REJECTED_ROWS.format(key=quote(key))})"


def report_link(label: str, dataset: str) -> str:
    return f"[{label}]({addresses.REPORT.format(dataset=quote(dataset))})"


def weekly_review_link(label: str, name: str) -> str:
    return f"[{label}]({addresses.WEEKLY_REVIEW.format(name=quote(name))})"
