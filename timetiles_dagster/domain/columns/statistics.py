"""Statistics of a column, gathered batch by batch in fixed memory."""

from collections import Counter
from typing import Any

import polars as pl

from timetiles_dagster.domain.dates.iso import iso_texts
from timetiles_dagster.domain.dates.moments import MOMENT
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.values.cells import filled

MOST_CATEGORIES = 20
LONGEST_CATEGORY = 100
EXACT_DISTINCT = 50_000
_NO_MOMENTS = MOMENT.to_frame()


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
        self._outer_moments = _NO_MOMENTS
        self._categories: Counter[str] | None = Counter()
        # The smallest hashes: all of them while they are few, and after that a fair sample.
        self._hashes = pl.Series(dtype=pl.UInt64)
        # Sorting is costly, so newer ones wait until they are many.
        self._unsorted: list[pl.Series] = []

    def add(self, column: pl.Series) -> None:
        """Count a batch's values. Dates come as structs of MOMENT."""
        if column.dtype == pl.Struct:
            self._add_moments(column.struct.unnest())
            column = column.struct.field("at")
        self._nulls += column.null_count()
        values = filled(column)
        if values.is_empty():
            return
        self._values += len(values)
        if values.dtype.is_numeric():
            seen: list[Any] = [*self._extremes, values.min(), values.max()]
            self._extremes = [min(seen), max(seen)]
        if self._extremes or self._outer_moments.height:
            self._categories = None
        if self._categories is None:
            self._sample(values.hash())
        else:
            self._add_categories(self._categories, values)

    def result(self) -> ColumnStatistics:
        self._sort_in()
        estimated = len(self._hashes) == EXACT_DISTINCT
        distinct = len(self._hashes)
        if estimated:
            estimate = round((EXACT_DISTINCT - 1) * 2**64 / self._hashes[-1])
            distinct = min(max(estimate, EXACT_DISTINCT), self._values)
        least, most = self._extremes or (None, None)
        if self._outer_moments.height:
            least, most = iso_texts(self._outer_moments)
        by_count = sorted((self._categories or {}).items(), key=lambda each: (-each[1], each[0]))
        return ColumnStatistics(
            nulls=self._nulls,
            distinct=distinct,
            distinct_is_estimate=estimated,
            minimum=least,
            maximum=most,
            categories=dict(by_count) or None,
        )

    def _add_moments(self, moments: pl.DataFrame) -> None:
        if moments["at"].count():
            ends = pl.all().gather(pl.col("at").arg_min().append(pl.col("at").arg_max()))
            outer = pl.concat([self._outer_moments, moments.select(ends)])
            self._outer_moments = outer.select(ends)

    def _add_categories(self, categories: Counter[str], values: pl.Series) -> None:
        distinct, counts = values.alias("value").value_counts()
        self._sample(distinct.hash())
        self._sort_in()
        if len(self._hashes) > MOST_CATEGORIES:
            self._categories = None
            return
        for text, count in zip(distinct.cast(pl.String), counts, strict=True):
            categories[text[:LONGEST_CATEGORY]] += count

    def _sample(self, hashes: pl.Series) -> None:
        if len(self._hashes) == EXACT_DISTINCT:
            hashes = hashes.filter(hashes < self._hashes[-1])
        self._unsorted.append(hashes)
        if sum(map(len, self._unsorted)) > EXACT_DISTINCT:
            self._sort_in()

    def _sort_in(self) -> None:
        if self._unsorted:
            hashes, self._unsorted = pl.concat([self._hashes, *self._unsorted]), []
            self._hashes = hashes.unique().sort().head(EXACT_DISTINCT)
