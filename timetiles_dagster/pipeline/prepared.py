"""One pass that turns a sheet's cells into good rows and rejected ones."""

from dataclasses import replace
from functools import partial

import polars as pl

from timetiles_dagster.domain.identity import POSITION
from timetiles_dagster.domain.reading import Reading
from timetiles_dagster.domain.receipts import INVALID_PAYLOAD
from timetiles_dagster.domain.rows import Identity, prepare
from timetiles_dagster.domain.table import ROW, Table
from timetiles_dagster.domain.threads import map_ahead
from timetiles_dagster.pipeline.spool import Bench, Spool

EXAMPLES = 3


class Prepared:
    def __init__(self, table: Table, reading: Reading, identity: Identity, bench: Bench) -> None:
        quiet = replace(bench, on_progress=lambda _rows: None)
        self.good, self.values, self.rejected = Spool(bench), Spool(bench), Spool(quiet)
        self.digest = 0
        self.rejected_examples: list[str] = []
        work = partial(prepare, reading=reading, identity=identity)
        for good, values, rejected in map_ahead(work, table.batches()):
            if table.layout.of_deliveries:
                reasons = pl.col("reject_reason").replace("malformed_row", INVALID_PAYLOAD)
                rejected = rejected.with_columns(reasons)
            outcome = pl.struct(pl.exclude(ROW)).hash().reinterpret(signed=True)
            good = good.with_columns(outcome_hash=outcome).with_row_index(
                POSITION, self.good.height
            )
            self.good.add(good)
            self.values.add(values)
            self.rejected.add(rejected)
            self.digest += row_digest(good.select(ROW, "outcome_hash")) + row_digest(rejected)
            first = rejected.head(EXAMPLES - len(self.rejected_examples))
            for row, message in first.select(ROW, "reject_message").iter_rows():
                self.rejected_examples.append(f"Row {row}: {message}")

    def discard(self) -> None:
        for spool in (self.good, self.values, self.rejected):
            spool.discard()


def row_digest(frame: pl.DataFrame) -> int:
    """The same however the rows are split into batches.

    Another release of polars may hash otherwise. That costs one needless rework, and no more.
    """
    return int(frame.select(pl.struct(pl.all()).hash().cast(pl.Int128).sum()).item())
