"""Run a dataset's transforms over a sheet's cells, once."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.files.table import FAULT_COLUMN, FAULT_REASON, Layout, Table
from timetiles_dagster.domain.question import MISSING_COLUMN, Question
from timetiles_dagster.domain.transforms.enrichment import plan_enrichment
from timetiles_dagster.domain.transforms.enrichment_options import Enrichment
from timetiles_dagster.domain.transforms.reshaping import plan_reshaping
from timetiles_dagster.domain.transforms.step import Step, StepInput, Transformed, Unplannable
from timetiles_dagster.settings.dataset import DatasetSettings
from timetiles_dagster.stages.read.cells import Cells
from timetiles_dagster.stages.scratch_batches import ScratchBatches
from timetiles_dagster.stages.workspace import Workspace


class SheetTable(NamedTuple):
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

    def batches(self, fields: Collection[str] | None = None) -> Iterator[pl.DataFrame]:
        blanks = [pl.lit(None, pl.String).alias(name) for name in (FAULT_REASON, FAULT_COLUMN)]
        return (batch.with_columns(blanks) for batch in self.cells.batches(fields))


def transform(cells: Cells, settings: DatasetSettings, workspace: Workspace) -> SheetTable:
    if not settings.transforms:
        return SheetTable(cells)
    outcome = _transform(cells, settings, workspace)
    # With no rows, an answer would change nothing.
    return SheetTable(cells) if outcome.question and not cells.layout.rows else outcome


def _transform(cells: Cells, settings: DatasetSettings, workspace: Workspace) -> SheetTable:
    source = _WithFaultColumns(cells)
    table: Table = source
    steps: list[Step] = []
    for each in settings.transforms:
        step_input = StepInput(table, settings, workspace.references)
        try:
            if isinstance(each, Enrichment):
                steps.append(plan_enrichment(each, step_input))
            else:
                steps.append(plan_reshaping(each, step_input))
        except Unplannable as doubt:
            return SheetTable(cells, question=doubt.question)
        if all(column.is_path for column in steps[-1].columns):
            text = "The transforms leave no column. Correct them in timetiles.yaml."
            return SheetTable(cells, question=Question(reason=MISSING_COLUMN, text=text))
        table = Transformed(table, steps[-1])

    scratch, filtered = ScratchBatches(workspace), 0
    for batch in source.batches():
        filtered += _run(steps, batch, scratch)
    notes = [*cells.layout.notes, *dict.fromkeys(note for step in steps for note in step.notes)]
    layout = table.layout.model_copy(update={"rows": scratch.height + filtered, "notes": notes})
    return SheetTable(Cells(layout, cells.options, scratch), filtered)


def _run(steps: list[Step], batch: pl.DataFrame, scratch: ScratchBatches) -> int:
    """Keeps what the steps make of the batch, and counts the rows that they filter."""
    if not (steps and batch.height):
        scratch.add(batch)
        return 0
    step, filtered = steps[0], 0
    for piece in step.pieces(batch):
        result = step.apply(piece)
        filtered += piece.height - result.height if step.filters else 0
        filtered += _run(steps[1:], result, scratch)
    return filtered
