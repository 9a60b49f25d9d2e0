"""What a text file's first lines say: its separator, its header, and how its lines are quoted."""

from dataclasses import dataclass
from functools import lru_cache

import polars as pl

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.readers.delimited.quoting import Quoting
from timetiles_dagster.readers.delimited.records import TEXT
from timetiles_dagster.readers.delimited.row_names import with_row_names
from timetiles_dagster.readers.delimited.separator import find_separator, split_head
from timetiles_dagster.readers.delimited.wrapping import Unwrapper
from timetiles_dagster.readers.shape.header import Header, find_header
from timetiles_dagster.readers.shape.rows import HEAD_ROWS, Row, value_columns

_HEAD_BYTES = 500_000


@dataclass(frozen=True)
class Head:
    separator: str
    rows: list[Row]
    header: Header
    is_spaced: bool

    @property
    def width(self) -> int:
        return self.header.row.length if self.header.row else self.header.sample[0].length


def read_head(
    lines: pl.Series, separator: str | None, options: FileOptions
) -> tuple[Head, Unwrapper | None]:
    """The head, and what frees the file's lines of quotes around them, if it has columns."""
    lines = _head_lines(lines, options.header_row or 0)
    plain = _head(lines, separator, options)
    trial = Unwrapper()
    bare_lines = trial(lines)
    if trial.count and bare_lines.str.contains(r'[^\s",;]').any():
        bare = _head(bare_lines, separator, options)
        is_table = bare.header.row and bare.width > 1 and value_columns(bare.header.sample)
        if is_table and 2 * sum(len(row.cells) == 1 for row in plain.rows) > len(plain.rows):
            unwrapped = Unwrapper(bare.separator, 2)(lines)
            return _head(unwrapped, bare.separator, options), Unwrapper(bare.separator, 2)
    if plain.width == 1:
        return plain, None
    return plain, Unwrapper(plain.separator, plain.width, only_if_needed=True)


def _head(lines: pl.Series, separator: str | None, options: FileOptions) -> Head:
    return _head_of(tuple(lines.to_list()), separator, options.header_row, options.limits.columns)


# A file is listed and then read, and both start with its head.
@lru_cache(maxsize=1)
def _head_of(
    texts: tuple[str, ...], separator: str | None, header_row: int | None, most_columns: int
) -> Head:
    lines = pl.Series(TEXT, texts, pl.String)
    separator = separator or find_separator(lines)
    rows = split_head(lines, separator, most_columns + 1)
    if not rows:
        raise BadInputError("empty_file", "The file has only empty cells. Export it again.")
    header = find_header(rows, header_row)
    is_quoted = header.row is not None and lines[header.row.number - 1].startswith('"')
    top = header.row.number if header.row else header.first_data_row
    is_spaced = Quoting(separator).is_spaced(lines.slice(top - 1))
    return Head(separator, rows, with_row_names(header, is_quoted), is_spaced)


def _head_lines(lines: pl.Series, header_row: int) -> pl.Series:
    """Enough lines to find the header in, and fewer of them where they are long."""
    below = lines.slice(header_row)
    filled = (below.str.strip_chars_start() != "").cum_sum()
    is_early = (filled <= HEAD_ROWS) & (below.str.len_bytes().cum_sum() <= _HEAD_BYTES)
    return lines.head(header_row + int((is_early | (filled <= 5)).sum()))
