"""The few rows at either end of a table, looked at one by one."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property, lru_cache

import polars as pl

from timetiles_dagster.domain.files.table import FAULT, ROW
from timetiles_dagster.readers.shape.date_shapes import DATE
from timetiles_dagster.readers.shape.vocabulary import MISSING, NUMBER

HEAD_ROWS = 1000
"""How far down the header is looked for."""

CELLS = pl.exclude(ROW, FAULT)

_LONGEST_VALUE = 64


class Kind(StrEnum):
    """What a cell looks like. It only tells names from data; a column's type is decided later."""

    DATE = auto()
    NUMBER = auto()
    TEXT = auto()


_SPELLINGS = {re.compile(DATE): Kind.DATE, re.compile(NUMBER): Kind.NUMBER}
_MISSING = re.compile(MISSING)
_DIGIT = re.compile(r"\d")
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u061c"))


def field(position: int) -> str:
    return f"c{position}"


def kind_of(cell: str) -> Kind:
    may_be_value = len(cell) <= _LONGEST_VALUE and _DIGIT.search(cell)
    return _kind_by_spelling(cell) if may_be_value else Kind.TEXT


# The same cells are judged for each separator, and again when the listed sheet is read.
@lru_cache(maxsize=1 << 14)
def _kind_by_spelling(cell: str) -> Kind:
    cell = unicodedata.normalize("NFKC", cell).translate(_DIRECTION_MARKS)
    return next((kind for spelling, kind in _SPELLINGS.items() if spelling.match(cell)), Kind.TEXT)


@dataclass(frozen=True)
class Row:
    number: int
    cells: dict[int, str]
    """The filled cells by position, without outer spaces."""
    length: int
    """Empty cells included."""

    @classmethod
    def of(cls, number: int, cells: Sequence[str | None]) -> "Row":
        filled = {at: text for at, cell in enumerate(cells) if cell and (text := cell.strip())}
        return cls(number, filled, len(cells))

    @property
    def first(self) -> str:
        return next(iter(self.cells.values()))

    @cached_property
    def kinds(self) -> dict[int, Kind]:
        return {at: kind_of(cell) for at, cell in self.cells.items() if not _MISSING.match(cell)}

    @cached_property
    def has_values(self) -> bool:
        given = (cell for cell in self.cells.values() if not _MISSING.match(cell))
        return any(kind_of(cell) is not Kind.TEXT for cell in given)

    def agreement(self, columns: dict[int, Kind]) -> list[Kind]:
        """The kind of each cell that is what its column mostly holds."""
        return [kind for at, kind in self.kinds.items() if columns.get(at) is kind]

    def contrast(self, columns: dict[int, Kind]) -> list[int]:
        """The position of each cell that is not what its column mostly holds."""
        return [at for at, kind in self.kinds.items() if columns.get(at, kind) is not kind]


def rows_of(grid: pl.DataFrame) -> list[Row]:
    return [Row.of(number, cells) for number, *cells in grid.select(ROW, CELLS).iter_rows()]


def grid_of(rows: list[Row]) -> pl.DataFrame:
    width = max(max(row.cells) for row in rows) + 1
    return pl.DataFrame(
        [(row.number, None, *map(row.cells.get, range(width))) for row in rows],
        {ROW: pl.Int64, FAULT: pl.String} | {field(at): pl.String for at in range(width)},
        orient="row",
    )


def value_columns(rows: Iterable[Row]) -> dict[int, Kind]:
    """The columns in which at least half of the filled cells are dates, or numbers."""
    counts: dict[int, Counter[Kind]] = defaultdict(Counter)
    for row in rows:
        for at, kind in row.kinds.items():
            counts[at][kind] += 1
    return {
        at: kind
        for at, count in counts.items()
        for kind in (Kind.NUMBER, Kind.DATE)
        if 2 * count[kind] >= count.total()
    }
