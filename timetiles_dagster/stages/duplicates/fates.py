"""Count what became of a sheet's rows, with examples for people."""

import polars as pl

from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.stages.duplicates.prepared import PreparedRows
from timetiles_dagster.stages.read.cells import Cells
from timetiles_dagster.stages.results import DuplicatesResult, ReadResult, RejectedGroup

EXAMPLES = 3


def count_fates(
    rows: PreparedRows, read: ReadResult, parsed: Cells, *, is_snapshot: bool
) -> DuplicatesResult:
    groups, examples, first_repeat, ids, nameless = [], [], None, [], []
    if rows.rejected.height:
        example = pl.format("Row {}: {}", ROW, "reject_message").alias("example")
        rejected = rows.rejected.scan().with_columns(example)
        grouped = rejected.group_by("reject_reason", "reject_column")
        counted = grouped.agg(pl.len(), pl.col("example").first())
        groups = counted.sort("len", "example", descending=[True, False]).collect().rows()
        examples = rejected.head(EXAMPLES).collect()["example"].to_list()
        if is_snapshot:
            bad = rejected.select("id", "row_hash").unique(maintain_order=True).collect()
            ids = bad["id"].drop_nulls().to_list()
            nameless = bad.filter(pl.col("id").is_null())["row_hash"].to_list()
    if rows.duplicates.height and not read.identity.id_columns:
        row, kept = rows.duplicates.select(ROW, "kept_row").row(0)
        first_repeat = f"row {row} repeats row {kept} ({parsed.excerpt(row)})"
    return DuplicatesResult(
        counts=RowCounts(
            read=read.rows,
            filtered=read.filtered,
            duplicate=rows.duplicates.height,
            rejected=rows.rejected.height,
        ),
        kept=rows.good.height - rows.duplicates.height,
        rejected_groups=[RejectedGroup(*group) for group in groups],
        first_rejections=examples,
        first_repeat=first_repeat,
        of_deliveries=parsed.layout.of_deliveries,
        rejected_ids=ids,
        nameless=nameless,
    )
