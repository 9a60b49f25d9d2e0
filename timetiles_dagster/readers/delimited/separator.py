"""Finding the character between cells."""

import re
from collections import Counter

import polars as pl

from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.readers.delimited.blocks import UNDECODABLE
from timetiles_dagster.readers.delimited.quoting import Quoting
from timetiles_dagster.readers.delimited.records import TEXT, Records
from timetiles_dagster.readers.shape.rows import Kind, Row, kind_of
from timetiles_dagster.readers.shape.vocabulary import FENCE

NO_SEPARATOR = "\0"
"""For a table of one column. Decoding has replaced every NUL."""

# Of two that split equally well, the earlier is less likely to be part of a value.
_USUAL = "\t;|,"
_RARE = "\x01\x1f~^¦: "
_DECLARATION = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t]*\s*', re.IGNORECASE)
_JUDGED_LINES = 300
_JUDGED_CELLS = 1000


def declared_separator(first_line: str) -> str | None:
    """The separator that a first line such as `sep=;` names, as it does for Excel."""
    match = _DECLARATION.fullmatch(first_line)
    return match[1] if match else None


def split_head(lines: pl.Series, separator: str, most_cells: int = _JUDGED_CELLS) -> list[Row]:
    """The rows in a file's first lines that are not empty."""
    quoting = Quoting(separator)
    text = pl.col(TEXT).str.replace_all(UNDECODABLE, "\ufffd", literal=True)
    grouping = Records(quoting, width=1, cell_characters=0)
    records = pl.concat([grouping.of(lines), *grouping.last()])
    split = records.filter(text.str.strip_chars() != "").select(
        ROW, quoting.cells(text).list.head(most_cells)
    )
    rows = (Row.of(number, cells) for number, cells in split.iter_rows())
    return [row for row in rows if row.cells]


def find_separator(lines: pl.Series) -> str:
    lines = lines.filter(lines.str.strip_chars() != "")
    uncommented = lines.filter(~lines.str.contains(f"^#|{FENCE}"))
    lines = (uncommented if len(uncommented) else lines).head(_JUDGED_LINES)
    text = "".join(lines)
    scores = {mark: _score(split_head(lines, mark)) for mark in _USUAL if mark in text}
    dates = sum(kind_of(line.strip().strip('"')) is Kind.DATE for line in lines)
    if 2 * dates >= len(lines) > 0 and not any(mark in lines[0] for mark in _USUAL):
        return NO_SEPARATOR
    if any(scores.values()):
        return max(scores, key=scores.__getitem__)
    for mark in _RARE:
        if mark in text and _splits_evenly(split_head(lines, mark)):
            return mark
    return NO_SEPARATOR


def _score(rows: list[Row]) -> float:
    """Higher the more rows split, alike, and into whole dates. Zero if this is no separator."""
    split = [at for at, row in enumerate(rows) if row.length > 1]
    if not split:
        return 0
    # Titles and footnotes are outside the table, and need not split.
    table = rows[split[0] : split[-1] + 1]
    is_header_alone = split[0] == 0 or (split[0] == len(rows) - 1 and rows[-1].length > 2)
    if not is_header_alone and (len(split) == 1 or 2 * len(split) <= len(table)):
        return 0
    alike = max(Counter(rows[at].length for at in split).values())
    dated = sum(any(kind_of(cell) is Kind.DATE for cell in rows[at].cells.values()) for at in split)
    torn = sum(any(cell.count('"') % 2 for cell in rows[at].cells.values()) for at in split)
    return len(split) + alike + 2 * dated - torn


def _splits_evenly(rows: list[Row]) -> bool:
    lengths = {row.length for row in rows[1:]}
    if len(lengths) != 1 or rows[0].length == 1 or not rows[-1].has_values:
        return False
    # R leaves the column of row names out of the header.
    has_row_names = rows[1].first == "1" and rows[0].length + 1 in lengths
    return rows[0].length in lengths or has_row_names
