"""Hold a sheet's rows against the events that its dataset has."""

from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.history import writes
from timetiles_dagster.domain.identity import POSITION
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.pipeline.sheet import Sheet
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.jobs import Job

MATCHES = pl.Schema({POSITION: pl.UInt32, "changes": pl.Boolean})


class Matches(NamedTuple):
    rows: pl.DataFrame
    """Each row whose id the dataset holds, and whether it `changes` that event."""
    sheet: Sheet
    revision: int


def match_dataset(
    project: Project, job: Job, sheet: Sheet, earlier: Matches | None = None
) -> Matches:
    """`earlier` is good for as long as nobody has written to the dataset."""
    revision = project.datasets.get(job.owner).revision
    if earlier and earlier.sheet is sheet and earlier.revision == revision:
        return earlier
    events = Events(project.db, job.owner)
    found = [MATCHES.to_frame()]
    for ledger in () if events.is_empty() else sheet.ledgers(job.id):
        stored = events.look_up(ledger["id"])
        held = ledger.join(stored, on="id", how="semi")
        both = pl.concat([stored.with_columns(pl.lit(None, pl.UInt32).alias(POSITION)), held])
        changing = writes(both, sheet.settings.on_existing)[POSITION].drop_nulls()
        found.append(held.select(POSITION, changes=pl.col(POSITION).is_in(changing.implode())))
    return Matches(pl.concat(found).sort(POSITION), sheet, revision)
