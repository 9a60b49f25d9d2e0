"""Statistics of a column, gathered batch by batch in fixed memory."""

from collections import Counter
from typing import Any

import polars as pl

from timetiles_dagster.domain.dates import iso_text
from timetiles_dagster.domain.dates.moments import MOMENT
from timetiles_dagster.domain.model import Model

MOST_CATEGORIES = 20
LONGEST_CATEGORY = 100
EXACT_DISTINCT = 50_000


class ColumnStatistics(Model):
    nulls: int
    distinct: int
    distinct_is_estimate: bool
    minimum: int | float | str | None
    maximum: int | float | str | None
    categories: dict[str, int] | None
    """Each value with its count, the most frequent first, in a column that has few."""


class ColumnTally:
    def __init__(self) -> None:
        self._nulls = self._values = 0
        self._extremes: list[Any] = []
        self._outer_moments = MOMENT.to_frame()
        self._categories: Counter[str] | None = Counter()
        # The smallest hashes: all of them while they are few, and after that a fair sample.
        self._hashes = pl.Series(dtype=pl.UInt64)

    def add(self, column: pl.Series) -> None:
        """Dates come as structs of MOMENT."""
        if column.dtype == pl.Struct:
            self._add_moments(column.struct.unnest())
            column = column.struct.field("at")
        self._nulls += column.null_count()
        values = column.drop_nulls()
        if values.is_empty():
            return
        self._values += len(values)
        self._sample(values.hash())
        if values.dtype.is_numeric():
            seen: list[Any] = [*self._extremes, values.min(), values.max()]
            self._extremes = [min(seen), max(seen)]
        if self._categories is not None and len(self._hashes) <= MOST_CATEGORIES:
            texts = values.cast(pl.String).str.head(LONGEST_CATEGORY).alias("value")
            self._categories.update(dict(texts.value_counts().iter_rows()))
        else:
            self._categories = None

    def result(self) -> ColumnStatistics:
        estimated = len(self._hashes) == EXACT_DISTINCT
        distinct = len(self._hashes)
        if estimated:
            estimate = round((EXACT_DISTINCT - 1) * 2**64 / self._hashes[-1])
            distinct = min(max(estimate, EXACT_DISTINCT), self._values)
        least, most = self._extremes or (None, None)
        by_count = sorted((self._categories or {}).items(), key=lambda each: (-each[1], each[0]))
        return ColumnStatistics(
            nulls=self._nulls,
            distinct=distinct,
            distinct_is_estimate=estimated,
            minimum=least,
            maximum=most,
            categories=dict(by_count) if by_count and not self._extremes else None,
        )

    def _add_moments(self, moments: pl.DataFrame) -> None:
        if moments["at"].count():
            ends = pl.all().gather(pl.col("at").arg_min().append(pl.col("at").arg_max()))
            outer = pl.concat([self._outer_moments, moments.select(ends)]).select(ends)
            self._outer_moments = outer
            self._extremes = outer.select(iso_text(*map(pl.col, MOMENT))).to_series().to_list()

    def _sample(self, hashes: pl.Series) -> None:
        if len(self._hashes) == EXACT_DISTINCT:
            hashes = hashes.filter(hashes < self._hashes[-1])
        self._hashes = pl.concat([self._hashes, hashes]).unique().sort().head(EXACT_DISTINCT)
