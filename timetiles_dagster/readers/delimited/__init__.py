"""CSV, TSV and other delimited text, read in blocks so that memory stays flat."""

from itertools import chain
from pathlib import Path

import polars as pl

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.file_options import FileOptions
from timetiles_dagster.domain.table import BatchSink, Layout, Origin
from timetiles_dagster.readers.delimited.encoding import Blocks, find_encoding, refuse_binary
from timetiles_dagster.readers.delimited.grid import Splitter
from timetiles_dagster.readers.delimited.quoting import Quoting
from timetiles_dagster.readers.delimited.records import read_records, split_lines
from timetiles_dagster.readers.delimited.separator import (
    NO_SEPARATOR,
    declared_separator,
    find_separator,
    split_head,
)
from timetiles_dagster.readers.limits import check_limit
from timetiles_dagster.readers.reader import Listing
from timetiles_dagster.readers.shape.body import write_body
from timetiles_dagster.readers.shape.header import find_header
from timetiles_dagster.readers.shape.notes import REPLACED_CHARACTERS
from timetiles_dagster.readers.shape.rows import HEAD_ROWS

_HEAD_BYTES = 500_000


def list_sheets(path: Path, options: FileOptions) -> Listing:
    return Listing(sheets=[None], notes=[])


def read_sheet(path: Path, sheet: str | None, options: FileOptions, sink: BatchSink) -> Layout:
    encoding = find_encoding(path, options.encoding)
    notes = []
    if not options.encoding and not encoding.startswith("utf"):
        notes.append(f"Guessed the encoding {encoding}. Set `encoding` if letters look wrong.")
    source = Blocks(path, encoding, options.limits)
    blocks = iter(source)
    first_block = next(blocks)
    refuse_binary(first_block)
    lines = split_lines(first_block)
    if declared := declared_separator(lines[0]):
        notes.append("Skipped row 1, which names the separator.")
        lines = lines.scatter(0, "\n")
    head_lines = _head_lines(lines, options.header_row or 0)
    separator = options.separator or declared or find_separator(head_lines)
    head = split_head(head_lines, separator, options.limits.columns + 1)
    if not head:
        raise BadInputError("empty_file", "The file has only empty cells. Export it again.")
    header = find_header(head, options.header_row)
    quoting = Quoting(separator)
    splitter = Splitter(quoting, header)
    check_limit(options.limits, "columns", splitter.width)
    records = read_records(
        chain([lines], map(split_lines, blocks)),
        quoting,
        splitter.width,
        options.limits.cell_characters,
    )
    layout = write_body(splitter.grids(records), header, Origin.TEXT, options.limits, sink)
    notes += layout.notes
    notes += splitter.trailing_separators.notes("Ignored empty cells past the last column in {}.")
    if source.replaced_characters:
        notes.append(REPLACED_CHARACTERS)
    found = None if separator == NO_SEPARATOR else separator
    return layout.model_copy(update={"separator": found, "notes": notes})


def _head_lines(lines: pl.Series, header_row: int) -> pl.Series:
    """Enough lines to find the header in, and fewer of them where they are long."""
    below = lines.slice(header_row)
    filled = (below.str.strip_chars_start() != "").cum_sum()
    is_early = (filled <= HEAD_ROWS) & (below.str.len_bytes().cum_sum() <= _HEAD_BYTES)
    return lines.head(header_row + int((is_early | (filled <= 5)).sum()))
