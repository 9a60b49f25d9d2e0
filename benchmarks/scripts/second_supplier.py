"""Write another supplier's file: half of these events under other ids and titles, and as many
of its own. The first rows go into a small file instead."""

import sys

import polars as pl

source, large, small, rows = sys.argv[1:]
events = pl.read_csv(source, infer_schema=False).unique("event_id", maintain_order=True)
is_own = pl.int_range(pl.len()) >= pl.len() // 2
theirs = events.with_columns(
    pl.col("event_id").str.reverse(),
    pl.col("title").str.to_uppercase() + " (live)",
    pl.when(is_own).then(pl.col("occurred_at").shuffle(1)).otherwise("occurred_at"),
)
theirs[: int(rows)].write_csv(small)
theirs[int(rows) :].write_csv(large)
