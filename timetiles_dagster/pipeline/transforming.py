"""Run a dataset's transforms over a sheet's cells, once."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.table import FAULT_COLUMN, FAULT_REASON, Layout, Table
from timetiles_dagster.domain.transforms.enrichment import plan_enrichment
from timetiles_dagster.domain.transforms.enrichment_options import Enrichment
from timetiles_dagster.domain.transforms.reshaping import plan_reshaping
from timetiles_dagster.domain.transforms.step import Setting, Step, Transformed, Unplannable
from timetiles_dagster.pipeline.cells import Cells
from timetiles_dagster.pipeline.spool import Bench, Spool
from timetiles_dagster.settings.dataset import DatasetSettings


class Outcome(NamedTuple):
    cells: Cells
    """Its `layout.rows` counts the filtered rows too."""
    filtered: int = 0
    question: Question | None = None


@dataclass(frozen=True)
class _WithFaultColumns:
    cells: Cells

    @property
    def layout(self) -> Layout:
        return self.cells.layout

    def batches(self) -> Iterator[pl.DataFrame]:
        blanks = [pl.lit(None, pl.String).alias(name) for name in (FAULT_REASON, FAULT_COLUMN)]
        return (batch.with_columns(blanks) for batch in self.cells.batches())


def transform(cells: Cells, settings: DatasetSettings, bench: Bench) -> Outcome:
    if not (settings.transforms and cells.layout.rows):
        return Outcome(cells)
    source = _WithFaultColumns(cells)
    table: Table = source
    steps: list[Step] = []
    for each in settings.transforms:
        setting = Setting(table, settings, bench.references)
        try:
            if isinstance(each, Enrichment):
                steps.append(plan_enrichment(each, setting))
            else:
                steps.append(plan_reshaping(each, setting))
        except Unplannable as doubt:
            return Outcome(cells, question=doubt.question)
        table = Transformed(table, steps[-1])

    spool, filtered = Spool(bench), 0
    for batch in source.batches():
        for step in steps:
            before, batch = batch.height, step.apply(batch)
            filtered += before - batch.height if step.filters else 0
        spool.add(batch)
    notes = [*cells.layout.notes, *(note for step in steps for note in step.notes)]
    layout = table.layout.model_copy(update={"rows": spool.height + filtered, "notes": notes})
    return Outcome(Cells(layout, cells.options, spool), filtered)
