"""A sheet's rows to write, as batches in order of id. Each is made while the last is written."""

from collections.abc import Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile

import polars as pl

from timetiles_dagster.domain.events.identity import POSITION
from timetiles_dagster.domain.threads import map_ahead, read_ahead
from timetiles_dagster.stages.events.members import Member
from timetiles_dagster.stages.scratch_batches import rebatch
from timetiles_dagster.store.sorted_runs import SortedRuns, sorted_by

SORTED_FROM_ROWS = 2_000_000
"""In the file's order, each batch changes most pages of the key's index. From here on, that costs
more than sorting them all."""
ROWS_PER_RUN = 25_000
ROWS_PER_SORTED_BATCH = 40_000


def batches_to_write(member: Member, writes: pl.DataFrame, size: int) -> Iterator[pl.DataFrame]:
    """Each event has the other columns of its `writes` beside it."""
    workspace, marks = member.sheet.source.workspace, writes.drop("job_id").rechunk()
    events = member.marked_events(sorted_by(POSITION, marks))
    with ExitStack() as stack:
        if writes.height > SORTED_FROM_ROWS:
            file = stack.enter_context(TemporaryFile(dir=workspace.folder))
            runs, done = SortedRuns(file, "id", ROWS_PER_RUN), 0
            for packed in map_ahead(runs.pack, rebatch(events, ROWS_PER_RUN), threads=1):
                runs.add(packed)
                workspace.on_progress(done := done + sum(height for _, height, _ in packed))
            # Merging takes memory, and rows in order lose nothing by smaller transactions.
            events, size = runs.batches(), min(size, ROWS_PER_SORTED_BATCH)
        done = 0
        for batch in read_ahead(sorted_by("id", each) for each in rebatch(events, size)):
            yield batch
            workspace.on_progress(done := done + batch.height)
