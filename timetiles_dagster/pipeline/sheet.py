"""Everything that follows from a sheet's cells, the settings and the schema before it.

Each step is worked out once, when first asked for. Nothing here touches the database, so
`preview`, the stages and a rebuild all run this same code.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial

import polars as pl
import xxhash

from timetiles_dagster.domain.counts import RowCounts
from timetiles_dagster.domain.event import EVENT
from timetiles_dagster.domain.history import LEDGER
from timetiles_dagster.domain.identity import POSITION, find_repeats
from timetiles_dagster.domain.profile import profile_table
from timetiles_dagster.domain.reading import Reading, plan_reading
from timetiles_dagster.domain.reading_options import FROM_LOCATION
from timetiles_dagster.domain.rows import Identity
from timetiles_dagster.domain.schema import Schema
from timetiles_dagster.domain.schema_changes import SchemaFit, fit_schema, next_schema
from timetiles_dagster.domain.statistics import ColumnStatistics, ColumnTally
from timetiles_dagster.domain.table import ROW
from timetiles_dagster.domain.threads import THREADS
from timetiles_dagster.domain.values.cells import blank
from timetiles_dagster.geocoders.zones import in_local_zones
from timetiles_dagster.pipeline.cells import Cells
from timetiles_dagster.pipeline.geocode import Places, locate_places
from timetiles_dagster.pipeline.prepared import Prepared, row_digest
from timetiles_dagster.pipeline.spool import Bench, rebatch
from timetiles_dagster.pipeline.transforming import Outcome, transform
from timetiles_dagster.settings.dataset import DatasetSettings

GEOMETRY_POINT = "geometry.point"
"""A feature's geometry goes before any coordinates among its properties."""
NO_REPEATS = pl.DataFrame(
    schema={POSITION: pl.UInt32, ROW: pl.Int64, "kept_row": pl.Int64, "ordinal": pl.UInt32}
)


