"""One pass over the events, for all that the page counts over every one of them."""

from collections import Counter
from collections.abc import Iterable

import polars as pl

from timetiles_dagster.outputs.html_report.grid import exact_keys
from timetiles_dagster.pictures.tally import IS_OFF_OUR_MAPS

MOST_LISTED = 10_000


class Census:
    def __init__(self, frames: Iterable[pl.DataFrame]) -> None:
        self.events = 0
        self.dated: Counter[tuple[str, bool]] = Counter()
        """By precision, and whether the zone is known."""
        self.located: Counter[tuple[str, str]] = Counter()
        """By source and precision."""
        self.keys: list[pl.DataFrame] = []
        self.listed = pl.DataFrame()
        """The `id`, time, point and keys of all events or, where they are many, of a sample."""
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
        # The page must not even hold the coordinates that its map may not show.
        point = pl.when(~IS_OFF_OUR_MAPS).then(pl.col("latitude", "longitude"))
        frame = frame.with_columns(point)
        self.keys.append(exact_keys(frame))
        # The smallest hashes are a fair sample, whatever the order of the rows.
        candidates = frame.with_columns(*self.keys[-1], lot=pl.col("id").hash())
        drawn = pl.concat([self.listed, candidates], how="diagonal").bottom_k(MOST_LISTED, by="lot")
        # Copied, as a text that is only picked keeps all the texts of its batch in memory.
        self.listed = drawn.with_columns(pl.col(pl.String) + "")
