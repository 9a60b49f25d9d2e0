"""One column of a batch, read as its type."""

from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.columns.column_type import NUMERIC, ColumnType
from timetiles_dagster.domain.dates import DateFormat, parse_dates
from timetiles_dagster.domain.dates.iso import iso_texts
from timetiles_dagster.domain.dates.parse import parse_plain_dates
from timetiles_dagster.domain.files.reading_options import DecimalMark
from timetiles_dagster.domain.files.table import literal_field
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.values.cells import blank, flags, json_text, patch, run_together
from timetiles_dagster.domain.values.markers import ANSWERS, TRUTH, read_truth, without_missing
from timetiles_dagster.domain.values.nested import canonical_nested
from timetiles_dagster.domain.values.numbers import are_plain, exact, read_numbers
from timetiles_dagster.domain.values.plain_text import plain_text

_AS_ISO_TEXT = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}(?:T(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]Z?)?$"
_ANY_DAY = "2000-01-01"


class ColumnReading(Model):
    name: str
    field: str
    type: ColumnType
    set_by_user: bool
    """Then 007 can be a number, and "yes" a truth value."""
    decimal_mark: DecimalMark
    dates: DateFormat | None
    years: str | None
    """The field that settles the century of two-digit years."""
    has_numbers: bool
    has_truths: bool
    has_times: bool
    has_missing: bool
    """Whether it has markers such as NA, and they stand for a missing value."""
    has_nested: bool = False
    all_numbers: bool = False
    """Whether the format says so. Then even thirty digits are no code."""

    @property
    def fields(self) -> list[str]:
        """The fields that it is read from."""
        return [self.field, self.years] if self.years else [self.field]


class ReadColumn(NamedTuple):
    cells: pl.Series
    """Without outer spaces and missing markers."""
    values: pl.Series
    canonical: pl.Series
    json: pl.Series | None = None
    """Each cell as JSON, unless it is a string."""
    misfits: pl.Series | None = None
    dates: pl.DataFrame | None = None
    is_plain: bool = False
    """Whether every cell is known to be written as SQL reads it."""


def read_column(batch: pl.DataFrame, column: ColumnReading) -> ReadColumn:
    read, written = _read_as_type(batch, column), batch[column.field]
    is_literal = batch.get_column(literal_field(column.field), default=None)
    keeps_kinds = not column.set_by_user or column.type in (ColumnType.MIXED, ColumnType.JSON)
    if is_literal is not None and keeps_kinds:
        literals = written.zip_with(is_literal, blank(len(written)))
        if read.json is not None or not literals.count():
            return read
    elif column.type is ColumnType.MIXED:
        literals = read_numbers(read.cells, column.decimal_mark)
    else:
        return read
    is_string = literals.is_null() & read.cells.is_not_null()
    return read._replace(json=patch(literals, is_string, written, _as_json_strings))


def _as_json_strings(cells: pl.Series) -> pl.Series:
    return pl.select(json_text(pl.lit(cells))).to_series()


def _read_as_type(batch: pl.DataFrame, column: ColumnReading) -> ReadColumn:
    cells = batch[column.field]
    return _plain_numbers(cells, column) or _plain_dates(cells, column) or _read_any(batch, column)


def _plain_numbers(cells: pl.Series, column: ColumnReading) -> ReadColumn | None:
    """A short cut for numbers that are all written as programs write them."""
    if column.type not in NUMERIC:
        return None
    return _as_numbers(cells, cells, column) if are_plain(cells, column.decimal_mark) else None


def _plain_dates(cells: pl.Series, column: ColumnReading) -> ReadColumn | None:
    """A short cut for dates that are all in one plain ISO shape."""
    if column.type is not ColumnType.DATE or column.dates is None:
        return None
    if (dates := parse_plain_dates(cells, column.dates)) is None:
        return None
    is_spaced = " " in str(cells.first(ignore_nulls=True))
    canonical = cells.str.replace(" ", "T", literal=True) if is_spaced else cells
    return ReadColumn(cells, dates["at"], canonical, None, dates["unreadable"], dates, True)


