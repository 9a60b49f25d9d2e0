"""Finding where a table starts, below titles, comments and pairs of keys and values."""

import re

from timetiles_dagster.readers.shape import vocabulary as words
from timetiles_dagster.readers.shape.header_signs import (
    SAMPLE_ROWS,
    annotation,
    columns_below,
    has_year_names,
    holds_names,
    is_upper_tier,
)
from timetiles_dagster.readers.shape.rows import Kind, Row, value_columns


def table_start(head: list[Row]) -> int:
    """The first row that is no title or comment, unless a better header soon follows it."""
    start = _past_titles(head, _past_comments(head))
    for at in range(start + 1, len(head)):
        if _is_established(head[start], head[start + 1 : at]):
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
    if last and annotation(head[last], head[last - 1]) and len(head[last - 1].cells) > 1:
        last -= 1
    if end == len(head):
        return last
    # Some formats write the header itself as the last comment.
    comment, following = head[last], head[end]
    fits = len(comment.cells) > max(1, len(following.cells) / 2)
    is_data = not holds_names(following, columns_below(head, end))
    is_name = last == 0 and comment.length == following.length and " " not in comment.first
    return last if fits and (is_data or is_name) else end


def _past_titles(head: list[Row], start: int) -> int:
    wide = next((at for at in range(start, len(head)) if len(head[at].cells) > 1), start)
    if wide == start:
        return _list_start(head, start) if len(head[start].cells) == 1 else start
    row, previous = head[wide], head[wide - 1]
    if holds_names(row, columns_below(head, wide)) and not row.has_values:
        # A list in one column can have a remark beside it far down.
        is_list = value_columns(head[start + 1 : wide]) and wide - start > 3
        return start if is_list else wide
    if any(other.has_values for other in head[start + 1 : wide]) and not head[start].has_values:
        columns = value_columns(head[wide : wide + SAMPLE_ROWS])
        if head[start + 1].agreement(columns):
            return start
    is_lone_name = words.count_words(previous.first) == 1 and previous.number + 1 == row.number
    is_pair = len(row.cells) == 2 and not holds_names(row, columns_below(head, wide))
    return wide - 1 if is_lone_name and is_pair else wide


def _list_start(head: list[Row], start: int) -> int:
    """Where a single column starts. Only an empty row shows that the text above is a title."""
    for at in range(start + 1, len(head) - 1):
        if head[at].has_values:
            break
        if head[at].number > head[at - 1].number + 1 and head[at + 1].has_values:
            return at
    return start


def _is_established(top: Row, rows: list[Row]) -> bool:
    """Whether these are the rows of a table, and not pairs of keys and values above one."""
    if len(rows) < 2:
        return False
    if len(rows) < 5 and all(map(_is_pair, rows)):
        is_dated = all(row.kinds.get(1) is Kind.DATE for row in rows)
        has_same_cells = all(row.cells.keys() == top.cells.keys() for row in rows)
        is_named = len(top.cells) > 2 or words.heads_dates(top.cells.get(1, ""))
        return is_dated and has_same_cells and is_named
    dated = [row for row in rows if Kind.DATE in row.kinds.values() and row.first[-1] not in ":："]
    if len(dated) >= 2 and len(dated) > 0.8 * len(rows):
        return True
    return sum(len(row.cells) > 3 for row in rows) > 3 or len(rows) > 200


def _is_pair(row: Row) -> bool:
    """A key with its value, which may be a period in two cells."""
    is_period = list(row.kinds.values())[1:] == [Kind.DATE, Kind.DATE] and len(row.cells) == 3
    return row.kinds.get(0) is Kind.TEXT and (len(row.cells) <= 2 or is_period)


def _is_better_header(head: list[Row], start: int, at: int) -> bool:
    current, row, below = head[start], head[at], head[at + 1 : at + 1 + SAMPLE_ROWS]
    if len(row.cells) < 2 or annotation(row, current):
        return False
    columns = columns_below(head, at)
    passed = head[start:at]
    widest = max(len(other.cells) for other in passed)
    if not columns:
        is_usual = 2 * sum(len(other.cells) > widest for other in below) >= len(below)
        heads_rows = bool(below) or row.number > head[at - 1].number + 1
        return heads_rows and is_usual and not row.has_values and len(row.cells) >= 2 * widest
    if (row.agreement(columns) or not row.contrast(columns)) and not has_year_names(row):
        return False
    dates = [position for position, kind in columns.items() if kind is Kind.DATE]
    had_date, has_date = (_date_naming(each, dates) for each in (current, row))
    # The date of a key may happen to stand above the table's dates.
    are_keys = has_date > had_date and len(row.cells) > widest and all(map(_is_pair, passed))
    if not are_keys and any(_is_data(other, columns, len(row.cells)) for other in passed):
        return False
    if had_date != has_date and any(position in row.cells for position in dates):
        return has_date > had_date or len(row.cells) >= 2 * widest
    is_full = columns.keys() <= row.cells.keys()
    if row.number > head[at - 1].number + 1 and is_full and (dates or len(below) > len(passed)):
        return True
    return len(row.cells) > widest or (len(passed) == 1 and is_upper_tier(current, row))


def _is_data(row: Row, columns: dict[int, Kind], width: int) -> bool:
    fits = row.agreement(columns) and not row.contrast(columns)
    return bool(fits) and 2 * len(row.cells) > width and row.first[-1] not in ":："


def _date_naming(row: Row, positions: list[int]) -> int:
    """How plainly a row names these columns of dates, from 0 to 2."""
    cells = [row.cells[at] for at in positions if at in row.cells]
    is_plain = any(re.search(words.PLAIN_DATE_NAME, cell) for cell in cells)
    return is_plain + any(map(words.names_date, cells))
