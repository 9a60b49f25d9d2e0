"""What a series of rows does to the events with their ids. This is the one place that decides."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.events.identity import POSITION
from timetiles_dagster.domain.files.table import ROW

ROW_KEYS = pl.Schema(
    {
        "id": pl.String(),
        "content_hash": pl.Int64(),
        "rank": pl.Float64(),
        "job_id": pl.Int64(),
        ROW: pl.Int64(),
        "occurred_at": pl.Datetime("us"),
        "occurred_utc": pl.Boolean(),
    }
)
"""The few columns of a row that decide its fate. `content_hash` covers the row's values."""

FOLDED = pl.Schema({**ROW_KEYS, POSITION: pl.UInt32()})
NO_EVENTS = FOLDED.to_frame()
ROWS_PER_PASS = 500_000


class Removal(NamedTuple):
    job_id: int
    among: Callable[[pl.DataFrame], pl.Series]
    """Says which of the events so far go."""
    scope: pl.Expr | None = None
    """Of a snapshot: the events that it speaks for."""


@dataclass
class Effects:
    """What each job's rows do, by its id."""

    created: Counter[int] = field(default_factory=Counter)
    updated: Counter[int] = field(default_factory=Counter)
    removed: Counter[int] = field(default_factory=Counter)
    lacking: dict[int, tuple[int, int]] = field(default_factory=dict)
    """How many events a snapshot removes, and of how many that it speaks for."""
    undating: dict[int, tuple[int, int]] = field(default_factory=dict)
    """How many rows take away their event's date, and the number of the first."""


def writes(keys: pl.DataFrame, on_existing: str) -> pl.DataFrame:
    """Of rows in order of arrival, those that create or change their event."""
    if on_existing == "skip":
        return keys.filter(pl.col("id").is_first_distinct())
    # Sorted by id, each event's rows are neighbours and still in order of arrival.
    ordered = keys.sort("id", maintain_order=True)
    if ordered["rank"].is_not_null().any():
        rank = pl.col("rank").fill_null(float("-inf"))
        ordered = ordered.filter(rank >= rank.cum_max().over("id"))
    return ordered.filter(_differs_from_previous("id") | _differs_from_previous("content_hash"))


class History:
    """Row keys applied in order of arrival, in the memory of their result."""

    def __init__(
        self,
        steps: Iterable[pl.DataFrame | Removal],
        on_existing: str,
        start: pl.DataFrame = NO_EVENTS,
        effects: Effects | None = None,
    ) -> None:
        """Apply the steps to `start`, the row keys of the events so far, and add to `effects`."""
        self._on_existing, self.effects = on_existing, effects or Effects()
        self.current = pl.concat([NO_EVENTS, start], how="diagonal")
        """The rows that end up as events."""
        self.earlier = NO_EVENTS
        """The rows that end up as earlier versions."""
        waiting: list[pl.DataFrame] = []
        rows_waiting = 0
        for step in steps:
            if isinstance(step, pl.DataFrame):
                waiting.append(step)
                rows_waiting += step.height
            # Waiting this long keeps many small files from costing a pass each.
            if isinstance(step, Removal) or rows_waiting >= max(self.current.height, ROWS_PER_PASS):
                self._apply(waiting)
                waiting, rows_waiting = [], 0
            if isinstance(step, Removal):
                self._remove(step)
        self._apply(waiting)

    def _apply(self, sheets: list[pl.DataFrame]) -> None:
        if not sheets:
            return
        rows, effects = pl.concat([self.current, *sheets]).with_row_index("place"), self.effects
        is_dated = pl.col("occurred_at").is_not_null()
        written = writes(rows, self._on_existing).with_columns(
            first=pl.col("id").is_first_distinct(),
            last=pl.col("id").is_last_distinct(),
            undates=is_dated.shift() & ~is_dated,
        )
        fresh = written.filter(pl.col("place") >= self.current.height)
        for job_id, first, count in fresh.group_by("job_id", "first").len().iter_rows():
            (effects.created if first else effects.updated)[job_id] += count
        for (job_id,), own in fresh.filter("undates", first=False).group_by("job_id"):
            count, row = effects.undating.get(job_id, (0, own[ROW].sort()[0]))
            effects.undating[job_id] = count + own.height, row
        self.current = written.filter("last").select(*FOLDED)
        self._replace(written.remove("last"))

    def _remove(self, removal: Removal) -> None:
        goes = removal.among(self.current)
        count = int(goes.sum())
        if removal.scope is not None:
            self.effects.lacking[removal.job_id] = count, self.current.filter(removal.scope).height
        self.effects.removed[removal.job_id] += count
        self._replace(self.current.filter(goes))
        self.current = self.current.filter(~goes)

    def _replace(self, rows: pl.DataFrame) -> None:
        if self._on_existing == "version":
            self.earlier = pl.concat([self.earlier, rows.select(*FOLDED)])


def _differs_from_previous(column: str) -> pl.Expr:
    return pl.col(column).ne_missing(pl.col(column).shift())
