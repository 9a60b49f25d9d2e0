"""Totals among the rows of a dated table. A row in doubt stays data."""

import polars as pl

from timetiles_dagster.domain.files.table import FAULT, ROW
from timetiles_dagster.readers.shape.rows import CELLS, Kind, field
from timetiles_dagster.readers.shape.vocabulary import NUMBER, TOTAL, TOTAL_OF

_FEWEST_TERMS = 2
_ROUNDING = 0.005


def subtotals(rows: pl.DataFrame, columns: dict[int, Kind]) -> pl.Series:
    """The undated rows that say `Subtotal`, or that add up and say `Total Leeds` or nothing."""
    dates, amounts = (
        [field(at) for at in columns if columns[at] is kind and field(at) in rows.columns]
        for kind in (Kind.DATE, Kind.NUMBER)
    )
    if not (dates and amounts):
        return rows[ROW].clear()
    # Text that starts with a digit sorts between these two, which is faster than a pattern.
    if any(((rows[name] >= "0") & (rows[name] < ":")).sum() == rows.height for name in dates):
        return rows[ROW].clear()
    starts_with_digit = pl.col(dates).is_between(pl.lit("0"), pl.lit(":")).fill_null(False)
    undated = rows.filter(~pl.any_horizontal(starts_with_digit), pl.col(FAULT).is_null()).filter(
        ~pl.any_horizontal(pl.col(dates).str.contains(r"\d\d").fill_null(False))
    )
    if undated.is_empty():
        return undated[ROW]
    labels = pl.concat_list(pl.when(~CELLS.str.contains(NUMBER)).then(CELLS)).list.drop_nulls()
    suspects = undated.filter(
        labels.list.len() < 2, pl.any_horizontal(pl.col(amounts).str.contains(NUMBER))
    ).select(ROW, label=labels.list.first().str.strip_chars())
    label = pl.col("label")
    suspects = suspects.filter(label.is_null() | label.str.contains(TOTAL_OF))
    if suspects.is_empty():
        return suspects[ROW]
    judged = suspects.join(_sums(rows, amounts, suspects[ROW]), ROW, maintain_order="left")
    adds_up = pl.when(label.is_null()).then("all").otherwise("any")
    return judged.filter(label.str.contains(TOTAL).fill_null(False) | adds_up)[ROW]


def _sums(rows: pl.DataFrame, amounts: list[str], suspects: pl.Series) -> pl.DataFrame:
    """Whether `any` and `all` of a row's numbers sum up or count its group, or all above."""
    is_suspect = pl.col(ROW).is_in(suspects.implode())
    bare = pl.col(amounts).str.replace_all(r"[\s'’$€£¥]", "").str.replace(",", ".")
    numbers = rows.select(
        ROW,
        bare.cast(pl.Float64, strict=False),
        group=is_suspect.cum_sum().shift(fill_value=0),
        is_suspect=is_suspect,
    )
    each = [_is_sum(pl.col(name)) | _is_sum(pl.col(name)).over("group") for name in amounts]
    verdicts = pl.concat_list(each).list.drop_nulls().list
    return numbers.select(ROW, any=verdicts.any(), all=verdicts.any() & verdicts.all())


def _is_sum(number: pl.Expr) -> pl.Expr:
    """Whether each number sums up or counts those above it. Null where the cell is empty."""
    terms = pl.when(~pl.col("is_suspect")).then(number)
    is_count = terms.cum_count() == number
    fits = is_count | ((terms.fill_null(0).cum_sum() - number).abs() < _ROUNDING)
    is_telling = (terms.cum_count() >= _FEWEST_TERMS) & (number != 0)
    return pl.when(number.is_not_null()).then(fits & is_telling)
