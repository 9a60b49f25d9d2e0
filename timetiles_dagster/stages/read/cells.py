"""A sheet's cells, parsed once."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import takewhile
from pathlib import Path
from textwrap import shorten

import polars as pl

from timetiles_dagster.domain.arrivals.receipts import PAYLOAD
from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.table import (
    FAULT,
    FAULT_COLUMN,
    FAULT_REASON,
    FURTHER_CELLS,
    ROW,
    Layout,
    Origin,
    literal_field,
)
from timetiles_dagster.readers import read_sheet
from timetiles_dagster.stages.scratch_batches import ScratchBatches
from timetiles_dagster.stages.workspace import Workspace

FURTHER_NAME = "(further cells)"


@dataclass
class Cells:
    layout: Layout
    options: FileOptions
    scratch: ScratchBatches

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.layout.columns if not column.is_path]

    def batches(self, fields: Collection[str] | None = None) -> Iterator[pl.DataFrame]:
        words = pl.col(FAULT).str.splitn(FURTHER_CELLS, 2).struct[0].alias(FAULT)
        for batch in self._as_read(fields):
            yield batch.with_columns(words) if batch[FAULT].count() else batch

    def _as_read(self, fields: Collection[str] | None) -> Iterator[pl.DataFrame]:
        columns = [c for c in self.layout.columns if fields is None or c.field in fields]
        kinds: dict[str, pl.DataType] = {FAULT: pl.String()}
        kinds |= {column.field: pl.String() for column in columns}
        kinds |= {literal_field(c.field): pl.Boolean() for c in columns if c.origin is Origin.TYPED}
        for frame in self.scratch.frames([ROW, FAULT_REASON, FAULT_COLUMN, *kinds]):
            present = set(frame.columns)
            absent = [
                pl.lit(None, kinds[name]).alias(name) for name in kinds if name not in present
            ]
            details = [name for name in (FAULT_REASON, FAULT_COLUMN) if name in present]
            yield (frame.with_columns(absent) if absent else frame).select(ROW, *details, *kinds)

    def values_of(self, rows: Collection[int]) -> dict[int, dict[str, str | None]]:
        """The cells of these rows, by column name."""
        payload = ".".join(PAYLOAD)
        shown = [col for col in self.layout.columns if not col.is_path or col.name == payload]
        names, fields = [col.name for col in shown], [col.field for col in shown]
        wanted, last = pl.Series(list(rows), dtype=pl.Int64).implode(), max(rows, default=0)
        found = {}
        for batch in takewhile(lambda batch: batch[ROW][0] <= last, self._as_read(fields)):
            chosen = batch.filter(batch[ROW].is_in(wanted)).select(ROW, FAULT, *fields)
            for row, fault, *cells in chosen.rows():
                found[row] = dict(zip(names, cells, strict=True))
                if further := (fault or "").partition(FURTHER_CELLS)[2]:
                    found[row][FURTHER_NAME] = further
        return found

    def excerpt(self, row: int) -> str:
        return shorten(", ".join(filter(None, self.values_of([row])[row].values()))[:200], 80)


def file_options(settings: FileOptions, *more_specific: FileOptions) -> FileOptions:
    """Just the settings that parsing depends on."""
    values = {name: getattr(settings, name) for name in FileOptions.model_fields}
    for other in more_specific:
        values |= {name: getattr(other, name) for name in other.model_fields_set & values.keys()}
    return FileOptions(**values)


def read_cells(
    path: Path, sheet: str | None, options: FileOptions, workspace: Workspace
) -> Cells | None:
    scratch = ScratchBatches(workspace)
    layout = read_sheet(path, sheet, options, scratch)
    return Cells(layout, options, scratch) if layout else None


def no_table_note(sheet: str | None) -> str:
    return f'Skipped the sheet "{sheet}", which holds no table.'


def no_table_error() -> BadInputError:
    return BadInputError(
        "no_table",
        "It holds no table: a row of column names with data below. "
        "If there is one, set `sheets` and `header_row` for the dataset.",
    )


class SheetSource:
    """A sheet of a file. It is parsed once for each set of options that it is asked for with."""

    def __init__(
        self,
        path: Callable[[], Path],
        sheet: str | None,
        of_file: FileOptions | None,
        workspace: Workspace,
        received_on: date,
    ) -> None:
        """`of_file` are the options of the dataset that the file went to, if the sheet did not."""
        self._path, self._sheet, self.workspace = path, sheet, workspace
        self._of_file = [of_file] if of_file else []
        self._received_on = received_on
        self._parsed: list[Cells] = []

    def options(self, settings: FileOptions) -> FileOptions:
        return file_options(*self._of_file, settings).for_receipt(self._received_on)

    def adopt(self, cells: Cells) -> None:
        """Cells that were parsed before the sheet had a dataset."""
        self._parsed.append(cells)

    def parse(self, settings: FileOptions) -> Cells:
        options = self.options(settings)
        if cells := next((each for each in self._parsed if each.options == options), None):
            return cells
        if not (cells := read_cells(self._path(), self._sheet, options, self.workspace)):
            raise no_table_error()
        self.adopt(cells)
        return cells

    def discard(self) -> None:
        while self._parsed:
            self._parsed.pop().scratch.discard()