class Sheet:
    def __init__(
        self,
        cells: Cells,
        settings: DatasetSettings,
        known: Schema | None,
        bench: Bench,
        *,
        suggest_renames: bool = True,
    ) -> None:
        self.parsed = cells
        self.settings = settings = _without_properties(settings, cells)
        self.known = known
        self.bench = bench
        self.identity = Identity(settings.id_columns, settings.newest_by)
        self._suggest_renames = suggest_renames

    @cached_property
    def transformed(self) -> Outcome:
        return transform(self.parsed, self.settings, self.bench)

    @property
    def cells(self) -> Cells:
        return self.transformed.cells

    @cached_property
    def fit(self) -> SchemaFit:
        settings = self.settings
        return fit_schema(
            profile_table(self.cells, settings),
            self.known,
            settings.schema_policy,
            settings.renames,
            [name for name, column in settings.columns.items() if column.type],
            suggest_renames=self._suggest_renames,
        )

    @cached_property
    def reading(self) -> Reading:
        roles = self.known.roles if self.known else {}
        if any(path.name == GEOMETRY_POINT and path.given for path in self.fit.profile.paths):
            roles = {"coordinates": [GEOMETRY_POINT]} | roles
        locate = partial(self.bench.gazetteer.locate, default_country=self.settings.default_country)
        return plan_reading(
            self.cells, self.fit.profile, self.settings, self.fit.types, roles, locate
        )

    @cached_property
    def schema(self) -> Schema | None:
        return next_schema(self.known, self.fit, self.reading)

    @cached_property
    def prepared(self) -> Prepared:
        return Prepared(self.cells, self.reading, self.identity, self.bench)

    @cached_property
    def repeats(self) -> pl.DataFrame:
        if not self.prepared.good.height:
            return NO_REPEATS
        return find_repeats(self.prepared.good.scan(), last_wins=bool(self.identity.id_columns))

    @property
    def duplicates(self) -> pl.DataFrame:
        return NO_REPEATS if self.settings.keeps_all else self.repeats

    @cached_property
    def statistics(self) -> dict[str, ColumnStatistics]:
        tallies = {column.field: ColumnTally() for column in self.reading.columns}
        with ThreadPoolExecutor(THREADS) as pool:
            for frame in self.prepared.values.frames():
                list(pool.map(ColumnTally.add, tallies.values(), frame.select(*tallies)))
        absent = ColumnTally()
        absent.add(blank(self.prepared.values.height))
        of_schema = dict.fromkeys(self.schema.names if self.schema else [], absent.result())
        return of_schema | {col.name: tallies[col.field].result() for col in self.reading.columns}

    @cached_property
    def places(self) -> Places:
        return locate_places(self.kept_rows(Places.NEEDS), self.settings, self.bench)

    @property
    def counts(self) -> RowCounts:
        """All but what depends on the dataset: created, updated and unchanged."""
        return RowCounts(
            read=self.cells.layout.rows,
            filtered=self.transformed.filtered,
            duplicate=self.duplicates.height,
            rejected=self.prepared.rejected.height,
        )

    @property
    def kept(self) -> int:
        return self.prepared.good.height - self.duplicates.height

    @property
    def digest(self) -> str:
        """Changes whenever this sheet would do anything else to a dataset."""
        found = self.prepared.digest + row_digest(self.places.found)
        rules = self.settings.on_existing, self.settings.timezone, self.settings.identity
        return xxhash.xxh3_128_hexdigest(repr((found, rules)).encode())

    def ledgers(self, job_id: int) -> Iterator[pl.DataFrame]:
        """Before geocoding, so `outcome_hash` is not final. Each row has its POSITION too."""
        frames = self.kept_rows([name for name in LEDGER if name != "job_id"])
        for frame in rebatch(frames, self.bench.batch_size):
            yield as_ledger(frame, job_id).with_columns(frame[POSITION])

    def events(self, after_row: int = 0) -> Iterator[pl.DataFrame]:
        rest = (frame.filter(pl.col(ROW) > after_row) for frame in self.kept_rows(quietly=True))
        for frame in rebatch(rest, self.bench.batch_size):
            yield self._as_events(frame)
            self.bench.on_progress(frame[POSITION][-1] + 1)

    def first_events(self, count: int) -> pl.DataFrame | None:
        filled = (frame.head(count) for frame in self.kept_rows() if frame.height)
        return next(map(self._as_events, filled), None)

    def times_and_places(self, one_in: int) -> pl.DataFrame:
        """Of all events or of a random share, without their text. The sheet must have some."""
        rows = self.prepared.good.scan().drop("id", "title", "data")
        chosen = rows.filter(pl.col(POSITION).hash() % one_in == 0) if one_in > 1 else rows
        kept = chosen.join(self.duplicates.lazy(), POSITION, how="anti")
        return self._located(kept.collect(engine="streaming"))

    def discard(self) -> None:
        for cells in (self.parsed, self.cells):
            cells.spool.discard()
        if "prepared" in vars(self):
            self.prepared.discard()

    def _as_events(self, rows: pl.DataFrame) -> pl.DataFrame:
        return self._located(rows).select(*EVENT, POSITION, "clock_change")

    def _located(self, rows: pl.DataFrame) -> pl.DataFrame:
        events = self.places.apply(rows)
        return in_local_zones(events) if self.settings.timezone == FROM_LOCATION else events

    def kept_rows(
        self, columns: list[str] | None = None, *, quietly: bool = False
    ) -> Iterator[pl.DataFrame]:
        needed = columns and list({POSITION, ROW, "id", *columns})
        for frame in self.prepared.good.frames(needed, quietly=quietly):
            in_frame = pl.col(POSITION).is_between(frame[POSITION][0], frame[POSITION][-1])
            repeats = self.repeats.filter(in_frame).select(POSITION, "ordinal")
            if repeats.is_empty():
                yield frame
            elif not self.settings.keeps_all:
                yield frame.filter(~pl.col(POSITION).is_in(repeats[POSITION].implode()))
            else:
                numbered = pl.concat_str("id", "ordinal", separator="-", ignore_nulls=True)
                joined = frame.join(repeats, on=POSITION, how="left", maintain_order="left")
                yield joined.with_columns(id=numbered).drop("ordinal")


def _without_properties(settings: DatasetSettings, cells: Cells) -> DatasetSettings:
    """A feature's `properties.time` is the column `time`, and a setting may say either."""
    if not cells.layout.of_features:
        return settings

    def column(name: str) -> str:
        return name if name in cells.names else name.removeprefix("properties.")

    roles = {role: list(map(column, names)) for role, names in settings.roles if names}
    changes = {
        "roles": settings.roles.model_copy(update=roles),
        "columns": {column(name): own for name, own in settings.columns.items()},
        "id": list(map(column, settings.id_columns)) or settings.id,
        "newest_by": settings.newest_by and column(settings.newest_by),
    }
    return settings.model_copy(update=changes)


def as_ledger(rows: pl.DataFrame, job_id: int) -> pl.DataFrame:
    return rows.with_columns(job_id=pl.lit(job_id, pl.Int64)).select(*LEDGER)
