"""What sets a row of names apart from a row of data."""

import re
from itertools import dropwhile, pairwise

from timetiles_dagster.readers.shape import vocabulary as words
from timetiles_dagster.readers.shape.rows import Kind, Row, value_columns

SAMPLE_ROWS = 30
_ANNOTATIONS = {
    words.HXL_TAG: "HXL tags",
    words.RDB_FORMAT: "column formats",
    words.RULE: "a ruled line",
}


def columns_below(head: list[Row], at: int) -> dict[int, Kind]:
    below = head[at + 1 : at + 1 + SAMPLE_ROWS]
    # A lone text is a footnote or a subheading, and says nothing of its column.
    return value_columns(row for row in below if len(row.cells) > 1 or row.has_values)


def holds_names(row: Row, columns: dict[int, Kind]) -> bool:
    agreement = row.agreement(columns)
    if Kind.DATE in agreement:
        return False
    if not columns:
        return list(row.kinds.values()).count(Kind.DATE) != 1
    names_a_date = any(map(words.is_date_name, row.cells.values()))
    return not agreement or bool(row.contrast(columns)) or names_a_date or has_year_names(row)


def has_year_names(row: Row) -> bool:
    numbers = [row.cells[at] for at, kind in row.kinds.items() if kind is not Kind.TEXT]
    if len(numbers) < 2 or not all(re.fullmatch(r"(?:1[89]|20)\d\d", cell) for cell in numbers):
        return False
    return {abs(int(a) - int(b)) for a, b in pairwise(numbers)} in ({1}, {5}, {10})


def is_upper_tier(upper: Row, lower: Row) -> bool:
    """Whether two rows fill each other's gaps, as `Date | Place |` and `| lat | lon` do."""
    return (
        upper.number + 1 == lower.number
        and len(upper.cells) > 1
        and not upper.has_values
        and not re.match(words.COMMENT, upper.first)
        and bool(upper.cells.keys() - lower.cells.keys())
        and bool(lower.cells.keys() - upper.cells.keys())
    )


def annotation(row: Row, header: Row) -> str | None:
    cells = row.cells.values()
    if len(header.cells) > 1 and all(re.match(words.UNIT, cell) for cell in cells):
        return None if row.has_values else "units"
    if len(cells) < min(2, len(header.cells)):
        return None
    for spelling, what in _ANNOTATIONS.items():
        if all(re.match(spelling, cell) for cell in cells):
            return what
    # `date,text` could be names, but those would not repeat.
    is_typed = all(re.match(words.TYPE_NAME, cell) for cell in cells)
    if is_typed and len(set(cells)) < len(cells) == len(header.cells):
        return "column types"
    # A dash stands for no unit, but also for no value.
    filled = [row.cells[at] for at in row.kinds]
    units = sum(bool(re.match(words.UNIT, cell)) for cell in filled)
    return "units" if units > max(1, len(filled) / 2) and not row.has_values else None


def holds_column_numbers(row: Row, columns: dict[int, Kind]) -> bool:
    """Whether it counts `1, 2, 3` or `(A), (B), (1), (2)`, as forms do, where data has a date."""
    marks = [cell.strip("()（）[].-") for cell in row.cells.values()]
    numbers = list(dropwhile(lambda mark: len(mark) == 1 and mark.isalpha(), marks))
    is_counting = len(numbers) > 1 and numbers == [str(at + 1) for at in range(len(numbers))]
    return is_counting and any(columns[at] is Kind.DATE for at in row.contrast(columns))


def holds_units(row: Row, columns: dict[int, Kind]) -> bool:
    """Whether its words stand above numbers alone, as in `,,persons,tonnes`."""
    words_at = [at for at in row.kinds if not re.match(words.UNIT, row.cells[at])]
    is_above_numbers = all(columns.get(at) is Kind.NUMBER for at in words_at)
    is_subheading = row.cells.keys() == {0}
    return bool(words_at) and is_above_numbers and not row.has_values and not is_subheading
