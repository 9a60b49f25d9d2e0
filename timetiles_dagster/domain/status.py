"""Where a file or a sheet stands."""

from collections.abc import Iterable
from enum import StrEnum

WRONG_SETTINGS, DISK_FULL = "wrong_settings", "disk_full"
"""Reasons that are no fault of the file."""
ASKED_AGAIN = "asked_again"
"""A paused sheet runs again, as the schema that it was held against has gone."""
DATASET_DELETED = "dataset_deleted"
"""Why a sheet is left out of a file that stays for other datasets."""


class Status(StrEnum):
    """Worst first: a file has the worst status among its sheets."""

    PENDING = "pending"
    DEAD_LETTERED = "dead_lettered"
    NEEDS_REVIEW = "needs_review"
    COMPLETED = "completed"
    REJECTED = "rejected"
    UNDONE = "undone"

    @classmethod
    def worst(cls, statuses: Iterable["Status"]) -> "Status":
        return min(statuses, key=list(cls).index)


WITHDRAWN = (Status.REJECTED, Status.UNDONE)
"""A person took these out, so no run brings them back."""


class Stage(StrEnum):
    """The stages in order, under the names of their assets."""

    READ = "ingest_file"
    DUPLICATES = "sheet_duplicates"
    SCHEMA = "sheet_schema"
    GEOCODING = "sheet_geocoding"
    EVENTS = "sheet_events"
