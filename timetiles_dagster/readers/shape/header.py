"""Finding the row of names among titles, comments and data."""

import re
from dataclasses import dataclass
from itertools import pairwise

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.readers.shape import vocabulary as words
from timetiles_dagster.readers.shape.notes import skipped
from timetiles_dagster.readers.shape.rows import Kind, Row, value_columns

_SAMPLE_ROWS = 30
_ANNOTATIONS = {
    words.HXL_TAG: "HXL tags",
    words.RDB_FORMAT: "column formats",
    words.RULE: "a ruled line",
}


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
        at = _table_start(head)
        named = _holds_names(head[at], _columns_below(head, at))
    else:
        at, named = _position_of(header_row, head), header_row > 0
    if not named:
        return _without_names(head, at, guessed=header_row is None)
    row, above, below = head[at], head[:at], head[at + 1 :]
    names = row.cells
    if above and header_row is None and _is_upper_tier(above[-1], row):
        names = above[-1].cells | names
    notes = skipped(above, "above the header")
    annotations: list[Row] = []
    while below and (what := _annotation(below[0], row)):
        notes.append(f"Skipped row {below[0].number}, which holds {what}.")
        annotations.append(below.pop(0))
    first_data_row = [row, *annotations][-1].number + 1
    return Header(row, names, annotations, above, first_data_row, below[:_SAMPLE_ROWS], notes)


def _position_of(header_row: int, head: list[Row]) -> int:
    numbers = [row.number for row in head]
    if header_row and header_row not in numbers:
        raise BadInputError(
            "no_header",
            f"header_row is {header_row}, but that row holds no names. Correct or remove it.",
        )
    return numbers.index(header_row) if header_row else 0


def _without_names(head: list[Row], at: int, guessed: bool) -> Header:
    columns = value_columns(head[at : at + _SAMPLE_ROWS])
    while at and head[at - 1].agreement(columns):
        at -= 1
    notes = skipped(head[:at], "above the table")
    if guessed:
        notes.append(
            f"Row {head[at].number} looks like data, so the columns are named by position. "
            "Set header_row if there is a header."
        )
    return Header(None, {}, [], head[:at], head[at].number, head[at : at + _SAMPLE_ROWS], notes)


def _table_start(head: list[Row]) -> int:
    """The first row that is no title or comment, unless a better header soon follows it."""
    start = _past_titles(head, _past_comments(head))
    for at in range(start + 1, len(head)):
        if _is_established(head[start + 1 : at]):
            break
        if _is_better_header(head, start, at):
            start = at
    return start


def _past_comments(head: list[Row]) -> int:
    def is_comment(row: Row) -> bool:
        # `#101,2024-03-13` is a ticket.
        is_code = re.match(r"#\w+$", row.first) and row.has_values
        return bool(re.match(words.COMMENT, row.first)) and not is_code

    end = next((at for at, row in enumerate(head) if not is_comment(row)), len(head))
    if end == 0:
        return 0
    last = end - 1
    if last and _annotation(head[last], head[last - 1]) and len(head[last - 1].cells) > 1:
        last -= 1
    if end == len(head):
        return last
    # Some formats write the header itself as the last comment.
    comment, following = head[last], head[end]
    fits = len(comment.cells) > max(1, len(following.cells) / 2)
    is_data = not _holds_names(following, _columns_below(head, end))
    is_name = last == 0 and comment.length == following.length and " " not in comment.first
    return last if fits and (is_data or is_name) else end


def _past_titles(head: list[Row], start: int) -> int:
    wide = next((at for at in range(start, len(head)) if len(head[at].cells) > 1), start)
    if wide == start:
        return start
    row, previous = head[wide], head[wide - 1]
    if _holds_names(row, _columns_below(head, wide)) and not row.has_values:
        # A list in one column can have a remark beside it far down.
        is_list = value_columns(head[start + 1 : wide]) and wide - start > 3
        return start if is_list else wide
    if any(other.has_values for other in head[start + 1 : wide]) and not head[start].has_values:
        columns = value_columns(head[wide : wide + _SAMPLE_ROWS])
        if head[start + 1].agreement(columns):
            return start
    is_lone_name = len(previous.first.split()) == 1 and previous.number + 1 == row.number
    is_pair = len(row.cells) == 2 and not _holds_names(row, _columns_below(head, wide))
    return wide - 1 if is_lone_name and is_pair else wide


