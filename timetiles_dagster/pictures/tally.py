"""Events counted by place and by time, batch by batch, in memory that does not grow with them."""

from collections import Counter

import polars as pl

from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.provider_terms import OFF_OUR_MAPS

MOST_CELLS = 20_000
FINEST_CELLS_PER_DEGREE = 4096.0
SECONDS_PER_STEP = [1, 60, 3600, 86_400]
OUTLYING_SHARE = 0.01
DWARFED = 10

IS_OFF_OUR_MAPS = pl.col("location_source").is_in(OFF_OUR_MAPS)
_EVENTS = pl.col("events").sum()
_ONE = pl.lit(1, pl.UInt32)


class PlaceCounts(Model):
    """A `PlaceTally`, to be stored."""

    unlocated: int
    per_degree: float
    cells: list[tuple[int, int, int]]
    sources: dict[str, int] = {}


class TimeCounts(Model):
    """A `TimeTally`, to be stored."""

    undated: int
    step: int
    moments: list[tuple[int, str, int]]


class PlaceTally:
    """A grid that gets coarser whenever too many of its cells are in use."""

    NEEDS = ("longitude", "latitude")

    def __init__(self) -> None:
        self.unlocated = 0
        self.sources: Counter[str] = Counter()
        """The located events by `location_source`. The grid lacks those that it may not show."""
        self._per_degree = FINEST_CELLS_PER_DEGREE
        self._cells = pl.DataFrame(schema={"x": pl.Int32, "y": pl.Int32, "events": pl.UInt32})

    def add(self, events: pl.DataFrame) -> None:
        self.unlocated += events["latitude"].null_count()
        self.sources.update(dict(events["location_source"].drop_nulls().value_counts().rows()))
        events = events.select(*self.NEEDS, "location_source").remove(IS_OFF_OUR_MAPS)
        x, y = ((pl.col(name) * self._per_degree).floor().cast(pl.Int32) for name in self.NEEDS)
        self._add_cells(events.select(x=x, y=y, events=_ONE).drop_nulls())

    def merge(self, counts: PlaceCounts) -> None:
        self.unlocated += counts.unlocated
        self.sources.update(counts.sources)
        coarser = min(self._per_degree, counts.per_degree)
        cells = pl.DataFrame(counts.cells, self._cells.schema, orient="row")
        self._cells = self._cells.with_columns(pl.col("x", "y") // int(self._per_degree / coarser))
        self._per_degree = coarser
        self._add_cells(cells.with_columns(pl.col("x", "y") // int(counts.per_degree / coarser)))

    def counts(self) -> PlaceCounts:
        cells = self._cells.sort("x", "y").rows()
        return PlaceCounts(
            unlocated=self.unlocated,
            per_degree=self._per_degree,
            cells=cells,
            sources=dict(sorted(self.sources.items())),
        )

    def _add_cells(self, counted: pl.DataFrame) -> None:
        self._cells = pl.concat([self._cells, counted]).group_by("x", "y").agg(_EVENTS)
        while self._cells.height > MOST_CELLS:
            self._per_degree /= 2
            self._cells = self._cells.group_by(pl.col("x", "y") // 2).agg(_EVENTS)

    @property
    def places(self) -> pl.DataFrame:
        """The `longitude` and `latitude` of each cell's middle, and its `events`."""
        x, y = ((pl.col(name) + 0.5) / self._per_degree for name in "xy")
        return self._cells.select("events", longitude=x, latitude=y)


class TimeTally:
    """Counts by the second or, whenever those get too many, by the minute, hour or day."""

    NEEDS = ("occurred_at", "occurred_precision")

    def __init__(self) -> None:
        self.undated = 0
        self._steps = list(SECONDS_PER_STEP)
        self.moments = pl.DataFrame(
            schema={"second": pl.Int64, "precision": pl.String, "events": pl.UInt32}
        )
        """Each step's first `second` since 1970, and its `events` of each `precision`."""

    @property
    def step(self) -> int:
        return self._steps[0]

    def add(self, events: pl.DataFrame) -> None:
        self.undated += events["occurred_at"].null_count()
        dated = events.select(
            second=pl.col("occurred_at").dt.epoch("s"), precision="occurred_precision", events=_ONE
        )
        self._add_moments(dated.drop_nulls())

    def merge(self, counts: TimeCounts) -> None:
        self.undated += counts.undated
        self._steps = [step for step in self._steps if step >= counts.step]
        self._add_moments(pl.DataFrame(counts.moments, self.moments.schema, orient="row"))

    def counts(self) -> TimeCounts:
        moments = self.moments.sort("second", "precision").rows()
        return TimeCounts(undated=self.undated, step=self.step, moments=moments)

    def _add_moments(self, counted: pl.DataFrame) -> None:
        self._regroup(pl.concat([self.moments, counted]))
        while self.moments.height > MOST_CELLS and len(self._steps) > 1:
            del self._steps[0]
            self._regroup(self.moments)

    def _regroup(self, moments: pl.DataFrame) -> None:
        self.moments = moments.group_by(self._rounded(), "precision").agg(_EVENTS)

    def _rounded(self) -> pl.Expr:
        return pl.col("second") // self.step * self.step


def in_the_bulk(counts: pl.DataFrame, *axes: str) -> pl.DataFrame:
    """All of them, unless a few lie so far out that the rest would shrink to a speck."""
    total = int(counts["events"].sum())
    spare = max(total * OUTLYING_SHARE, 1 if total >= 10 else 0)
    bulk = counts
    for axis in axes:
        events = pl.col("events")
        inner = (events.cum_sum() > spare) & (events.cum_sum(reverse=True) > spare)
        bulk = bulk.sort(axis).filter(inner)
    if bulk.is_empty():
        return counts
    reach = max(span(bulk[axis]) for axis in axes)
    if not 0 < reach * DWARFED < max(span(counts[axis]) for axis in axes):
        return counts
    return counts.filter(
        pl.col(axis).is_between(low - reach, high + reach)
        for axis in axes
        for low, high in [ends(bulk[axis])]
    )


def ends(values: pl.Series) -> tuple[float, float]:
    ordered = values.sort()
    return ordered[0], ordered[-1]


def span(values: pl.Series) -> float:
    low, high = ends(values)
    return high - low
