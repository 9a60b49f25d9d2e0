"""Events as a flat table, in which each column of `data` is a column of its own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple, TypeVar

import polars as pl

from timetiles_dagster.domain.events.data_columns import data_columns
from timetiles_dagster.domain.events.event import MEMBERS, TYPED_FIELDS, typed_fields
from timetiles_dagster.domain.events.flat_columns import CellFacts, as_type, flat_names
from timetiles_dagster.domain.threads import map_ahead
from timetiles_dagster.domain.values.cells import blank
from timetiles_dagster.outputs.export.selection import Selection
from timetiles_dagster.store.events import ARRIVAL, AS_READ
from timetiles_dagster.store.sorted_runs import Packed, SortedRuns

T = TypeVar("T")
_NOT_KEPT = ("content_hash", "rank", "data", "typed_dates", MEMBERS)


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


class _Examined(NamedTuple):
    packed: Packed
    height: int
    facts: dict[str, CellFacts]
    arrivals: dict[str, int]
    """Of the first event with each column that no schema declares."""


class FlatTable:
    """Columns and types must be known before the first row is written, and only the values tell.

    So the events are read once, as one snapshot, and wait in a file, which also sorts them.
    """

    def __init__(self, selection: Selection, file: IO[bytes]) -> None:
        self._runs = SortedRuns(file, ARRIVAL, selection.batch_rows)
        self._declared, self._dates = selection.declared_columns, selection.date_types
        self.height = 0
        facts, arrivals = dict(self._declared), dict[str, int]()
        for batch in map_ahead(self._examine, selection.unsorted_batches()):
            self._runs.add(batch.packed)
            self.height += batch.height
            facts |= {n: facts.get(n, CellFacts()) + each for n, each in batch.facts.items()}
            arrivals |= {n: min(arrivals.get(n, at), at) for n, at in batch.arrivals.items()}
        self._names = [*self._declared, *sorted(arrivals, key=arrivals.__getitem__)]
        self.columns = [
            FlatColumn(flat, facts[name], self._dates.get(name, facts[name].dtype))
            for name, flat in zip(self._names, flat_names(self._names), strict=True)
        ]

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def map(self, work: Callable[[FlatBatch], T]) -> Iterator[T]:
        """The work on each batch, in order."""
        return map_ahead(work, self._batches())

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

    def _examine(self, events: pl.DataFrame) -> _Examined:
        events = events.sort(ARRIVAL)
        columns = data_columns(events["data"])
        if events[MEMBERS].count():
            columns[MEMBERS] = events[MEMBERS]
        if self._dates:
            typed = data_columns(events["typed_dates"].fill_null("{}"))
            columns |= {n: c.fill_null(columns[n]) for n, c in typed.items() if n in self._dates}
        kept = [cells.alias(_kept(name)) for name, cells in columns.items()]
        return _Examined(
            self._runs.pack(events.drop(_NOT_KEPT).hstack(kept)),
            events.height,
            {name: CellFacts.of(cells) for name, cells in columns.items()},
            {
                name: events[ARRIVAL][cells.is_not_null().arg_max() or 0]
                for name, cells in columns.items()
                if name not in self._declared
            },
        )

    def _batches(self) -> Iterator[FlatBatch]:
        offset = 0
        for rows in self._runs.batches():
            absent = blank(rows.height)
            cells = [rows.get_column(_kept(name), default=absent) for name in self._names]
            yield FlatBatch(typed_fields(rows), cells, offset)
            offset += rows.height


@contextmanager
def flatten(selection: Selection) -> Iterator[FlatTable]:
    with selection.scratch_file() as file:
        yield FlatTable(selection, file)


def _kept(name: str) -> str:
    """A name that is no field's, and that polars takes for no pattern."""
    return f"data.{name}"
