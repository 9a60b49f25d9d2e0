"""Tables that stand side by side. A gap inside one table, or a legend beside it, makes none."""

import sys
from dataclasses import dataclass
from itertools import groupby, pairwise

from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.words import TEMPORAL, Meaning
from timetiles_dagster.readers.shape import words
from timetiles_dagster.readers.shape.header import Header, find_header
from timetiles_dagster.readers.shape.rows import Kind, Row, value_columns

_WHOLE = range(sys.maxsize)
_MOST_RUNS = 100
_TITLES = (Meaning.TITLE, Meaning.EVENT, Meaning.OCCASION)
_OF_AN_EVENT = (Meaning.END, Meaning.CREATED, Meaning.BOOKKEEPING)


@dataclass(frozen=True)
class _Block:
    columns: range
    first_data_row: int
    names: list[str]
    groups: list[str]
    """What stands above the names: the table's title, or the name of a group of columns."""
    date_name: str
    dated_rows: list[int]


def side_by_side(head: list[Row], header: Header) -> list[range]:
    """The columns of each table, from left to right."""
    cuts = [right.columns.start for left, right in _pairs(head, header) if _are_two(left, right)]
    return [range(*ends) for ends in pairwise([0, *cuts, _WHOLE.stop])]


def beside_question(head: list[Row], header: Header) -> Question | None:
    """For rows that are read as one table, unless what stands to the right is plainly its own."""
    for left, right in _pairs(head, header):
        if header.row and (_are_two(left, right) or not _are_one(left, right)):
            return tables_question(
                f'From column {right.columns.start + 1} on, "{right.date_name}" and the '
                "columns beside it may be a second table. Save each table by itself, or set "
                "header_row to read them as one.",
                header,
            )
    return None


def tables_question(text: str, header: Header) -> Question:
    answer = f"header_row={header.row.number if header.row else 0}"
    return Question(reason="several_tables", text=text, choices={answer: "Read them as one table"})


def legend_beside(head: list[Row], header: Header) -> int | None:
    """The first column of an undated list to the right, if it goes on below the table's end."""
    runs = _runs(head, header)
    if not (1 < len(runs) <= _MOST_RUNS and _block(head, runs[0])):
        return None
    for run in runs[1:]:
        right = rows_within(head, range(run.start, _WHOLE.stop))
        end = rows_within(head, range(run.start))[-1].number
        outlasts = sum(row.number > end for row in right) > 1
        if outlasts and Kind.DATE not in value_columns(right).values():
            return run.start
    return None


def rows_within(head: list[Row], columns: range) -> list[Row]:
    rows = (
        Row(row.number, {at: cell for at, cell in row.cells.items() if at in columns}, row.length)
        for row in head
    )
    return [row for row in rows if row.cells]


def _pairs(head: list[Row], header: Header) -> list[tuple[_Block, _Block]]:
    runs = _runs(head, header)
    if not 1 < len(runs) <= _MOST_RUNS:
        return []
    return list(pairwise(block for run in runs if (block := _block(head, run))))


def _runs(head: list[Row], header: Header) -> list[range]:
    """The columns between empty ones, or those of each round of names that repeat."""
    if not header.row:
        return []
    rows = [row for row in head if row.number >= header.row.number and len(row.cells) > 1]
    used = sorted({at for row in rows for at in row.cells})
    runs = [[at for _, at in run] for _, run in groupby(enumerate(used), lambda x: x[1] - x[0])]
    names = list(header.row.cells.values())
    width = len(set(names))
    if len(runs) == 1 and len(names) == len(used) and names == names[:width] * (len(used) // width):
        runs = [used[at : at + width] for at in range(0, len(used), width)]
    return [range(run[0], run[-1] + 1) for run in runs if len(run) > 1]


def _block(head: list[Row], columns: range) -> _Block | None:
    """None unless it has names, and a column of dates."""
    rows = rows_within(head, columns)
    header = find_header(rows, None)
    dates = [at for at, kind in value_columns(header.sample).items() if kind is Kind.DATE]
    if not (header.row and len(header.names) > 1 and dates and min(dates) in header.names):
        return None
    if any(name.endswith((":", "：")) for name in header.names.values()):
        return None
    data = [row for row in rows if row.number >= header.first_data_row]
    return _Block(
        columns,
        header.first_data_row,
        [name.casefold() for name in header.names.values()],
        [cell for row in header.above[-1:] for cell in row.cells.values()],
        header.names[min(dates)],
        [row.number for row in data if Kind.DATE in row.kinds.values()],
    )


def _is_the_end(block: _Block) -> bool:
    return any(read_name(group).has(Meaning.END) for group in block.groups)


def _is_when_and_what(block: _Block) -> bool:
    return read_name(block.date_name).only(Meaning.DATE) and any(
        name in words.WHAT.split() or read_name(name).only(Meaning.NAME, *_TITLES)
        for name in block.names
    )


def _are_one(left: _Block, right: _Block) -> bool:
    """Whether the right one says more about the rows of the left."""
    if _is_the_end(right) or all(read_name(name).has(*TEMPORAL) for name in right.names):
        return True
    # A table of its own would leave no rows out.
    own = set(right.dated_rows)
    has_gaps = any(row not in own for row in left.dated_rows if row < max(own, default=0))
    return has_gaps or read_name(right.date_name).has(*_OF_AN_EVENT)


def _are_two(left: _Block, right: _Block) -> bool:
    if _is_the_end(right):
        return False
    if left.names == right.names:
        return not all(read_name(name).only(Meaning.DATE, Meaning.TIME) for name in left.names)
    if len(right.dated_rows) < 2:
        return False
    # Rows that go on where the first table has ended cannot be more columns of it.
    outlasts = sum(row > left.dated_rows[-1] for row in right.dated_rows) > 1
    have_titles = all(
        any(read_name(name).only(*_TITLES) for name in block.names) for block in (left, right)
    )
    # `Payment` above a second `Date` makes it a column of the same rows.
    is_group = bool(right.groups) and right.dated_rows[-1] == left.dated_rows[-1]
    is_same = left.date_name.casefold() == right.date_name.casefold()
    repeats_name = (is_same or all(map(_is_when_and_what, (left, right)))) and not is_group
    return left.first_data_row != right.first_data_row or repeats_name or outlasts or have_titles
