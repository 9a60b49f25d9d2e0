"""Headers of two or three rows: groups above their parts, or the names once more."""

import re
from collections import Counter

from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.words import TEMPORAL, Meaning
from timetiles_dagster.readers.shape import vocabulary as words
from timetiles_dagster.readers.shape.header_signs import (
    SAMPLE_ROWS,
    annotation,
    has_year_names,
    holds_units,
    is_upper_tier,
)
from timetiles_dagster.readers.shape.rows import Kind, Row, value_columns

_MOST_TIERS = 3
_FIELD_CODE = re.compile(r"[A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)+|[a-z]+[A-Z]\w*|[A-Z]+\d+")


def tiers_around(head: list[Row], at: int) -> tuple[int, int]:
    """The positions of the first and the last of the rows that name the columns together."""
    first = last = at
    while last - at + 1 < _MOST_TIERS and _is_lower_tier(head, at, last + 1):
        last += 1
    # A row of subgroups shows as one only by the parts below it.
    if last == at and _is_lower_tier(head, at, at + 2) and _holds_subgroups(*head[at : at + 3]):
        last += 2
    for upper in range(at - 1, max(-1, last - _MOST_TIERS), -1):
        row = head[upper]
        is_close = row.number + 1 == head[upper + 1].number
        if not is_close or row.has_values or re.match(words.COMMENT, row.first):
            break
        names = joined_names(head[upper + 1 : last + 1])
        fills_gaps = is_upper_tier(row, Row(row.number + 1, names, row.length))
        if fills_gaps or _tells_apart(row, names):
            first = upper
    return first, last


def joined_names(tiers: list[Row]) -> dict[int, str]:
    """The lowest name of each column, with its group's where it needs that, as in `End Time`."""
    names = tiers[-1].cells
    for upper in reversed(tiers[:-1]):
        groups = _groups(upper, names)
        names = upper.cells | {
            at: name for at, name in names.items() if at not in upper.cells or not _is_unit(name)
        }
        counts, sizes = Counter(names.values()), Counter(groups.values())
        groups = {at: group for at, group in groups.items() if group != names.get(at, group)}
        needed = {
            group
            for at, group in groups.items()
            if counts[names[at]] > 1 or sizes[group] == 1 or _is_time_of_end(group, names[at])
        }
        names |= {at: f"{group} {names[at]}" for at, group in groups.items() if group in needed}
    return dict(sorted(names.items()))


def repeats_names(row: Row, names: dict[int, str], below: list[Row]) -> bool:
    """Whether a row names the columns again, in another language or as field codes."""
    columns = {at: kind for at, kind in _columns(below).items() if at in names}
    if row.has_values or not columns or _recurs(row, columns, below):
        return False
    named = row.contrast(columns)
    dates = [row.cells[at] for at in named if columns[at] is Kind.DATE]
    if any(re.search(words.NO_DATE, cell) for cell in dates):
        return False
    is_full = len(named) == len(columns) and row.kinds.keys() >= names.keys()
    has_code = any(_FIELD_CODE.fullmatch(row.cells[at]) for at in named)
    has_name = any(map(words.heads_dates, dates))
    return (has_name and len(row.cells) > 1) or (is_full and (has_code or len(named) > 1))


def _is_lower_tier(head: list[Row], top: int, at: int) -> bool:
    """Whether the row names the parts of groups, as `| Start | End` below `Event | When |`."""
    if at + 1 >= len(head) or head[at].number != head[at - 1].number + 1:
        return False
    row, below = head[at], head[at + 1 : at + 1 + SAMPLE_ROWS]
    names, columns = joined_names(head[top:at]), _columns(below)
    if (row.has_values and not has_year_names(row)) or len(row.kinds) < 2 or not columns:
        return False
    if annotation(row, head[top]) or _recurs(row, columns, below):
        return False
    groups = _groups(Row(row.number, names, row.length), row.cells)
    parts = {at for at in groups if at not in names or names[at] == names.get(at - 1)}
    if not parts or (holds_units(row, columns) and row.cells.keys() <= names.keys()):
        return False
    stray = [at for at in row.cells if not {at, at + 1} & parts and row.cells[at] != names.get(at)]
    is_used = all(any(at in other.cells for other in below) for at in parts - names.keys())
    return not stray or (is_used and len(row.contrast(columns)) == len(columns))


def _holds_subgroups(upper: Row, row: Row, lower: Row) -> bool:
    is_close = upper.number + 1 == row.number
    return is_close and not row.has_values and row.cells.keys() < lower.cells.keys()


def _groups(upper: Row, names: dict[int, str]) -> dict[int, str]:
    """Each column's group, whose name holds from its first part up to the next name or a gap."""
    groups: dict[int, str] = {}
    for at in sorted(names):
        if group := upper.cells.get(at) or groups.get(at - 1):
            groups[at] = group
    return groups


def _tells_apart(upper: Row, names: dict[int, str]) -> bool:
    groups = _groups(upper, names)
    return len({(groups.get(at), name) for at, name in names.items()}) > len(set(names.values()))


def _is_time_of_end(group: str, name: str) -> bool:
    return read_name(group).only(Meaning.END) and read_name(name).only(*TEMPORAL)


def _is_unit(cell: str) -> bool:
    return cell[0] in "([" and bool(re.match(words.UNIT, cell))


def _columns(below: list[Row]) -> dict[int, Kind]:
    return value_columns(row for row in below[:SAMPLE_ROWS] if row.has_values)


def _recurs(row: Row, columns: dict[int, Kind], below: list[Row]) -> bool:
    """Whether a word of the row comes again among the values, and so stands for a missing one."""
    data = [other for other in below[:SAMPLE_ROWS] if other.cells != row.cells]
    return any(
        other.cells.get(at) == row.cells[at] for at in row.contrast(columns) for other in data
    )
