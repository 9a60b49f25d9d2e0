"""One of several tables on a sheet, as a sheet of its own."""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import polars as pl

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.table import FAULT, ROW
from timetiles_dagster.domain.question import Question
from timetiles_dagster.readers.shape.beside import (
    beside_question,
    legend_beside,
    rows_within,
    side_by_side,
)
from timetiles_dagster.readers.shape.header import Header, find_header
from timetiles_dagster.readers.shape.rows import CELLS, Row, field
from timetiles_dagster.readers.shape.second_table import dated_tables_below

_NAME = re.compile(r"table (\d+)|(.*) \(table (\d+)\)", re.DOTALL)


@dataclass(frozen=True)
class Part:
    header: Header
    columns: range | None = None
    """Its own, if tables stand beside it."""
    other_rows: tuple[range, ...] = ()
    """Those of the tables above and below it."""
    is_alone: bool = True
    question: Question | None = None

    def cut(self, grids: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        """The grids without the cells of the other tables."""
        for grid in grids:
            for rows in self.other_rows:
                grid = grid.filter(~pl.col(ROW).is_between(rows.start, rows.stop, "left"))
            if self.columns:
                others = (field(at) for at in range(grid.width - 2) if at not in self.columns)
                grid = grid.with_columns(pl.lit(None, pl.String).alias(name) for name in others)
                is_filled = pl.any_horizontal(CELLS.str.strip_chars_start() != "")
                grid = grid.filter(is_filled | pl.col(FAULT).is_not_null())
            yield grid


def part_names(sheet: str | None, head: list[Row], header: Header) -> list[str | None]:
    """A name for each table on the sheet. The first keeps the sheet's own."""
    more = (f"table {at + 1}" for at in range(1, len(_parts(head, header))))
    return [sheet, *(f"{sheet} ({name})" if sheet else name for name in more)]


def locate_part(name: str | None) -> tuple[str | None, int]:
    """The sheet and the position that one of `part_names` stands for."""
    found = _NAME.fullmatch(name or "")
    return (found[2], int(found[1] or found[3]) - 1) if found else (name, 0)


def find_part(head: list[Row], header: Header, position: int, header_row: int | None) -> Part:
    parts = _parts(head, header) if position or header_row is None else [Part(header)]
    if position >= len(parts):
        raise BadInputError("missing_sheet", "With these settings the sheet has no such table.")
    part = parts[position]
    if header_row is None:
        own = [row for row in head if not any(row.number in rows for rows in part.other_rows)]
        own = rows_within(own, part.columns) if part.columns else own
        part = replace(part, question=beside_question(own, part.header))
    if len(parts) == 1:
        return part
    note = (
        f"The sheet holds {len(parts)} tables, and this is number {position + 1}. "
        "Set header_row to read them as one."
    )
    return replace(part, header=_with_note(part.header, note), is_alone=False)


def _with_note(header: Header, note: str) -> Header:
    return replace(header, notes=[note, *header.notes])


def _parts(head: list[Row], header: Header) -> list[Part]:
    if len(beside := side_by_side(head, header)) > 1:
        return [Part(find_header(rows_within(head, each), None), each) for each in beside]
    below = dated_tables_below(head, header)
    if not below and (start := legend_beside(head, header)):
        note = (
            f"Skipped a list with no dates beside the table, from column {start + 1} on. "
            "Set header_row if it belongs to the table."
        )
        own = find_header(rows_within(head, range(start)), None)
        return [Part(_with_note(own, note), range(start))]
    taken = tuple(rows for _, rows in below)
    sample = [row for row in header.sample if not any(row.number in rows for rows in taken)]
    parts = [Part(replace(header, sample=sample), other_rows=taken)]
    for names_row, rows in below:
        own = find_header([row for row in head if row.number in rows], names_row)
        parts.append(Part(own, other_rows=(range(rows.start), range(rows.stop, sys.maxsize))))
    return parts
