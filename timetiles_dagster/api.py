"""The Python API: ingest a file, and get a dataset as a DataFrame."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from timetiles_dagster.domain.errors import DatabaseUnreachableError, TimeTilesError, UsageError
from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.events.event_filter import EventFilter, Time
from timetiles_dagster.domain.status import Status
from timetiles_dagster.outputs.export.flat import flatten
from timetiles_dagster.outputs.export.selection import Selection
from timetiles_dagster.outputs.file_report import FileReport, SheetReport
from timetiles_dagster.outputs.reading import project_with
from timetiles_dagster.runner.ingesting import ingest_paths
from timetiles_dagster.settings.home import Home
from timetiles_dagster.store.connection.outages import in_words, is_outage

__all__ = [
    "DatabaseUnreachableError",
    "FileReport",
    "RowCounts",
    "SheetReport",
    "Status",
    "TimeTilesError",
    "UsageError",
    "ingest",
    "read_events",
]

PathLike = str | os.PathLike[str]


def ingest(
    path: PathLike,
    dataset: str | None = None,
    *,
    home: PathLike | None = None,
    database_url: str | None = None,
) -> FileReport:
    """Receive a file and run the Dagster job on it to its end, as `timetiles ingest` does.

    A file that cannot be read, or that waits for review, raises nothing: see the report's `status`.
    `home` and `database_url` stand in for TIMETILES_HOME and TIMETILES_DATABASE_URL.
    """
    with _own_errors(place := Home.at(home, database_url)):
        [report] = ingest_paths([Path(path).expanduser()], dataset, place)
    return report


def read_events(
    dataset: str,
    *,
    since: Time | None = None,
    until: Time | None = None,
    bbox: str | Sequence[float] | None = None,
    earlier_versions: bool = False,
    home: PathLike | None = None,
    database_url: str | None = None,
) -> pl.DataFrame:
    """A dataset's events in order of arrival, with the columns and types of a Parquet export.

    `since` and `until` both belong to the range: `until="2024-03"` takes in all of March.
    `bbox` is west, south, east and north, in degrees.
    `home` and `database_url` stand in for TIMETILES_HOME and TIMETILES_DATABASE_URL.
    """
    chosen = EventFilter.parse(since, until, bbox)
    with _own_errors(place := Home.at(home, database_url)), project_with(dataset, place) as project:
        selection = Selection.by_name(project, dataset, chosen, earlier=earlier_versions)
        with flatten(selection) as table:
            return pl.concat([table.typed_without_rows(), *table.map(table.typed)])


@contextmanager
def _own_errors(home: Home) -> Iterator[None]:
    try:
        yield
    except TimeTilesError:
        raise
    except Exception as error:
        if not (words := in_words(error, home)):
            raise
        raise (DatabaseUnreachableError if is_outage(error) else UsageError)(words) from error
