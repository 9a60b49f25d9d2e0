"""Tell which rows are known already, in sixteen bytes for each known one."""

from collections.abc import Iterable

import polars as pl

from timetiles_dagster.domain.events.history import ROW_KEYS
from timetiles_dagster.domain.values.cells import detached

SAME_CONTENT = pl.Schema({name: ROW_KEYS[name] for name in ("id", "content_hash")})
SAME_CLAIM = pl.Schema({**SAME_CONTENT, "rank": ROW_KEYS["rank"]})


class KnownRows:
    def __init__(self, frames: Iterable[pl.DataFrame], by: pl.Schema) -> None:
        """Two rows are the same if they agree in the columns of `by`."""
        others = [name for name in by if name != "content_hash"]
        self._marks = pl.struct(others).hash().alias("mark"), pl.col("content_hash")
        marked = (frame.select(self._marks) for frame in frames)
        self._known = pl.concat([by.to_frame().select(self._marks), *marked]).sort("mark")

    def unknown(self, keys: pl.DataFrame) -> pl.DataFrame:
        if self._known.is_empty():
            return keys
        own = keys.select(self._marks)
        at = self._known["mark"].search_sorted(own["mark"]).clip(upper_bound=len(self._known) - 1)
        marks, hashes = self._known[at]
        return detached(keys.filter((marks != own["mark"]) | (hashes != own["content_hash"])))
