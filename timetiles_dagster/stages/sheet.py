"""A sheet on its way through the stages. `preview`, a run and an undo all use this same code.

Each stage's method gives the stored result if that still holds, and otherwise works it out. The
file is parsed only when that, or a caller, needs its rows.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import cast

import polars as pl

from timetiles_dagster.domain.columns.schema import Schema
from timetiles_dagster.domain.events.event import EVENT
from timetiles_dagster.domain.events.identity import POSITION, marked
from timetiles_dagster.domain.files.reading_options import FROM_LOCATION
from timetiles_dagster.domain.reading.documents import with_data
from timetiles_dagster.domain.status import Stage
from timetiles_dagster.domain.threads import read_ahead
from timetiles_dagster.domain.values.cells import detached
from timetiles_dagster.geocoders.zones import in_local_zones
from timetiles_dagster.settings.dataset import DatasetSettings
from timetiles_dagster.stages.duplicates.fates import count_fates
from timetiles_dagster.stages.duplicates.prepared import PreparedRows, prepare_rows
from timetiles_dagster.stages.events.picking import pick_rows
from timetiles_dagster.stages.events.summary import NEEDS, SAMPLES, sum_up_events
from timetiles_dagster.stages.geocoding.places import locate_places, locating
from timetiles_dagster.stages.known_names import with_known_names
from timetiles_dagster.stages.read.cells import Cells, SheetSource
from timetiles_dagster.stages.read.plan import as_columns, plan_sheet
from timetiles_dagster.stages.read.transforming import SheetTable, transform
from timetiles_dagster.stages.result_store import R, ResultStore
from timetiles_dagster.stages.results import (
    DuplicatesResult,
    EventsResult,
    GeocodingResult,
    ReadResult,
    SchemaResult,
    StageResult,
)
from timetiles_dagster.stages.schema.survey import survey_columns
from timetiles_dagster.stages.scratch_batches import rebatch

ROWS_PER_PART = 20_000
"""Putting `data` together takes several times its size in memory."""


class OutdatedResultsError(Exception):
    """The file now gives other rows than its results say. They have been dropped."""


class Sheet:
    def __init__(
        self,
        source: SheetSource,
        settings: DatasetSettings,
        known: Schema | None,
        store: ResultStore | None = None,
        *,
        suggest_renames: bool = True,
    ) -> None:
        """`known` is the schema that the sheets before it leave."""
        self.source, self.settings, self.known = source, settings, known
        self.store = store or ResultStore()
        self._workspace, self._suggest_renames = source.workspace, suggest_renames
        self._results: dict[Stage, StageResult] = {}
        self._table: SheetTable | None = None
        self._rows: PreparedRows | None = None
        self._picked: pl.DataFrame | None = None
        self._keys: pl.LazyFrame | None = None
        self._has_asked = False

    def under(self, settings: DatasetSettings) -> "Sheet":
        """The same sheet as other settings would read it. Nothing of that is stored."""
        store = ResultStore(self.store.moves())
        return Sheet(
            self.source, settings, self.known, store, suggest_renames=self._suggest_renames
        )

    def read(self) -> ReadResult:
        return self._recall(ReadResult) or self._keep(
            plan_sheet(
                self.table(),
                self.settings,
                self.known,
                self._workspace.gazetteer,
                suggest_renames=self._suggest_renames,
            )
        )

    def identify(self) -> DuplicatesResult:
        return self._recall(DuplicatesResult) or self._identify()

    def survey(self) -> SchemaResult:
        return self._recall(SchemaResult) or self._keep(
            survey_columns(self.prepare(), self.read(), self.known)
        )

    def geocode(self, *, may_ask: bool = False) -> GeocodingResult:
        """Each place's location. With `may_ask` it is renewed, as providers may know more today."""
        asks = may_ask and self._workspace.providers and not self._has_asked
        places, expired = self._recall(GeocodingResult), self._workspace.expired
        if places and not asks and not (expired and any(at in expired for _, at in places.found)):
            return places
        rows, self._has_asked = self.prepare(), self._has_asked or may_ask
        earlier = self.store.provider_answers(rows) if self._workspace.providers else {}
        fresh = locate_places(rows, self.settings, self._workspace, earlier, may_ask=may_ask)
        if fresh == places:
            return fresh
        self._results.pop(Stage.EVENTS, None)
        return self._keep(fresh)

    def sum_up(self) -> EventsResult:
        if summary := self._recall(EventsResult):
            return summary
        rows, locate = self.prepare(), self._locating()
        first = next((frame.head(SAMPLES) for frame in rows.kept() if frame.height), None)
        summary = sum_up_events(
            read_ahead(map(locate, rows.kept(NEEDS, quietly=True))),
            first if first is None else locate(with_data(first, self.read().reading)),
            self.read().reading.roles.get("place", []),
            zones_by_location=self.settings.timezone == FROM_LOCATION,
        )
        return self._keep(summary)

    def keys(self) -> pl.LazyFrame:
        """The stored row keys, with each row's POSITION."""
        if self._keys is None:
            self._keys = self.store.load_keys(self.identify().keys_digest)
        if self._keys is None:
            # The file of keys is lost or damaged, and the rows may not be what it said.
            self.store.distrust()
            self._results.clear()
            self._keys = self.store.load_keys(self.identify().keys_digest)
        assert self._keys is not None
        return self._keys

    def events(self, *more: str) -> Iterator[pl.DataFrame]:
        """Its events in batches, with each row's POSITION and `more` of its columns."""
        return rebatch(self._as_events(self.prepare().kept(), more), self._workspace.batch_size)

    def get_ready(self, positions: pl.Series) -> None:
        """Read all that `marked_events` will need for these rows."""
        if self._rows is None and len(positions) <= self._workspace.batch_size:
            keys = self.keys().filter(pl.col(POSITION).is_in(positions.implode())).collect()
            self._check_columns(cells := self.table().cells)
            self._picked = pick_rows(cells, self.read(), keys, self.store.moves())
        if self._picked is None:
            self.prepare()

    def marked_events(self, marks: pl.DataFrame) -> Iterator[pl.DataFrame]:
        """The events at `marks`' POSITIONs, beside its other columns. Any thread may iterate."""
        picked = self._picked
        rows = self.prepare().marked(marks) if picked is None else [marked(picked, marks)]
        return self._as_events(rows, marks.drop(POSITION).columns)

    def outvoted_rows(self, *more: str) -> pl.DataFrame:
        """The duplicates as events, in the order in which they give way to the row that is kept."""
        rows = self.prepare()
        lost = rows.marked(rows.duplicates.select(POSITION))
        return pl.concat(self._as_events(lost, more)).sort("rank", POSITION)

    def rejected_rows(self) -> Iterable[pl.DataFrame]:
        return self.prepare().rejected.frames() if self.identify().counts.rejected else ()

    def prepare(self) -> PreparedRows:
        if self._rows is None:
            cells, keeps_all = self.table().cells, self.settings.keeps_all
            self._check_columns(cells)
            self._rows = prepare_rows(
                cells, self.read(), self._workspace, self.store.moves(), keeps_repeats=keeps_all
            )
            if stored := self._recall(DuplicatesResult):
                self._check_keys(self._rows, self.store.load_keys(stored.keys_digest))
        return self._rows

    def rows_on_disk(self) -> int:
        return self._table.cells.layout.rows if self._table else 0

    def discard_rows(self) -> None:
        """Free the scratch space. The results stay."""
        self.source.discard()
        if self._table:
            self._table.cells.scratch.discard()
        if self._rows:
            self._rows.discard()
        self._table = self._rows = self._picked = None

    def table(self) -> SheetTable:
        """Its cells after the transforms."""
        if self._table is None:
            cells = with_known_names(self.source.parse(self.settings), self.settings, self.known)
            self._table = transform(cells, as_columns(self.settings, cells.layout), self._workspace)
        return self._table

    def _identify(self) -> DuplicatesResult:
        rows = self.prepare()
        parsed, is_snapshot = self.source.parse(self.settings), bool(self.settings.snapshot)
        fates = count_fates(rows, self.read(), parsed, is_snapshot=is_snapshot)
        digest = self.store.save_keys(rows.row_keys())
        return self._keep(fates.model_copy(update={"keys_digest": digest}))

    def _check_columns(self, cells: Cells) -> None:
        """A plan that older code made may name a column which today's reader does not find."""
        planned = {column.field for column in self.read().reading.columns_and_paths}
        if not planned <= {column.field for column in cells.layout.columns}:
            self.store.distrust()
            raise OutdatedResultsError(self)

    def _check_keys(self, rows: PreparedRows, stored: pl.LazyFrame | None) -> None:
        """A library's upgrade can change how a file is read, which no fingerprint shows."""
        if stored is not None and not stored.collect().equals(pl.concat(rows.row_keys())):
            self.store.distrust()
            raise OutdatedResultsError(self)

    def _as_events(
        self, frames: Iterable[pl.DataFrame], more: Sequence[str]
    ) -> Iterator[pl.DataFrame]:
        locate, reading = self._locating(), self.read().reading

        parts = (part for rows in frames for part in _in_parts(rows))
        events = (locate(with_data(rows, reading)) for rows in parts)
        return (detached(each.select(*EVENT, POSITION, *more), "data") for each in events)

    def _locating(self) -> Callable[[pl.DataFrame], pl.DataFrame]:
        locate = locating(self.geocode())
        if self.settings.timezone == FROM_LOCATION:
            return lambda rows: in_local_zones(locate(rows))
        return locate

    def _recall(self, kind: type[R]) -> R | None:
        if kind.stage not in self._results and (stored := self.store.load(kind)):
            self._results[kind.stage] = stored
        return cast(R | None, self._results.get(kind.stage))

    def _keep(self, result: R) -> R:
        self.store.save(result)
        self._results[result.stage] = result
        return result


def _in_parts(rows: pl.DataFrame) -> Iterable[pl.DataFrame]:
    return rows.iter_slices(ROWS_PER_PART) if rows.height else [rows]
