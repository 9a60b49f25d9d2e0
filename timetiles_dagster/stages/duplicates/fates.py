"""Count what became of a sheet's rows, with examples for people."""

import polars as pl

from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.stages.duplicates.prepared import PreparedRows
from timetiles_dagster.stages.read.cells import Cells
from timetiles_dagster.stages.results import (
    DuplicatesResult,
    ReadResult,
    RejectedGroup,
    RejectedRow,
)

EXAMPLES = 3
LISTED_PER_REASON = 50
LONGEST_LISTED = 1000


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
        rejected_rows=_listed(rows.rejected.scan(), parsed) if rows.rejected.height else [],
        first_rejections=examples,
        first_repeat=first_repeat,
        of_deliveries=parsed.layout.of_deliveries,
        rejected_ids=ids,
        nameless=nameless,
    )


def _listed(rejected: pl.LazyFrame, parsed: Cells) -> list[RejectedRow]:
    by_reason = rejected.select("reject_reason", ROW, "reject_message").group_by("reject_reason")
    first = by_reason.head(LISTED_PER_REASON).select(ROW, "reject_message").sort(pl.all()).collect()
    values = parsed.values_of(first[ROW].to_list())
    return [RejectedRow(row, message, _in_words(values[row])) for row, message in first.rows()]


def _in_words(values: dict[str, str | None]) -> str:
    text = " · ".join(f"{name}: {value}" for name, value in values.items() if value)
    return text if len(text) <= LONGEST_LISTED else f"{text[:LONGEST_LISTED]}…"
