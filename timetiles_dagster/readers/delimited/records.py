"""Grouping lines into records: a quoted line break joins lines, and a stray quote does not."""

import polars as pl

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.readers.delimited.blocks import BLOCK_BYTES
from timetiles_dagster.readers.delimited.quoting import Quoting
from timetiles_dagster.readers.shape.date_shapes import DATE

TEXT = "text"
TIDY = "tidy"
UNCLOSED = "unclosed"

_LINE = pl.col(TEXT)
_CHARACTER_BYTES = 4
_MOST_CELLS_IN_A_LINE = 1_000_000


def split_lines(block: bytes) -> pl.Series:
    """Lines with their ends, which can be LF, CRLF or CR."""
    # polars is quicker, but splits at one mark alone and reserves 16 bytes for each of the block's.
    if b"\r" in block or len(block) > 2 * BLOCK_BYTES:
        return pl.Series(TEXT, block.splitlines(keepends=True), pl.Binary).cast(pl.String)
    return pl.Series(TEXT, [block]).cast(pl.String).str.split("\n", inclusive=True).explode()


class Records:
    """Gives ROW, TEXT, TIDY and UNCLOSED of each record, for one block of lines after another."""

    def __init__(self, quoting: Quoting, width: int, cell_characters: int) -> None:
        self._quoting, self._width = quoting, width
        self._patience = _CHARACTER_BYTES * cell_characters
        self._next_row = 1
        self._waiting = pl.Series(TEXT, [], pl.String)

    @property
    def is_in_a_quote(self) -> bool:
        return len(self._waiting) > 0

    def of(self, lines: pl.Series) -> pl.DataFrame:
        _refuse_endless_rows(lines, self._quoting)
        return self._numbered(pl.concat([self._waiting, lines]), self._patience)

    def last(self) -> list[pl.DataFrame]:
        """Those that waited in vain for a quote to close."""
        return [self._numbered(self._waiting, 0)] if self.is_in_a_quote else []

    def take_rows(self, count: int) -> pl.Series:
        """The numbers of the next records."""
        self._next_row += count
        return pl.int_range(self._next_row - count, self._next_row, eager=True).alias(ROW)

    def _numbered(self, lines: pl.Series, patience: int) -> pl.DataFrame:
        records, self._waiting = _group(lines, self._quoting, self._width, patience)
        return records.with_columns(self.take_rows(records.height))


def _refuse_endless_rows(lines: pl.Series, quoting: Quoting) -> None:
    """A line's cells take many times its own size in memory."""
    long = lines.filter(lines.str.len_bytes() > _MOST_CELLS_IN_A_LINE)
    if len(long) and (cells := quoting.most_cells(long)) > _MOST_CELLS_IN_A_LINE:
        raise BadInputError(
            "not_a_table",
            f"A line has {cells:,} cells, which no table has. "
            "Its line ends may be lost: export it again.",
        )


def _group(
    lines: pl.Series, quoting: Quoting, width: int, patience: int
) -> tuple[pl.DataFrame, pl.Series]:
    """The records, and up to `patience` bytes of last lines whose quote may yet be closed."""
    frame = lines.to_frame().with_columns(
        quoting.is_tidy(_LINE, width).alias(TIDY), pl.lit(False).alias(UNCLOSED)
    )
    if not frame.filter(~pl.col(TIDY)).select(quoting.opens(_LINE).any()).item():
        return frame, lines.clear()
    unclosed: list[int] = []
    continued: list[int] = []
    free, stop = 0, len(lines)
    for start, end, joins, bytes_left in _open_quotes(lines, quoting, width).iter_rows():
        if start < free:
            continue
        if end is None and bytes_left <= patience:
            stop = start
            break
        if joins:
            continued += range(start + 1, end + 1)
            free = end + 1
        else:
            unclosed.append(start)
    index = pl.int_range(pl.len())
    records = (
        frame.head(stop)
        .with_columns(
            index.is_in(pl.Series(unclosed, dtype=pl.Int64).implode()).alias(UNCLOSED),
            record=(~index.is_in(pl.Series(continued, dtype=pl.Int64).implode())).cum_sum(),
        )
        .group_by("record", maintain_order=True)
        .agg(_LINE, pl.col(UNCLOSED).first())
        .select(_LINE.list.join(""), UNCLOSED)
        .select(TEXT, quoting.is_tidy(_LINE, width).alias(TIDY), UNCLOSED)
    )
    return records, lines.slice(stop)


def _open_quotes(lines: pl.Series, quoting: Quoting, width: int) -> pl.DataFrame:
    """For each line that leaves a quote open: where it ends, and whether that makes one record."""
    start, end, full = pl.col("start"), pl.col("end"), pl.col("full")
    frame = lines.to_frame().with_row_index("start")
    frame = frame.with_columns(
        opens=quoting.opens(_LINE),
        end=pl.when(~quoting.stays_open(_LINE)).then(start).backward_fill().shift(-1),
        full=_LINE.str.count_matches(quoting.separator, literal=True) >= max(width - 1, 1),
        bytes_left=_LINE.str.len_bytes().cast(pl.Int64).cum_sum(reverse=True),
    )
    quotes = frame.with_columns(last=_LINE.gather(end), both_full=full & full.gather(end)).filter(
        "opens"
    )
    # An inch mark further down can close a stray quote, but then both lines are whole, dated rows.
    are_rows = pl.col("both_full") & _has_date(_LINE, quoting) & _has_date(pl.col("last"), quoting)
    joins = quoting.closes(pl.col("last")) & ~are_rows
    return quotes.select(start, end, joins, "bytes_left")


def _has_date(line: pl.Expr, quoting: Quoting) -> pl.Expr:
    """Whether a cell is a date when the line's quotes are taken for plain characters."""
    is_date = pl.element().str.strip_chars('"\r\n').str.contains(DATE)
    return (
        pl.when("both_full").then(line).str.split(quoting.separator).list.eval(is_date).list.any()
    )
