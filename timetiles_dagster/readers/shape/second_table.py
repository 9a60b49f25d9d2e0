"""Tables below the first: with its columns they go on, and with others they are kept apart."""

import re
import sys
from dataclasses import dataclass

import polars as pl

from timetiles_dagster.domain.files.table import FAULT, ROW
from timetiles_dagster.readers.shape.header import Header, find_header
from timetiles_dagster.readers.shape.interruptions import header_repeats
from timetiles_dagster.readers.shape.notes import RowTally
from timetiles_dagster.readers.shape.rows import (
    CELLS,
    Kind,
    Row,
    field,
    grid_of,
    rows_of,
    value_columns,
)
from timetiles_dagster.readers.shape.vocabulary import heads_dates

_JUDGED_ROWS = 10
_JUDGED_SUSPECTS = 100
_TITLE_ROWS = 3
_FAULT = (
    "The row belongs to a second table, whose column names are in row {}. "
    "Move that table to a sheet or file of its own."
)


@dataclass
class _Table:
    top: int
    """The row of its title, or of its names."""
    names_row: int
    moves: dict[int, int] | None
    """Where it has each of the first table's columns. None if it has other columns."""
    end: int | None = None
    """The row at which the next table starts."""


class TablesBelow:
    def __init__(self, header: Header) -> None:
        self._header = header
        self._columns = value_columns(_first_rows(header.sample))
        self.tables: list[_Table] = []
        self._last_found = 0
        self.moved = RowTally()

    def search(self, rows: pl.DataFrame, repeats: list[int]) -> None:
        """Find the tables in `rows`. In the rows `repeats`, the first table's header came again."""
        judged = (self._table_at(rows, at, repeats) for at in self._suspects(rows))
        found = list(filter(None, judged))
        starts = sorted([*repeats, *(table.top for table in found)])
        self.tables += found
        self._last_found = max([self._last_found, *(table.names_row for table in found)])
        self.moved.add([table.names_row for table in found if table.moves is not None])
        for table in self.tables:
            table.end = table.end or next((at for at in starts if at > table.names_row), None)

    def sorted_out(self, rows: pl.DataFrame) -> pl.DataFrame:
        """`rows`, with each cell in the first table's column, or with a fault."""
        if rows.is_empty():
            return rows
        self.tables = [each for each in self.tables if not each.end or each.end > rows[ROW][0]]
        for table in self.tables:
            within = (pl.col(ROW) >= table.top) & (pl.col(ROW) < (table.end or pl.col(ROW) + 1))
            if table.moves is None:
                changes = {FAULT: pl.lit(_FAULT.format(table.names_row))}
            else:
                changes = {field(to): pl.col(field(at)) for to, at in table.moves.items()}
                rows = rows.filter(~pl.col(ROW).is_between(table.top, table.names_row))
            rows = rows.with_columns(
                pl.when(within).then(cell).otherwise(name).alias(name)
                for name, cell in changes.items()
            )
        return rows

    def _suspects(self, rows: pl.DataFrame) -> list[int]:
        """Where rows of words alone follow a gap or a title, or have a word for their date."""
        if not self._columns:
            return []
        anchor = field(min(self._columns, key=lambda at: self._columns[at] is not Kind.DATE))
        if anchor not in rows.columns:
            return []
        # Text that starts with a digit sorts between these two, which is faster than a pattern.
        lacks_value = ~((rows[anchor] >= "0") & (rows[anchor] < ":")).fill_null(False)
        if not lacks_value.any():
            return []
        lacks_value &= ~rows[anchor].str.contains(r"\d\d").fill_null(False)
        filled = pl.sum_horizontal(CELLS.is_not_null())
        follows_break = (pl.col(ROW).diff() > 1) | (filled.shift() == 1)
        has_number = pl.any_horizontal(CELLS.str.contains(r"^[\W\d]*\d[\W\d]*$").fill_null(False))
        positions = (lacks_value & (rows[ROW] > self._last_found)).arg_true()
        breaks = rows.select(follows_break).to_series().gather(positions)
        is_new_word = pl.col(anchor).is_not_null() & pl.col(anchor).is_first_distinct()
        is_suspect = (filled > 1) & ~has_number & (pl.lit(breaks) | is_new_word)
        found = positions.filter(rows[positions].select(is_suspect).to_series())
        return found.head(_JUDGED_SUSPECTS).to_list()

    def _table_at(self, rows: pl.DataFrame, at: int, repeats: list[int]) -> _Table | None:
        row, *below = rows_of(rows.slice(at, _JUDGED_ROWS))
        if end := min((number for number in repeats if number > row.number), default=None):
            below = [other for other in below if other.number < end]
        above = rows_of(rows[max(0, at - _TITLE_ROWS - 1) : at])
        if not (above and below and row.cells):
            return None
        top = row
        while len(above) > 1 and len(above[-1].cells) == 1 and not above[-1].has_values:
            top = above.pop()
        if moves := _moves(self._header.names, row.cells):
            return _Table(top.number, row.number, moves)
        # Some exports leave an empty line after every row.
        step = min(rows[ROW].diff().drop_nulls().head(_JUDGED_ROWS), default=1)
        signs = (top is not row) + (top.number - above[-1].number > step)
        is_table = self._starts_table(row, _first_rows(below), signs)
        return _Table(top.number, row.number, None) if is_table else None

    def _starts_table(self, row: Row, below: list[Row], signs: int) -> bool:
        """Whether `row` names a new table. `signs` counts a title and an empty row above it."""
        names, is_apart = row.cells, signs > 0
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
        names_dates = any(columns[at] is Kind.DATE and heads_dates(names[at]) for at in named)
        has_moved = _dates(columns) != _dates(self._columns)
        has_other_width = max(names) != max(self._header.names, default=max(names)) and all(
            max(other.cells, default=0) == max(names) for other in below
        )
        is_other = has_moved or has_other_width or len(named) > 2 or signs > 1
        return names_dates or (is_apart and is_other)


