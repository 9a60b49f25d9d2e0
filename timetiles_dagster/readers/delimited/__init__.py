"""CSV, TSV and other delimited text, read in blocks so that memory stays flat."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import polars as pl

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.limits import check_limit
from timetiles_dagster.domain.files.table import BatchSink, Layout, Origin
from timetiles_dagster.domain.threads import read_ahead
from timetiles_dagster.readers.delimited.blocks import Blocks
from timetiles_dagster.readers.delimited.grid import Splitter
from timetiles_dagster.readers.delimited.head import Head, read_head
from timetiles_dagster.readers.delimited.quoting import Quoting
from timetiles_dagster.readers.delimited.records import Records, split_lines
from timetiles_dagster.readers.delimited.separator import NO_SEPARATOR, declared_separator
from timetiles_dagster.readers.delimited.tidy import TidyBlock, count_tidy_lines
from timetiles_dagster.readers.delimited.wrapping import Unwrapper
from timetiles_dagster.readers.encoding import encoding_notes, encoding_question, find_encoding
from timetiles_dagster.readers.reader import Listing
from timetiles_dagster.readers.shape.body import write_body
from timetiles_dagster.readers.shape.cover import is_prose
from timetiles_dagster.readers.shape.notes import REPLACED_CHARACTERS
from timetiles_dagster.readers.shape.parts import find_part, locate_part, part_names
from timetiles_dagster.readers.shape.rows import CELLS


def list_sheets(path: Path, options: FileOptions) -> Listing:
    """One sheet for each table in the file."""
    sheets: list[str | None] = [None]
    # Reading raises the same error.
    with suppress(BadInputError):
        if options.header_row is None:
            source = Blocks(path, find_encoding(path, options.encoding), options.limits)
            _, head, _ = _start(next(map(split_lines, source)), options, [])
            sheets = part_names(None, head.rows, head.header)
    return Listing(sheets=sheets, notes=[])


def holds_table(path: Path, name: str, options: FileOptions) -> bool:
    """Whether it is a table, and no README, licence or other text that comes along with one."""
    lines = next(map(split_lines, Blocks(path, find_encoding(path, None), options.limits)))
    head, _ = read_head(lines, None, FileOptions(limits=options.limits))
    return not is_prose(name, head.rows, head.header)


def read_sheet(path: Path, sheet: str | None, options: FileOptions, sink: BatchSink) -> Layout:
    encoding = find_encoding(path, options.encoding)
    notes = encoding_notes(encoding, options.encoding)
    source = Blocks(path, encoding, options.limits)
    rest = iter(source)
    lines, head, unwrap = _start(split_lines(next(rest)), options, notes)
    part = find_part(head.rows, head.header, locate_part(sheet)[1], options.header_row)
    quoting = Quoting(head.separator)
    whole_rows = head.header if part.columns else part.header
    splitter = Splitter(quoting, replace(whole_rows, first_data_row=part.header.first_data_row))
    check_limit(options.limits, "columns", splitter.width)
    records = Records(quoting, splitter.width, options.limits.cell_characters)

    def blocks() -> Iterator[pl.DataFrame | TidyBlock]:
        bare = unwrap or (lambda same: same)
        yield records.of(bare(lines))
        for block in rest:
            count = 0 if records.is_in_a_quote else count_tidy_lines(block, quoting, splitter.width)
            if count:
                yield TidyBlock(block, records.take_rows(count))
            else:
                yield records.of(bare(split_lines(block)))
        yield from records.last()

    grids = splitter.grids(read_ahead(blocks()))
    if head.is_spaced:
        notes.append("A space follows each separator, so no cell starts with one.")
        grids = (grid.with_columns(CELLS.str.strip_chars_start(" ")) for grid in grids)
    layout = write_body(part.cut(grids), part.header, Origin.TEXT, options.limits, sink)
    notes += layout.notes
    notes += splitter.trailing_separators.notes("Ignored empty cells past the last column in {}.")
    if unwrap and unwrap.count:
        notes.append(f"Lines that stood in quotes as a whole are split: {unwrap.count:,}.")
    if source.replaced_characters:
        notes.append(REPLACED_CHARACTERS)
    found = None if head.separator == NO_SEPARATOR else head.separator
    question = encoding_question(path, options.encoding) or part.question
    return layout.model_copy(update={"separator": found, "notes": notes, "question": question})


def _start(
    lines: pl.Series, options: FileOptions, notes: list[str]
) -> tuple[pl.Series, Head, Unwrapper | None]:
    if declared := declared_separator(lines[0]):
        notes.append("Skipped row 1, which names the separator.")
        lines = lines.scatter(0, "\n")
    return lines, *read_head(lines, options.separator or declared, options)
