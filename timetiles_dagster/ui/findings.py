"""What there is to say about a sheet, as tables. One with no results has only its record."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from timetiles_dagster.domain.status import Stage, Status
from timetiles_dagster.domain.wording import candidates_in_words
from timetiles_dagster.review.file_view import SheetView
from timetiles_dagster.stages.description import COLUMN_FACTS, column_facts, roles_of

CANDIDATES = 2

Row = Sequence[object]


class Finding(NamedTuple):
    name: str
    stage: Stage
    """The page that shows it, besides the last."""
    header: Sequence[str]
    rows: Callable[[SheetView, Stage], Iterable[Row]]


def _notes(sheet: SheetView, page: Stage) -> list[Row]:
    read = sheet.results.read
    return [[note] for note in (read.notes if read and page is Stage.READ else sheet.job.notes)]


def _rejected_groups(sheet: SheetView, _page: Stage) -> Sequence[Row]:
    return fates.rejected_groups if (fates := sheet.results.duplicates) else []


def _rejected_rows(sheet: SheetView, _page: Stage) -> Sequence[Row]:
    fates = sheet.results.duplicates
    return [(str(row), *rest) for row, *rest in fates.rejected_rows] if fates else []


def _columns(sheet: SheetView, _page: Stage) -> Iterable[Row]:
    job, results = sheet.job, sheet.results
    if results.read and results.read.schema_after and results.schema:
        return column_facts(results.read.schema_after, results.schema.statistics)
    return [
        [column["name"], column["type"], roles_of(column["name"], job.roles), None, None, None]
        for column in job.columns
    ]


def _schema_change(sheet: SheetView, _page: Stage) -> list[Row]:
    results = sheet.results
    if not (results.read and results.read.schema_after and results.schema):
        return []
    if results.schema.differences is None:
        return [["These columns are the dataset's first schema."]]
    return [[change] for change in results.schema.differences or ["None."]]


def _unresolved(sheet: SheetView, _page: Stage) -> list[Row]:
    places = sheet.results.geocoding
    return [
        [str(miss.place), miss.rows, candidates_in_words(miss.names, CANDIDATES)]
        for miss in (places.unresolved if places else [])
    ]


def _if_approved(sheet: SheetView, _page: Stage) -> Sequence[Row]:
    summary = sheet.results.events
    return summary.samples if summary and sheet.job.status is Status.NEEDS_REVIEW else []


SAMPLE = ["row", "when", "title", "where"]
REASONS = ["reason", "column", "rows", "first"]
FINDINGS = [
    Finding("rejected_rows", Stage.DUPLICATES, ["row", "why", "values"], _rejected_rows),
    Finding("rejected_by_reason", Stage.DUPLICATES, REASONS, _rejected_groups),
    Finding("notes", Stage.READ, ["note"], _notes),
    Finding("unresolved_places", Stage.GEOCODING, ["place", "rows", "candidates"], _unresolved),
    Finding("sample_events", Stage.EVENTS, SAMPLE, lambda sheet, _page: sheet.samples),
    Finding("events_if_approved", Stage.EVENTS, SAMPLE, _if_approved),
    Finding("schema_change", Stage.SCHEMA, ["change"], _schema_change),
    Finding("column_details", Stage.SCHEMA, COLUMN_FACTS, _columns),
]
