"""Make a few events of a sheet whose row keys are stored, and leave its other rows unread."""

import polars as pl

from timetiles_dagster.domain.events.identity import POSITION
from timetiles_dagster.domain.events.moves import with_stored_ids
from timetiles_dagster.domain.events.rows import prepare
from timetiles_dagster.domain.files.table import ROW, Table
from timetiles_dagster.domain.values.cells import detached
from timetiles_dagster.stages.results import ReadResult


def pick_rows(
    table: Table, read: ReadResult, keys: pl.DataFrame, moves: pl.DataFrame
) -> pl.DataFrame | None:
    """The rows with these keys. None if one now has others, which only the whole sheet explains."""
    is_wanted = pl.col(ROW).is_in(keys[ROW].implode())
    parts = [detached(batch.filter(is_wanted)) for batch in table.batches()]
    if not any(part.height for part in parts):
        return None
    made = prepare(pl.concat(parts, how="diagonal"), read.reading, read.identity).good
    shared = keys.drop(POSITION).columns
    found = keys.join(with_stored_ids(made, moves), shared, nulls_equal=True)
    is_complete = found[POSITION].sort().equals(keys[POSITION].sort())
    return found.sort(POSITION) if is_complete else None
