"""One pass over the events, for all that the page counts over every one of them."""

from collections import Counter
from collections.abc import Iterable

import polars as pl

from timetiles_dagster.outputs.html_report.grid import exact_keys


class Census:
    def __init__(self, frames: Iterable[pl.DataFrame]) -> None:
        self.events = 0
        self.dated: Counter[tuple[str, bool]] = Counter()
        """By precision, and whether the zone is known."""
        self.located: Counter[tuple[str, str]] = Counter()
        """By source and precision."""
        self.keys: list[pl.DataFrame] = []
        for frame in frames:
            self._add(frame)

    @property
    def sources(self) -> Counter[str]:
        """The located events by source."""
        return sum((Counter({source: n}) for (source, _), n in self.located.items()), Counter())

    def _add(self, frame: pl.DataFrame) -> None:
        self.events += frame.height
        for counter, having, kind in (
            (self.dated, "occurred_at", ("occurred_precision", "occurred_utc")),
            (self.located, "latitude", ("location_source", "location_precision")),
        ):
            for first, second, count in frame.drop_nulls(having).group_by(kind).len().iter_rows():
                counter[first, second] += count
        self.keys.append(exact_keys(frame))
