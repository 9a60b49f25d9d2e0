"""A row's hash covers its cells, and does not show that newer code dates or places it anew."""

from collections.abc import Collection

import polars as pl

from timetiles_dagster.domain.events.event import EVENT, RESPELT
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.stages.sheet import Sheet
from timetiles_dagster.store.events import Events

SAME_CELLS = ["id", "content_hash"]
COMPARED = [name for name in EVENT if name not in (ROW, "data", *RESPELT)]
"""Two files may put the same cells in another order, or spell them otherwise."""


def outdated_ids(events: Events, sheet: Sheet, job_ids: Collection[int]) -> pl.Series:
    """The ids of those jobs' events to which the sheet gives other values from the same cells."""
    found = [pl.Series("id", [], pl.String)]
    for batch in sheet.events() if job_ids else ():
        held = events.look_up(batch["id"]).filter(pl.col("job_id").is_in(list(job_ids)))
        for (job_id,), own in held.join(batch, SAME_CELLS, how="semi").group_by("job_id"):
            stored = events.written_by(job_id, own["id"])
            found.append(stored.join(batch, COMPARED, how="anti", nulls_equal=True)["id"])
    return pl.concat(found)


def as_changed(held: pl.DataFrame, outdated: pl.Series) -> pl.DataFrame:
    """Row keys in which each outdated event gives way to the next row with its id."""
    is_outdated, own = pl.col("id").is_in(outdated.implode()), pl.col("content_hash")
    return held.with_columns(
        content_hash=pl.when(is_outdated).then(-1 - own).otherwise(own),
        rank=pl.when(~is_outdated).then("rank"),
    )
