"""A page's tables as rows of text, and whether they list events."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from timetiles_dagster.domain.files.file_options import Limits
from timetiles_dagster.domain.files.limits import check_limit, past_limit
from timetiles_dagster.readers.shape.header import find_header
from timetiles_dagster.readers.shape.rows import Kind, Row, kind_of
from timetiles_dagster.readers.typed.signs import (
    holds_date,
    is_dated,
    names_bookkeeping,
    names_time,
)
from timetiles_dagster.readers.typed.text_rows import head_of
from timetiles_dagster.readers.web_page.shown import shown_text
from timetiles_dagster.readers.workbook.sheets import Span
from timetiles_dagster.readers.xml.tree import Element

Rows = list[tuple[Element, list[Element]]]
"""Each one's group and cells."""

_ROW_GROUPS = ("thead", "tbody", "tfoot", "table")
_WIDEST_SPAN = 1000
_DAY = "date"
_STARTS_WITH_CLOCK = re.compile(r"(?i)\d\d?(?:[:h]\d\d|\.[03]0| ?[ap]\.?m\b)")
_CLOCK = re.compile(r"\d[:.h]\d\d|\d ?[ap]\.?m", re.IGNORECASE)


@dataclass(frozen=True)
class Grid:
    rows: list[list[str | None]]
    merged: list[Span]

    @cached_property
    def events(self) -> int | None:
        """About how many it lists. None if it has no column of dates, as a form or a menu."""
        if not (head := head_of(self.rows)):
            return None
        header = find_header(head, None)
        rows = [row for row in header.sample if len(row.cells) > 1]
        names = header.names
        if not rows:
            is_bare = len(names) > 1 and not any(name.endswith(":") for name in names.values())
            return 0 if is_bare and any(map(names_time, names.values())) else None
        filled = Counter(at for row in rows for at in row.cells)
        dated = Counter(
            at
            for row in rows
            for at, text in row.cells.items()
            if _is_date(names.get(at, ""), text) and not names_bookkeeping(names.get(at, ""))
        )
        # A single date under no name for it is the time of an error, among its other details.
        least = {at: 1 if names_time(names.get(at, "")) else 2 for at in dated}
        has_dates = any(
            2 * count > filled[at] and count >= least[at] for at, count in dated.items()
        )
        return (
            sum(any(row) for row in self.rows[header.first_data_row - 1 :]) if has_dates else None
        )


def tables_of(root: Element, limits: Limits) -> Iterator[Grid]:
    """The page's tables, but for those that only lay it out or have a single column."""
    for table in root.iter("table"):
        if next(islice(table.iterancestors("table"), limits.nesting - 1, None), None) is not None:
            raise past_limit(limits, "nesting", "Tables are nested very deeply")
    tables = {table: _rows(table) for table in root.iter("table")}
    wide = [t for t, rows in tables.items() if any(len(cells) > 1 for _, cells in rows)]
    frames = {outer for t in wide if len(tables[t]) > 1 for outer in t.iterancestors("table")}
    cells = 0
    for table in wide:
        grid = _grid(tables[table], limits, skip_tables=table in frames)
        check_limit(limits, "sheet_cells", cells := cells + sum(map(len, grid.rows)))
        yield _with_days(grid)


def _with_days(grid: Grid) -> Grid:
    """Where only headings across the table give the days, they become its first column."""
    across = {top for (top, left), (_, right) in grid.merged if not left and right}
    headings = {at for at in across if not any(grid.rows[at][1:])}
    days = {at for at in headings if holds_date(grid.rows[at][0] or "")}
    others = {at: row for at, row in enumerate(grid.rows) if at not in headings and any(row)}
    if not days or any(holds_date(text or "") for row in others.values() for text in row):
        return grid
    header = next((at for at, row in others.items() if not Row.of(at, row).has_values), None)
    is_named = header is not None and header == min(others) and header <= min(days) + 1
    rows: list[list[str | None]] = []
    day = None
    for at, row in enumerate(grid.rows):
        day = row[0] if at in days else day
        label = _DAY if is_named and row == grid.rows[header or 0] else day
        rows.append([label, *row] if at in others else [] if at in days else [None, *row])
    moved = [((top, left + 1), (bottom, right + 1)) for (top, left), (bottom, right) in grid.merged]
    return Grid(rows, moved)


def _is_date(name: str, text: str) -> bool:
    line = text.partition("\n")[0]
    is_named = is_dated(name, line) and not _STARTS_WITH_CLOCK.match(line)
    return is_named or holds_date(" ".join(text.split())) or kind_of(line) is Kind.DATE


def _rows(table: Element) -> Rows:
    """A table's rows, also with the cells that stand in a form, or in no row at all."""
    rows: list[tuple[Element, list[Element]]] = []
    latest = None
    for element in table.iter("tr", "td", "th"):
        if next(element.iterancestors("table")) is table:
            row = element if element.tag == "tr" else next(element.iterancestors("tr", "table"))
            if row is not latest:
                rows.append((next(element.iterancestors(*_ROW_GROUPS)), []))
            latest = row
            rows[-1][1].extend([element] if element is not row else [])
    return sorted(rows, key=lambda row: row[0].tag == "tfoot")


def _grid(rows: Rows, limits: Limits, *, skip_tables: bool) -> Grid:
    """The rows as text. That of a merged cell stands in its first place, as in a workbook."""
    grid = Grid([], [])
    last_of_group = {group: number for number, (group, _) in enumerate(rows)}
    taken_until: dict[int, int] = {}
    for number, (group, cells) in enumerate(rows):
        texts: list[str | None] = []
        for cell in cells:
            while taken_until.get(len(texts), -1) >= number:
                texts.append(None)
            left, across = len(texts), min(_span(cell, "colspan") or 1, _WIDEST_SPAN)
            down = _span(cell, "rowspan") or len(rows)
            bottom = min(number + down - 1, last_of_group[group])
            is_frame = skip_tables and cell.find(".//table") is not None
            texts += [None if is_frame else _text(cell) or None, *[None] * (across - 1)]
            check_limit(limits, "columns", len(texts))
            if across > 1 or bottom > number:
                grid.merged.append(((number, left), (bottom, left + across - 1)))
                taken_until |= dict.fromkeys(range(left, left + across), bottom)
        grid.rows.append(texts)
        check_limit(limits, "sheet_cells", len(texts) * len(grid.rows))
    return grid


def _span(cell: Element, name: str) -> int:
    found = re.match(r"\s*([0-9]{1,9})", cell.get(name, ""))
    return int(found[1]) if found else 1


def _text(cell: Element) -> str:
    """A cell's text, or the date that `<time datetime="2025-05-03">Saturday</time>` states."""
    text = shown_text(cell)
    times = cell.findall(".//time") if len(cell) else []
    if len(times) != 1 or shown_text(times[0]) != text or _STARTS_WITH_CLOCK.match(text):
        return text
    stated = times[0].get("datetime", "")
    is_poorer = _CLOCK.search(text) and ":" not in stated
    return stated if holds_date(stated) and not holds_date(text) and not is_poorer else text
