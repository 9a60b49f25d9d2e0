"""A table's names, and where its data begins."""

from dataclasses import dataclass

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.readers.shape.header_signs import (
    SAMPLE_ROWS,
    annotation,
    columns_below,
    holds_names,
    holds_units,
    is_upper_tier,
)
from timetiles_dagster.readers.shape.notes import skipped
from timetiles_dagster.readers.shape.rows import Row, value_columns
from timetiles_dagster.readers.shape.table_start import table_start


@dataclass(frozen=True)
class Header:
    row: Row | None
    names: dict[int, str]
    annotations: list[Row]
    """Rows of tags, formats or units directly below the names."""
    above: list[Row]
    first_data_row: int
    sample: list[Row]
    """The first data rows."""
    notes: list[str]


def find_header(head: list[Row], header_row: int | None) -> Header:
    """`head` is the first rows that are not empty, at least one."""
    if header_row is None:
        at = table_start(head)
        named = holds_names(head[at], columns_below(head, at))
    else:
        at, named = _position_of(header_row, head), header_row > 0
    if not named:
        return _without_names(head, at, guessed=header_row is None)
    row, above, below = head[at], head[:at], head[at + 1 :]
    names = row.cells
    if above and header_row is None and is_upper_tier(above[-1], row):
        names = above[-1].cells | names
    notes = skipped(above, "above the header")
    annotations: list[Row] = []
    while below and (what := annotation(below[0], row)):
        notes.append(f"Skipped row {below[0].number}, which holds {what}.")
        annotations.append(below.pop(0))
    if below and holds_units(below[0], columns_below(below, 0)):
        notes.append(f"Skipped row {below[0].number}, which holds units.")
        annotations.append(below.pop(0))
    first_data_row = [row, *annotations][-1].number + 1
    return Header(row, names, annotations, above, first_data_row, below[:SAMPLE_ROWS], notes)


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
