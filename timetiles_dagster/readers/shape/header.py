"""A table's names, and where its data begins."""

from dataclasses import dataclass

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.readers.shape.footer import is_total
from timetiles_dagster.readers.shape.header_signs import (
    SAMPLE_ROWS,
    annotation,
    columns_below,
    holds_column_numbers,
    holds_names,
    holds_units,
)
from timetiles_dagster.readers.shape.notes import skipped
from timetiles_dagster.readers.shape.rows import Kind, Row, value_columns
from timetiles_dagster.readers.shape.table_start import table_start
from timetiles_dagster.readers.shape.tiers import joined_names, repeats_names, tiers_around

_MOST_ANNOTATIONS = 5


@dataclass(frozen=True)
class Header:
    row: Row | None
    names: dict[int, str]
    annotations: list[Row]
    """The header's other rows: more names, and tags, formats or units."""
    above: list[Row]
    first_data_row: int
    sample: list[Row]
    """The first data rows."""
    notes: list[str]


def find_header(head: list[Row], header_row: int | None) -> Header:
    """The header in `head`, which is the first rows that are not empty, at least one."""
    if header_row is None:
        at = table_start(head)
        named = holds_names(head[at], columns_below(head, at))
    else:
        at, named = _position_of(header_row, head), header_row > 0
    if not named:
        return _without_names(head, at, guessed=header_row is None)
    first, last = tiers_around(head, at) if header_row is None else (at, at)
    row, tiers, above, below = head[at], head[first : last + 1], head[:first], head[last + 1 :]
    names = joined_names(tiers)
    notes = skipped(above, "above the header")
    if first < last:
        notes.append(
            f"Rows {tiers[0].number} to {tiers[-1].number} name the columns together. "
            "Set header_row to take one alone."
        )
    annotations: list[Row] = []
    while below and (what := _what_it_holds(below, row, names, header_row is None)):
        notes.append(f"Skipped row {below[0].number}, which holds {what}.")
        annotations.append(below.pop(0))
    first_data_row = [*tiers, *annotations][-1].number + 1
    others = [tier for tier in tiers if tier is not row] + annotations
    return Header(row, names, others, above, first_data_row, below[:SAMPLE_ROWS], notes)


def _what_it_holds(below: list[Row], header: Row, names: dict[int, str], guess: bool) -> str | None:
    """What the first of these rows holds, in words, or None if it is data."""
    row = below[0]
    if what := annotation(row, header):
        return what
    if row.number > header.number + _MOST_ANNOTATIONS:
        return None
    columns = columns_below(below, 0)
    if holds_column_numbers(row, columns):
        return "the numbers of the columns"
    if holds_units(row, columns):
        return "units"
    if is_total(row) and row.has_values and Kind.DATE in columns.values():
        return "totals"
    is_repeat = guess and repeats_names(row, names, below[1 : SAMPLE_ROWS + 1])
    return "the names of the columns in other words" if is_repeat else None


def _position_of(header_row: int, head: list[Row]) -> int:
    numbers = [row.number for row in head]
    if header_row and header_row not in numbers:
        raise BadInputError(
            "no_header",
            f"header_row is {header_row}, but that row holds no names. Correct or remove it.",
        )
    return numbers.index(header_row) if header_row else 0


def _without_names(head: list[Row], at: int, guessed: bool) -> Header:
    columns = value_columns(head[at : at + SAMPLE_ROWS])
    while at and head[at - 1].agreement(columns):
        at -= 1
    notes = skipped(head[:at], "above the table")
    if guessed:
        notes.append(
            f"Row {head[at].number} looks like data, so the columns are named by position. "
            "Set header_row if there is a header."
        )
    return Header(None, {}, [], head[:at], head[at].number, head[at : at + SAMPLE_ROWS], notes)
