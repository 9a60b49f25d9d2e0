"""The events' whole rows as `scripts/rows.js` reads them, and what they say about the columns."""

from collections import Counter
from contextlib import closing
from math import ceil
from typing import Any

import polars as pl
import pydantic_core

from timetiles_dagster.domain.columns.schema import Schema
from timetiles_dagster.domain.dates import iso_text
from timetiles_dagster.domain.events.data_columns import data_columns
from timetiles_dagster.domain.files.json_cells import as_text
from timetiles_dagster.domain.secrets import masked
from timetiles_dagster.outputs.html_report.grid import Grid, exact_keys
from timetiles_dagster.outputs.html_report.packing import compress, pack_json
from timetiles_dagster.stages.description import roles_of
from timetiles_dagster.store.snapshot import Snapshot

SAMPLE = 10_000
SAMPLE_ERROR = 2
"""A sample may make the rows seem so many times larger than they are."""
MOST_UNPACKED_BYTES = 60_000_000
"""A phone must hold them, however well they compress."""
ROWS_PER_BATCH = 5_000
CELLS_PER_BATCH = 1_000_000


class Listing:
    """Rows that outgrow the room are still counted, but no longer kept."""

    def __init__(self, grid: Grid, schema: Schema, room: int) -> None:
        self._grid, self._schema, self._room = grid, schema, room
        self.rows = 0
        self._filled: Counter[str] = Counter()
        self._examples: dict[str, str] = {}
        self._jobs: set[int] = set()
        self._batches: list[str] = []
        self._packed_bytes = self._unpacked_bytes = 0

    def add(self, events: pl.DataFrame) -> None:
        # In the order of their files, rows compress best.
        events = events.sort("job_id", "row_number")
        cells = {name: _masked(as_text(c)) for name, c in data_columns(events["data"]).items()}
        self.rows += events.height
        self._filled.update({name: column.count() for name, column in cells.items()})
        filled = {name: column.filter(column != "") for name, column in cells.items()}
        self._examples = {n: some[0] for n, some in filled.items() if len(some)} | self._examples
        if self.fits():
            self._keep(events, cells)

    def fits(self, times: float = 1) -> bool:
        return (
            self._packed_bytes * times <= self._room
            and self._unpacked_bytes * times <= MOST_UNPACKED_BYTES
        )

    def packed(self, snapshot: Snapshot, *, is_combined: bool) -> dict[str, Any]:
        return {
            "batches": self._batches,
            "sheets": pack_json(snapshot.sheet_names(self._jobs)),
            "placeColumns": self._schema.roles.get("place", []),
            "roleColumns": [name for names in self._schema.roles.values() for name in names],
            "isCombined": is_combined,
        }

    def columns(self) -> list[dict[str, Any]]:
        return [
            {
                "name": column.name,
                "type": column.type or "empty",
                "roles": roles_of(column.name, self._schema.roles),
                "empty": self.rows - self._filled[column.name],
                "example": self._examples.get(column.name, ""),
            }
            for column in self._schema.columns
        ]

    def _keep(self, events: pl.DataFrame, cells: dict[str, pl.Series]) -> None:
        fields = events.select(
            *self._grid.numbered(exact_keys(events)),
            title=_masked(events["title"]),
            start=_time("occurred"),
            end=_time("ended"),
            precision="location_precision",
            job="job_id",
            line="row_number",
        )
        batch = {
            "fields": fields.to_dict(as_series=False),
            "columns": [(name, column.to_list()) for name, column in cells.items()],
        }
        text = pydantic_core.to_json(batch)
        self._batches.append(compress(text))
        self._jobs.update(events["job_id"].unique())
        self._packed_bytes += len(self._batches[-1])
        self._unpacked_bytes += len(text)


def list_events(snapshot: Snapshot, events: int, grid: Grid, schema: Schema, room: int) -> Listing:
    """Of all the events, unless a sample shows that they are far too large for `room` bytes."""

    def read(one_in: int) -> Listing:
        listing = Listing(grid, schema, room)
        batch_rows = min(ceil(CELLS_PER_BATCH / (len(schema.columns) + 1)), ROWS_PER_BATCH)
        with closing(snapshot.whole_rows(one_in, batch_rows)) as batches:
            for batch in batches:
                listing.add(batch)
        return listing

    if events <= SAMPLE:
        return read(1)
    one_in = ceil(events / SAMPLE)
    sample = read(one_in)
    return read(1) if sample.fits(times=max(one_in / SAMPLE_ERROR, 1)) else sample


def _time(moment: str) -> pl.Expr:
    at, precision, utc = (pl.col(f"{moment}_{part}") for part in ("at", "precision", "utc"))
    text = iso_text(at.dt.truncate("1s"), precision, utc)
    return pl.when(precision == "minute").then(text.str.replace(":00(Z?)$", "$1")).otherwise(text)


def _masked(cells: pl.Series) -> pl.Series:
    """One look at the whole column spares nearly all of them a look at each cell."""
    whole = cells.str.join("\n").item()
    if masked(whole) == whole:
        return cells
    return pl.Series([cell and masked(cell) for cell in cells], dtype=pl.String)
