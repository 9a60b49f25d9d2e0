"""What there is to say about a sheet, as tables. One with no results has only its record."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from timetiles_dagster.domain.status import Stage
from timetiles_dagster.domain.wording import candidates_in_words
from timetiles_dagster.stages.description import COLUMN_FACTS, column_facts, roles_of
from timetiles_dagster.stages.results import Results
from timetiles_dagster.store.jobs import IngestJob

CANDIDATES = 2

Row = Sequence[object]


class Finding(NamedTuple):
    name: str
    stage: Stage
    """The page that shows it, besides the last."""
    header: Sequence[str]
    rows: Callable[[IngestJob, Results, Stage], Iterable[Row]]


def _notes(job: IngestJob, results: Results, page: Stage) -> list[Row]:
    notes = results.read.notes if results.read and page is Stage.READ else job.notes
    return [[note] for note in notes]


def _rejected(_job: IngestJob, results: Results, _page: Stage) -> Sequence[Row]:
    return results.duplicates.rejected_groups if results.duplicates else []


def _columns(job: IngestJob, results: Results, _page: Stage) -> Iterable[Row]:
    if results.read and results.read.schema_after and results.schema:
        return column_facts(results.read.schema_after, results.schema.statistics)
    return [
        [column["name"], column["type"], roles_of(column["name"], job.roles), None, None, None]
        for column in job.columns
    ]


def _schema_change(_job: IngestJob, results: Results, _page: Stage) -> list[Row]:
    if not (results.read and results.read.schema_after and results.schema):
        return []
    if results.schema.differences is None:
        return [["These columns are the dataset's first schema."]]
    return [[change] for change in results.schema.differences or ["None."]]


def _unresolved(_job: IngestJob, results: Results, _page: Stage) -> list[Row]:
    return [
        [str(miss.place), miss.rows, candidates_in_words(miss.names, CANDIDATES)]
        for miss in (results.geocoding.unresolved if results.geocoding else [])
    ]


def _samples(_job: IngestJob, results: Results, _page: Stage) -> Sequence[Row]:
    return results.events.samples if results.events else []


FINDINGS = [
    Finding("notes", Stage.READ, ["note"], _notes),
    Finding(
        "rejected_by_reason", Stage.DUPLICATES, ["reason", "column", "rows", "first"], _rejected
    ),
    Finding("unresolved_places", Stage.GEOCODING, ["place", "rows", "candidates"], _unresolved),
    Finding("sample_events", Stage.EVENTS, ["row", "when", "title", "where"], _samples),
    Finding("schema_change", Stage.SCHEMA, ["change"], _schema_change),
    Finding("column_details", Stage.SCHEMA, COLUMN_FACTS, _columns),
]