def dated_tables_below(head: list[Row], header: Header) -> list[tuple[int, range]]:
    """For each dated table with other columns: the row of its names, and all its rows."""
    rows = [row for row in head if row.number >= header.first_data_row]
    if not header.row or all(row.has_values for row in rows):
        return []
    grid, below = grid_of(rows), TablesBelow(header)
    repeats = header_repeats(grid, header).to_list()
    below.search(grid.filter(~pl.col(ROW).is_in(repeats)), repeats)
    found: list[tuple[int, range]] = []
    names: dict[int, str] = {}
    titles = {row.number for row in rows if len(row.cells) == 1 and not row.has_values}
    for table in below.tables:
        end = table.end or sys.maxsize
        # Where the first table goes on, the title above its names is its own.
        while end - 1 in titles and table.end in repeats:
            end -= 1
        own = range(table.top, end)
        second = find_header([row for row in rows if row.number in own], table.names_row)
        if found and found[-1][1].stop == own.start and second.names == names:
            found[-1] = found[-1][0], range(found[-1][1].start, own.stop)
        elif table.moves is None and _dates(value_columns(second.sample)):
            found.append((table.names_row, own))
            names = second.names
    return found


def _moves(first: dict[int, str], second: dict[int, str]) -> dict[int, int] | None:
    """Where the second has each column of the first, or None unless their names are the same."""
    places = {re.sub(r"\s+", " ", name.casefold()): at for at, name in second.items()}
    wanted = {re.sub(r"\s+", " ", name.casefold()): at for at, name in first.items()}
    if places.keys() != wanted.keys() or not len(places) == len(first) == len(second):
        return None
    moves = {at: places[name] for name, at in wanted.items()}
    return moves | dict(zip(second.keys() - first, first.keys() - second, strict=True))


def _first_rows(rows: list[Row]) -> list[Row]:
    """The rows up to where values give way to words, which may be the next table's names."""
    start = next((at for at, row in enumerate(rows) if row.has_values), len(rows))
    return rows[: next((at for at in range(start, len(rows)) if not rows[at].has_values), None)]


def _dates(columns: dict[int, Kind]) -> set[int]:
    return {at for at, kind in columns.items() if kind is Kind.DATE}
