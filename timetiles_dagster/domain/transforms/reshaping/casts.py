"""Give a column a type. A cell that does not fit rejects its row, and stays as written."""

from collections.abc import Callable

import polars as pl

from timetiles_dagster.domain.columns.column_type import IN_WORDS, ColumnType
from timetiles_dagster.domain.dates.iso import iso_texts
from timetiles_dagster.domain.files.table import Column, Origin, literal_field
from timetiles_dagster.domain.transforms.reshaping.draft import NOT_A_DATE, Draft, reject_cells
from timetiles_dagster.domain.transforms.reshaping.values import date_reader, number_reader
from timetiles_dagster.domain.transforms.reshaping_options import Cast, ParseDate
from timetiles_dagster.domain.values.markers import ANSWERS, given, read_truth


def cast(transform: Cast, draft: Draft) -> None:
    source = draft.read(transform.column)
    if transform.to == "date":
        _as_date(source, transform.into, None, draft)
        return
    name = transform.into or source.name
    if transform.to == "text":
        target = draft.add(name, Origin.TYPED, over=[source], cast_to=ColumnType.TEXT)
        draft.fill(target, pl.col(source.field), pl.lit(False))
        return
    target = draft.add(name, Origin.TYPED, over=[source])
    read = _literal_reader(transform.to, source, draft)

    def apply(batch: pl.DataFrame) -> pl.DataFrame:
        cells = given(batch[source.field])
        values = read(cells)
        misfits = cells.is_not_null() & values.is_null()
        batch = reject_cells(batch, misfits, source, f"is not {IN_WORDS[ColumnType(transform.to)]}")
        return batch.with_columns(
            values.fill_null(cells).alias(target.field),
            values.is_not_null().alias(literal_field(target.field)),
        )

    draft.operations.append(apply)


def _literal_reader(kind: str, source: Column, draft: Draft) -> Callable[[pl.Series], pl.Series]:
    if kind == "boolean":
        return lambda cells: read_truth(cells, ANSWERS)
    read = number_reader(source, draft)
    if kind == "integer":
        return lambda cells: read(cells).cast(pl.Int64, strict=False).cast(pl.String)
    # Without a fraction, a file of whole amounts would make the column one of integers.
    return lambda cells: read(cells).str.replace(r"^(-?[0-9]+)$", "${1}.0")


def parse_date(transform: ParseDate, draft: Draft) -> None:
    _as_date(draft.read(transform.column), transform.into, transform.format, draft)


def _as_date(source: Column, into: str | None, pattern: str | None, draft: Draft) -> None:
    target = draft.add(into or source.name, over=[source], cast_to=ColumnType.DATE)
    read = date_reader(source, pattern, draft)

    def apply(batch: pl.DataFrame) -> pl.DataFrame:
        cells = batch[source.field]
        dates = read(cells)
        written = cells.zip_with(dates["unreadable"], iso_texts(dates))
        batch = batch.with_columns(written.alias(target.field))
        return reject_cells(batch, dates["unreadable"], source, *NOT_A_DATE)

    draft.operations.append(apply)
