"""What the module of each format provides."""

from pathlib import Path
from typing import Protocol

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.table import BatchSink, Layout
from timetiles_dagster.domain.model import Model

_MOST_NAMES = 20


class Listing(Model):
    sheets: list[str | None]
    """In the file's order. A file that has no sheets lists None."""
    notes: list[str]
    """Which sheets were left out, and why."""


class Reader(Protocol):
    def list_sheets(self, path: Path, options: FileOptions) -> Listing: ...

    def read_sheet(
        self, path: Path, sheet: str | None, options: FileOptions, sink: BatchSink
    ) -> Layout | None: ...


def one_table(path: Path, options: FileOptions) -> Listing:
    """The `list_sheets` of a format that has no sheets."""
    return Listing(sheets=[None], notes=[])


def missing_sheet(finding: str, present: str) -> BadInputError:
    return BadInputError(
        "missing_sheet", f"{finding}, only {present}. Correct the dataset's setting `sheets`."
    )


def some_names(names: list[str]) -> str:
    """The first names of sheets or members and a count of the rest, for a message."""
    named, rest = ", ".join(map(repr, names[:_MOST_NAMES])), len(names) - _MOST_NAMES
    return f"{named} and {rest:,} more" if rest > 0 else named
