"""What each stage makes of a sheet. It quotes only a few rows, so all of it is small."""

from typing import ClassVar, NamedTuple

from timetiles_dagster.domain.columns.schema import Schema
from timetiles_dagster.domain.columns.schema_changes import Change
from timetiles_dagster.domain.columns.statistics import ColumnStatistics
from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.events.rows import Identity
from timetiles_dagster.domain.events.series import Entries
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.place import Location, Namesake, Place
from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.reading import Reading
from timetiles_dagster.domain.status import Stage
from timetiles_dagster.pictures.tally import PlaceCounts, TimeCounts

Figures = dict[str, int]
Sample = tuple[str, str, str | None, str]
"""An event's row, time, title and place."""


class StageResult(Model):
    stage: ClassVar[Stage]


class ReadResult(StageResult):
    stage = Stage.READ

    rows: int
    filtered: int
    reading: Reading
    identity: Identity
    questions: list[Question]
    """Doubts about how to read it. No later stage works until they are settled."""
    has_only_refused_payloads: bool
    entries: Entries | None = None
    """None unless the ids are a calendar's own."""
    renames: dict[str, str]
    suggested_renames: list[str]
    changes: list[Change]
    """Against the dataset's columns, for its schema policy to judge."""
    schema_before: Schema | None
    schema_after: Schema | None
    notes: list[str]


class RejectedGroup(NamedTuple):
    reason: str
    column: str | None
    rows: int
    first: str


class RejectedRow(NamedTuple):
    row: int
    message: str
    values: str


class DuplicatesResult(StageResult):
    """The row keys belong to it too. They are in a file, and `keys_digest` is that file's."""

    stage = Stage.DUPLICATES

    counts: RowCounts
    """All but what depends on the dataset: created, updated and unchanged."""
    kept: int
    rejected_groups: list[RejectedGroup]
    rejected_rows: list[RejectedRow] = []
    """The first of each reason, for the file's page."""
    first_rejections: list[str]
    first_repeat: str | None
    of_deliveries: bool = False
    keys_digest: str = ""
    rejected_ids: list[str] = []
    """Of a snapshot: the ids of its rejected rows."""
    nameless: list[str] = []
    """Of a snapshot: the hashes of its rejected rows that have no id."""


class SchemaResult(StageResult):
    stage = Stage.SCHEMA

    statistics: dict[str, ColumnStatistics]
    differences: list[str] | None
    """From the schema before it. None if there was none."""
    timed_columns: list[str] = []
    """The columns of dates that have a time of day."""


class UnresolvedPlace(NamedTuple):
    place: Place
    rows: int
    candidates: tuple[Namesake, ...]

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.candidates]


class GeocodingFindings(StageResult, extra="ignore"):
    """The result without its answers, which are slow to parse and which no page shows."""

    stage = Stage.GEOCODING

    unresolved: list[UnresolvedPlace]
    """All of them, the most frequent first."""
    figures: Figures
    notes: list[str]


class GeocodingResult(GeocodingFindings):
    found: list[tuple[Place, Location]]


class EventsResult(StageResult):
    """What its events are like. What they did to the dataset is in the job's counts."""

    stage = Stage.EVENTS

    figures: Figures
    samples: list[Sample]
    """The first few, as the file gives them."""
    sample_ids: list[str] = []
    places: PlaceCounts
    times: TimeCounts


class Results(NamedTuple):
    """Those that a sheet has, as far as it got."""

    read: ReadResult | None = None
    duplicates: DuplicatesResult | None = None
    schema: SchemaResult | None = None
    geocoding: GeocodingFindings | None = None
    events: EventsResult | None = None


KINDS = (ReadResult, DuplicatesResult, SchemaResult, GeocodingFindings, EventsResult)