def _is_established(rows: list[Row]) -> bool:
    """Whether these are the rows of a table, and not pairs of keys and values above one."""
    if len(rows) < 2:
        return False
    dated = [row for row in rows if Kind.DATE in row.kinds.values() and row.first[-1] != ":"]
    if len(dated) >= 2 and len(dated) > 0.8 * len(rows):
        return True
    return sum(len(row.cells) > 3 for row in rows) > 3 or len(rows) > 200


def _is_better_header(head: list[Row], start: int, at: int) -> bool:
    current, row, below = head[start], head[at], head[at + 1 : at + 1 + _SAMPLE_ROWS]
    if len(row.cells) < 2 or _annotation(row, current):
        return False
    columns = _columns_below(head, at)
    passed = head[start:at]
    widest = max(len(other.cells) for other in passed)
    if not columns:
        is_usual = 2 * sum(len(other.cells) > widest for other in below) >= len(below)
        is_text = not row.has_values and not (len(passed) > 1 and not below)
        return is_text and is_usual and len(row.cells) >= 2 * widest
    if row.agreement(columns) and not _has_year_names(row):
        return False
    if not row.contrast(columns) and not _has_year_names(row):
        return False
    if any(_is_data(other, columns, len(row.cells)) for other in passed):
        return False
    if row.number > head[at - 1].number + 1:
        return len(row.cells) > widest or Kind.DATE in columns.values() or len(below) > len(passed)
    dates = [position for position, kind in columns.items() if kind is Kind.DATE]
    had_date, has_date = (_names_a_date(each, dates) for each in (current, row))
    if had_date != has_date and any(position in row.cells for position in dates):
        return has_date or len(row.cells) >= 2 * widest
    return len(row.cells) > widest or (len(passed) == 1 and _is_upper_tier(current, row))


def _is_data(row: Row, columns: dict[int, Kind], width: int) -> bool:
    fits = row.agreement(columns) and not row.contrast(columns)
    return bool(fits) and 2 * len(row.cells) > width and row.first[-1] != ":"


def _names_a_date(row: Row, positions: list[int]) -> bool:
    return any(re.search(words.DATE_NAME, row.cells.get(at, "")) for at in positions)


def _is_upper_tier(upper: Row, lower: Row) -> bool:
    """As `Date | Place |` is above `| lat | lon`, where cells were merged."""
    return (
        upper.number + 1 == lower.number
        and len(upper.cells) > 1
        and not upper.has_values
        and not re.match(words.COMMENT, upper.first)
        and bool(upper.cells.keys() - lower.cells.keys())
        and bool(lower.cells.keys() - upper.cells.keys())
    )


def _columns_below(head: list[Row], at: int) -> dict[int, Kind]:
    below = head[at + 1 : at + 1 + _SAMPLE_ROWS]
    # A lone text is a footnote or a subheading, and says nothing of its column.
    return value_columns(row for row in below if len(row.cells) > 1 or row.has_values)


def _holds_names(row: Row, columns: dict[int, Kind]) -> bool:
    agreement = row.agreement(columns)
    if Kind.DATE in agreement:
        return False
    if not columns:
        return list(row.kinds.values()).count(Kind.DATE) != 1
    return not agreement or bool(row.contrast(columns)) or _has_year_names(row)


def _has_year_names(row: Row) -> bool:
    numbers = [row.cells[at] for at, kind in row.kinds.items() if kind is not Kind.TEXT]
    if len(numbers) < 2 or not all(re.fullmatch(r"(?:1[89]|20)\d\d", cell) for cell in numbers):
        return False
    return {abs(int(a) - int(b)) for a, b in pairwise(numbers)} in ({1}, {5}, {10})


def _annotation(row: Row, header: Row) -> str | None:
    cells = row.cells.values()
    if len(cells) < min(2, len(header.cells)):
        return None
    for spelling, what in _ANNOTATIONS.items():
        if all(re.match(spelling, cell) for cell in cells):
            return what
    units = sum(bool(re.match(words.UNIT, cell)) for cell in cells)
    return "units" if units > max(1, len(cells) / 2) and not row.has_values else None
