"""Noticing where another table starts below the first, so that its rows do not pass as events."""

import re

import polars as pl

from timetiles_dagster.domain.files.table import FAULT, ROW
from timetiles_dagster.readers.shape.header import Header
from timetiles_dagster.readers.shape.rows import CELLS, Kind, Row, field, rows_of, value_columns
from timetiles_dagster.readers.shape.vocabulary import DATE_NAME, NO_DATE

_JUDGED_ROWS = 10
_JUDGED_SUSPECTS = 100
_TITLE_ROWS = 3
_FAULT = (
    "The row belongs to a second table, whose column names are in row {}. "
    "Move that table to a sheet or file of its own."
)


class SecondTable:
    def __init__(self, header: Header) -> None:
        self._header = header
        self._columns = value_columns(_first_rows(header.sample))
        self._start: int | None = None
        self._names_row = 0

    def marked(self, rows: pl.DataFrame) -> pl.DataFrame:
        """`rows`, with a fault on each from the second table's title on."""
        if self._start is None and self._columns:
            self._search(rows)
        if self._start is None:
            return rows
        fault = pl.when(pl.col(ROW) >= self._start).then(pl.lit(_FAULT.format(self._names_row)))
        return rows.with_columns(fault.otherwise(FAULT).alias(FAULT))

    def _search(self, rows: pl.DataFrame) -> None:
        for at in self._suspects(rows):
            row, *below = rows_of(rows.slice(at, _JUDGED_ROWS))
            above = rows_of(rows[max(0, at - _TITLE_ROWS - 1) : at])
            top = row
            while len(above) > 1 and len(above[-1].cells) == 1 and not above[-1].has_values:
                top = above.pop()
            # Some exports leave an empty line after every row.
            step = min(rows[ROW].diff().drop_nulls().head(_JUDGED_ROWS), default=1)
            is_apart = top is not row or (bool(above) and row.number - above[-1].number > step)
            if above and below and self._starts_table(row, _first_rows(below), is_apart):
                self._start, self._names_row = top.number, row.number
                return

    def _suspects(self, rows: pl.DataFrame) -> list[int]:
        """The positions of rows of words alone, below a gap or a title, or with a date's name."""
        anchor = field(min(self._columns, key=lambda at: self._columns[at] is not Kind.DATE))
        if anchor not in rows.columns:
            return []
        # Text that starts with a digit sorts between these two, which is faster than a pattern.
        lacks_value = ~((rows[anchor] >= "0") & (rows[anchor] < ":")).fill_null(False)
        if not lacks_value.any():
            return []
        filled = pl.sum_horizontal(CELLS.is_not_null())
        follows_break = (pl.col(ROW).diff() > 1) | (filled.shift() == 1)
        has_number = pl.any_horizontal(CELLS.str.contains(r"^[\W\d]*\d[\W\d]*$").fill_null(False))
        names_date = pl.any_horizontal(CELLS.str.contains(DATE_NAME).fill_null(False))
        positions = lacks_value.arg_true()
        breaks = rows.select(follows_break).to_series().gather(positions)
        is_suspect = (filled > 1) & ~has_number & (pl.lit(breaks) | names_date)
        found = positions.filter(rows[positions].select(is_suspect).to_series())
        return found.head(_JUDGED_SUSPECTS).to_list()

    def _starts_table(self, row: Row, below: list[Row], is_apart: bool) -> bool:
        names = row.cells
        if row.has_values or len(row.kinds) < len(names) or not below:
            return False
        columns = value_columns(below)
        named = row.contrast(columns)
        if not columns:
            is_even = all(other.cells.keys() == names.keys() for other in below)
            is_other = len(names) != len(self._header.names) or len(row.contrast(self._columns)) > 1
            return is_apart and is_even and is_other and bool(row.contrast(self._columns))
        if len(named) < len(columns):
            return False
        names_dates = any(columns[at] is Kind.DATE and _is_date_name(names[at]) for at in named)
        has_moved = _dates(columns) != _dates(self._columns)
        has_other_width = max(names) != max(self._header.names, default=max(names)) and all(
            max(other.cells) == max(names) for other in below
        )
        names_numbers = len(named) > 2
        return names_dates or (is_apart and (has_moved or has_other_width or names_numbers))


def _first_rows(rows: list[Row]) -> list[Row]:
    """Up to where values give way to words, which may be the names of the next table."""
    start = next((at for at, row in enumerate(rows) if row.has_values), len(rows))
    return rows[: next((at for at in range(start, len(rows)) if not rows[at].has_values), None)]


def _dates(columns: dict[int, Kind]) -> set[int]:
    return {at for at, kind in columns.items() if kind is Kind.DATE}


def _is_date_name(cell: str) -> bool:
    return bool(re.search(DATE_NAME, cell)) and not re.search(NO_DATE, cell)
