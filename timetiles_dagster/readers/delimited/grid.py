"""Splitting records into cells: tidy ones with polars' parser, and the others by pattern."""

from collections import Counter
from collections.abc import Iterable, Iterator

import polars as pl

from timetiles_dagster.domain.files.table import FAULT, FURTHER_CELLS, ROW
from timetiles_dagster.readers.delimited.blocks import UNDECODABLE
from timetiles_dagster.readers.delimited.quoting import Quoting
from timetiles_dagster.readers.delimited.records import TEXT, TIDY, UNCLOSED
from timetiles_dagster.readers.delimited.tidy import TidyBlock
from timetiles_dagster.readers.shape.body import batch_rows
from timetiles_dagster.readers.shape.header import Header
from timetiles_dagster.readers.shape.notes import RowTally
from timetiles_dagster.readers.shape.rows import Kind, field, value_columns
from timetiles_dagster.readers.shape.vocabulary import MISSING

_CELLS = pl.col("cells")
_UNCLOSED_FAULT = "A quote opens a cell and is never closed. Close or remove it."
_UNDECODABLE_FAULT = "The row is not in UTF-8, as the rest of the file is. Save it all as UTF-8."
_LONG_FAULT = (
    "The row has {} cells, but the table has {} columns. "
    "Put quotes around any cell that holds the separator."
)


class Splitter:
    def __init__(self, quoting: Quoting, header: Header) -> None:
        self._quoting = quoting
        self._first_row = header.first_data_row
        lengths = Counter(row.length for row in header.sample if row.length > 1)
        usual = max(lengths, key=lambda length: (lengths[length], -length), default=1)
        self._columns = header.row.length if header.row else usual
        self._columns = max(self._columns, max(header.names, default=0) + 1)
        if lengths[self._columns] >= len(header.sample) / 4:
            usual = self._columns
        self.width = max(self._columns, usual)
        """How many cells a row has, counting the empty ones after trailing separators."""
        self._value_columns: dict[int, Kind] = value_columns(
            row for row in header.sample if row.length <= self.width
        )
        self._unnamed_last = bool(header.names) and self._columns - 1 not in header.names
        self.trailing_separators = RowTally()

    def grids(self, blocks: Iterable[pl.DataFrame | TidyBlock]) -> Iterator[pl.DataFrame]:
        for block in blocks:
            if isinstance(block, TidyBlock):
                yield from self._parse_text(*block).iter_slices(batch_rows(self.width))
                continue
            records = block.filter(
                pl.col(ROW) >= self._first_row, pl.col(TEXT).str.strip_chars_start() != ""
            )
            for batch in records.iter_slices(batch_rows(self.width)):
                yield self._grid(batch)

    def _grid(self, records: pl.DataFrame) -> pl.DataFrame:
        is_tidy = records[TIDY] & ~records[TEXT].str.contains(UNDECODABLE, literal=True)
        # polars takes a separator of one byte.
        if not is_tidy.any() or not self._quoting.separator.isascii():
            return self._split_by_pattern(records)
        if is_tidy.all():
            return self._parse(records)
        parts = (
            self._parse(records.filter(is_tidy)),
            self._split_by_pattern(records.filter(~is_tidy)),
        )
        return parts[0].merge_sorted(parts[1], ROW)

    def _parse(self, records: pl.DataFrame) -> pl.DataFrame:
        text = records[TEXT].str.strip_chars_end("\r\n").str.join("\n").cast(pl.Binary).item()
        return self._parse_text(text + b"\n", records[ROW])

    def _parse_text(self, text: bytes, rows: pl.Series) -> pl.DataFrame:
        separator = self._quoting.separator
        fields = [field(at) for at in range(self.width)]
        # A header of our own sets the width, and keeps polars from taking `x^…` for zlib data.
        header = f"{separator.join(fields)}\n".encode()
        cells = pl.read_csv(header + text, separator=separator, infer_schema=False)
        fault = pl.lit(None, pl.String)
        if extra := fields[self._columns :]:
            is_long = pl.any_horizontal(pl.col(extra).str.strip_chars() != "")
            fault = pl.when(is_long).then(self._long_fault(pl.lit(self.width)))
            fault += self._further(pl.concat_list(pl.col(extra).fill_null("")))
        return cells.select(rows, fault.alias(FAULT), *fields[: self._columns])

    def _split_by_pattern(self, records: pl.DataFrame) -> pl.DataFrame:
        text = pl.col(TEXT).str.replace_all(UNDECODABLE, "\ufffd", literal=True)
        split = records.with_columns(cells=self._quoting.cells(text))
        length = _CELLS.list.len()
        further = _CELLS.list.slice(self._columns)
        overflows = further.list.join("").str.strip_chars() != ""
        fault = (
            pl.when(UNCLOSED)
            .then(pl.lit(_UNCLOSED_FAULT))
            .when(pl.col(TEXT).str.contains(UNDECODABLE, literal=True))
            .then(pl.lit(_UNDECODABLE_FAULT))
            .when(overflows | ((length > self.width) & self._is_shifted()))
            .then(self._long_fault(length))
        )
        beyond = pl.when(overflows).then(self._further(further)).otherwise(pl.lit(""))
        split = split.with_columns((fault + beyond).alias(FAULT))
        is_filled = _CELLS.list.join("").str.strip_chars() != ""
        padded = split.filter(length > self.width, pl.col(FAULT).is_null(), is_filled)
        self.trailing_separators.add(padded[ROW].to_list())
        return split.select(
            ROW, FAULT, *(_cell(at).alias(field(at)) for at in range(self._columns))
        )

    def _is_shifted(self) -> pl.Expr:
        """A stray separator can push an empty last cell out, and leave words among numbers."""
        signs = [
            _cell(at).str.contains(r"^\D*\p{L}\D*$") & ~_cell(at).str.contains(MISSING)
            for at in self._value_columns
        ]
        if self._unnamed_last:
            signs.append(_cell(self._columns - 1).str.strip_chars() != "")
        return pl.any_horizontal(pl.lit(False), *signs)

    def _long_fault(self, length: pl.Expr) -> pl.Expr:
        return pl.format(_LONG_FAULT, length, pl.lit(self._columns))

    def _further(self, cells: pl.Expr) -> pl.Expr:
        return FURTHER_CELLS + cells.list.join(self._quoting.separator)


def _cell(at: int) -> pl.Expr:
    return _CELLS.list.get(at, null_on_oob=True)
