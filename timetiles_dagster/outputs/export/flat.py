"""Events as a flat table, in which each column of `data` is a column of its own."""

import io
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, NamedTuple, TypeVar

import polars as pl

from timetiles_dagster.domain.events.event import MEMBERS, TYPED_FIELDS, typed_fields
from timetiles_dagster.domain.events.flat_columns import CellFacts, as_type, flat_names
from timetiles_dagster.domain.files.json_cells import split_data
from timetiles_dagster.domain.threads import map_ahead
from timetiles_dagster.domain.values.cells import blank
from timetiles_dagster.outputs.export.selection import Selection
from timetiles_dagster.store.events import AS_READ

T = TypeVar("T")


class FlatColumn(NamedTuple):
    name: str
    facts: CellFacts
    dtype: pl.DataType


class FlatBatch(NamedTuple):
    fields: pl.DataFrame
    cells: list[pl.Series]
    """For each of the table's columns, as JSON text."""
    offset: int = 0
    """How many events come before it."""


class _Kept(NamedTuple):
    size: int
    names: list[str]
    offset: int


class FlatTable:
    """Columns and types must be known before the first row is written, and only the values tell.

    So the events are read once, as one snapshot, and wait in a file.
    """

    def __init__(self, selection: Selection, file: IO[bytes]) -> None:
        self._file = file
        self._kept: list[_Kept] = []
        self.height = 0
        facts, dates = dict(selection.declared_columns), selection.date_types
        for packed, height, found in map_ahead(partial(_examine, dates), selection.batches()):
            self._kept.append(_Kept(file.write(packed), list(found), self.height))
            self.height += height
            facts |= {name: facts.get(name, CellFacts()) + each for name, each in found.items()}
        self._names = list(facts)
        types = [dates.get(name, each.dtype) for name, each in facts.items()]
        self.columns = list(map(FlatColumn, flat_names(self._names), facts.values(), types))

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def map(self, work: Callable[[FlatBatch], T]) -> Iterator[T]:
        """The work on each batch, in order."""
        self._file.seek(0)
        packed = ((self._file.read(kept.size), kept) for kept in self._kept)
        return map_ahead(lambda each: work(self._unpack(*each)), packed)

    def typed(self, batch: FlatBatch) -> pl.DataFrame:
        return batch.fields.hstack(
            [
                as_type(cells, column.dtype).alias(column.name)
                for column, cells in zip(self.columns, batch.cells, strict=True)
            ]
        )

    def typed_without_rows(self) -> pl.DataFrame:
        fields = AS_READ.to_frame().select(TYPED_FIELDS)
        return self.typed(FlatBatch(fields, [blank(0)] * len(self.columns)))

    def _unpack(self, packed: bytes, kept: _Kept) -> FlatBatch:
        frame = pl.read_ipc(io.BytesIO(packed))
        cells = dict(zip(kept.names, frame.get_columns()[len(TYPED_FIELDS) :], strict=True))
        absent = blank(frame.height)
        in_order = [cells.get(name, absent) for name in self._names]
        return FlatBatch(frame.select(TYPED_FIELDS), in_order, kept.offset)


@contextmanager
def flatten(selection: Selection) -> Iterator[FlatTable]:
    with selection.scratch_file() as file:
        yield FlatTable(selection, file)


def _examine(
    dates: Collection[str], events: pl.DataFrame
) -> tuple[bytes, int, dict[str, CellFacts]]:
    columns = split_data(events["data"])
    if events[MEMBERS].count():
        columns[MEMBERS] = events[MEMBERS]
    if dates:
        typed = split_data(events["typed_dates"].fill_null("{}"))
        columns |= {n: cells.fill_null(columns[n]) for n, cells in typed.items() if n in dates}
    numbered = [cells.alias(str(number)) for number, cells in enumerate(columns.values())]
    packed = io.BytesIO()
    typed_fields(events).hstack(numbered).write_ipc(packed, compression="lz4")
    facts = {name: CellFacts.of(cells) for name, cells in columns.items()}
    return packed.getvalue(), events.height, facts
