"""One pass that turns a sheet's cells into good rows and rejected ones, and finds the repeats."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import polars as pl

from timetiles_dagster.domain.arrivals.receipts import INVALID_PAYLOAD
from timetiles_dagster.domain.events.history import FOLDED
from timetiles_dagster.domain.events.identity import POSITION, find_repeats, marked, within
from timetiles_dagster.domain.events.moves import with_stored_ids
from timetiles_dagster.domain.events.rows import prepare
from timetiles_dagster.domain.files.table import ROW, Table
from timetiles_dagster.domain.threads import map_ahead
from timetiles_dagster.domain.values.cells import detached, flags
from timetiles_dagster.stages.results import ReadResult
from timetiles_dagster.stages.scratch_batches import ScratchBatches
from timetiles_dagster.stages.workspace import Workspace

NO_KEYS = FOLDED.to_frame().drop("job_id")
NO_REPEATS = pl.DataFrame(
    schema={POSITION: pl.UInt32, ROW: pl.Int64, "kept_row": pl.Int64, "ordinal": pl.UInt32}
)


@dataclass(frozen=True)
class PreparedRows:
    """A sheet's good and rejected rows, in scratch space for as long as the run lasts."""

    good: ScratchBatches
    """They lack `data`, which `with_data` puts together."""
    rejected: ScratchBatches
    repeats: pl.DataFrame
    keeps_repeats: bool

    @property
    def duplicates(self) -> pl.DataFrame:
        return NO_REPEATS if self.keeps_repeats else self.repeats

    def kept(
        self, columns: list[str] | None = None, *, quietly: bool = False
    ) -> Iterator[pl.DataFrame]:
        """The rows that stand for an event."""
        needed = columns and list({POSITION, *columns})
        return map(self._kept_of, self.good.frames(needed, quietly=quietly))

    def marked(self, marks: pl.DataFrame) -> Iterator[pl.DataFrame]:
        """The rows at the POSITIONs of `marks`, beside its other columns. It reports nothing."""
        frames = self.good.frames(quietly=True)
        numbered = map(self._kept_of, frames) if self.keeps_repeats else frames
        return (marked(frame, marks) for frame in numbered)

    def _kept_of(self, frame: pl.DataFrame) -> pl.DataFrame:
        repeats = within(self.repeats, frame[POSITION])
        if repeats.is_empty() or (self.keeps_repeats and "id" not in frame.columns):
            return frame
        at = repeats[POSITION] - frame[POSITION][0]
        if not self.keeps_repeats:
            return frame.filter(flags(frame.height, True).scatter(at, False))
        numbered = frame["id"].gather(at) + "-" + repeats["ordinal"].cast(pl.String)
        return frame.with_columns(frame["id"].clone().scatter(at, numbered))

    def row_keys(self) -> Iterator[pl.DataFrame]:
        """The keys of the kept rows. There is always a frame, if only an empty one."""
        yield NO_KEYS
        for frame in self.kept(NO_KEYS.columns, quietly=True):
            yield detached(frame.select(NO_KEYS.columns))

    def discard(self) -> None:
        for scratch in (self.good, self.rejected):
            scratch.discard()


def prepare_rows(
    table: Table,
    read: ReadResult,
    workspace: Workspace,
    moves: pl.DataFrame,
    *,
    keeps_repeats: bool,
) -> PreparedRows:
    quiet = replace(workspace, on_progress=lambda _rows: None)
    good, rejected = ScratchBatches(workspace), ScratchBatches(quiet)
    work = partial(prepare, reading=read.reading, identity=read.identity)
    for rows in map_ahead(work, table.batches()):
        reason = pl.col("reject_reason")
        if table.layout.of_deliveries:
            reason = reason.replace("malformed_row", INVALID_PAYLOAD)
        good.add(with_stored_ids(rows.good, moves).with_row_index(POSITION, good.height))
        rejected.add(with_stored_ids(rows.rejected, moves).with_columns(reason))
    last_wins = bool(read.identity.id_columns)
    keys = partial(good.frames, [POSITION, ROW, "id", "rank"], quietly=True)
    repeats = find_repeats(keys, last_wins=last_wins) if good.height else NO_REPEATS
    return PreparedRows(good, rejected, repeats, keeps_repeats)
