"""The events that are to be taken out."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import IO, Self

import polars as pl

from timetiles_dagster.domain.events.event_filter import ALL_EVENTS, EventFilter
from timetiles_dagster.domain.events.flat_columns import CellFacts
from timetiles_dagster.project import Project
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.events import Events

ROWS_PER_BATCH = 10_000
CELLS_PER_BATCH = 1_000_000


@dataclass(frozen=True)
class Selection:
    project: Project
    dataset: Dataset
    chosen: EventFilter = ALL_EVENTS
    earlier: bool = False

    @classmethod
    def by_name(cls, project: Project, name: str, chosen: EventFilter, *, earlier: bool) -> Self:
        return cls(project, project.datasets.whole(name), chosen, earlier)

    @cached_property
    def declared_columns(self) -> dict[str, CellFacts]:
        """Those of every schema version, so that a filter changes neither columns nor types."""
        columns: dict[str, CellFacts] = {}
        for version in self.project.schemas.of_dataset(self.dataset.id):
            for column in version.definition.columns:
                known = columns.get(column.name, CellFacts())
                columns[column.name] = known + CellFacts.declared(column.type)
        return columns

    def count(self) -> int:
        return self._events().count(self.chosen)

    def batches(self) -> Iterator[pl.DataFrame]:
        rows = CELLS_PER_BATCH // (len(self.declared_columns) or 1)
        return self._events().read(self.chosen, min(rows + 1, ROWS_PER_BATCH))

    def scratch_file(self) -> IO[bytes]:
        """In the home folder, as /tmp may be memory. It has no name, so nothing is left behind."""
        self.project.home.cache.mkdir(exist_ok=True)
        return tempfile.TemporaryFile(dir=self.project.home.cache)

    def _events(self) -> Events:
        return Events(self.project.db, self.dataset.id, earlier=self.earlier)