def _read_any(batch: pl.DataFrame, column: ColumnReading) -> ReadColumn:
    cells = batch[column.field].str.strip_chars()
    if column.has_missing:
        cells = without_missing(cells)
    if column.type is ColumnType.BOOLEAN:
        truths = read_truth(cells, ANSWERS if column.set_by_user else TRUTH)
        return ReadColumn(cells, truths == "true", truths, truths, _lost(cells, truths))
    if column.type in NUMERIC:
        codes = column.set_by_user or column.all_numbers
        return _as_numbers(cells, read_numbers(cells, column.decimal_mark, codes=codes), column)

    dates = None
    if column.dates is not None:
        years = batch[column.years] if column.years else None
        dates = parse_dates(cells, column.dates, years=years)
    canonical = _canonical_text(cells, column, dates)
    if column.type is not ColumnType.DATE or dates is None or column.dates is None:
        return ReadColumn(cells, batch[column.field], canonical, dates=dates)
    misfits = dates["unreadable"]
    if column.dates.order is None and column.dates.pattern is None:
        # 03/04/2024 is a date, even where nothing says which.
        either = column.dates.model_copy(update={"order": "dmy"})
        misfits = patch(misfits, misfits, cells, lambda s: parse_dates(s, either)["unreadable"])
    return ReadColumn(cells, dates["at"], canonical, misfits=misfits, dates=dates)


def _as_numbers(cells: pl.Series, numbers: pl.Series, column: ColumnReading) -> ReadColumn:
    canonical = exact(numbers)
    if column.type is ColumnType.INTEGER:
        values, numbers = canonical.cast(pl.Int64, strict=False), canonical
    else:
        values = numbers.cast(pl.Float64)
    misfits = _lost(cells, values)
    return ReadColumn(cells, values, _or_else(canonical, cells), numbers, misfits)


def _lost(cells: pl.Series, values: pl.Series) -> pl.Series:
    if values.null_count() == cells.null_count():
        return flags(len(cells))
    return cells.is_not_null() & values.is_null()


def _or_else(cells: pl.Series, others: pl.Series) -> pl.Series:
    return cells.fill_null(others) if cells.has_nulls() else cells


def _canonical_text(
    cells: pl.Series, column: ColumnReading, dates: pl.DataFrame | None
) -> pl.Series:
    """Each cell as it would be in a column of its own kind."""
    everything = run_together(cells)
    text = cells = cells if everything.isascii() else plain_text(cells)
    if b"\r" in everything:
        text = patch(cells, cells.str.contains("\r", literal=True), cells, _with_plain_line_ends)
    if column.has_nested:
        text = canonical_nested(text)
    if column.has_truths:
        text = read_truth(cells, TRUTH).fill_null(text)
    if column.has_times:
        text = patch(text, cells.str.contains(r"^[0-9]{1,2}:[0-9]{2}"), text, _as_iso_times)
    if column.has_numbers:
        text = exact(read_numbers(cells, column.decimal_mark)).fill_null(text)
    if dates is not None and column.dates is not None:
        respelled = dates["at"].is_not_null() & ~dates["is_range"]
        if column.dates.pattern is None:
            respelled &= ~cells.str.contains(_AS_ISO_TEXT)
        if respelled.any():
            text = text.clone().scatter(respelled.arg_true(), iso_texts(dates.filter(respelled)))
    return text


def _with_plain_line_ends(cells: pl.Series) -> pl.Series:
    return cells.str.replace_all(r"\r\n?", "\n")


def _as_iso_times(cells: pl.Series) -> pl.Series:
    """Times as 14:30:00, which a workbook gives where its CSV export has 14:30 or 2:30 PM."""
    times = iso_texts(parse_dates(f"{_ANY_DAY} " + cells, DateFormat()))
    same_day = times.str.starts_with(_ANY_DAY)
    return times.str.slice(len(_ANY_DAY) + 1).zip_with(same_day, blank(len(cells))).fill_null(cells)


def as_spelt(batch: pl.DataFrame, column: ColumnReading) -> pl.Series:
    """As `canonical`, but text that reads as a number, a date or a time keeps its spelling."""
    plain = {"has_numbers": False, "has_times": False, "dates": None}
    read = read_column(batch, column.model_copy(update=plain))
    if read.json is None:
        return read.canonical
    is_string = read.json.str.starts_with('"')
    return read.canonical.zip_with(is_string, read_column(batch, column).canonical)
