"""Work fields out again for events whose cells stand together in no file."""

from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import Any

import polars as pl

from timetiles_dagster.domain.columns.schema import Schema
from timetiles_dagster.domain.events.overlay import NULL, Aspect, Draft, aspects_of
from timetiles_dagster.domain.files.reading_options import FROM_LOCATION
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.readers.typed.writer import Writer
from timetiles_dagster.settings.dataset import KEEP_ALL, DatasetSettings
from timetiles_dagster.stages.read import cells as parsing
from timetiles_dagster.stages.scratch_batches import ScratchBatches
from timetiles_dagster.stages.sheet import Sheet
from timetiles_dagster.stages.workspace import Workspace

STILL_HOLD = {
    *("timezone", "date_order", "date_language", "coordinate_order", "decimal_mark"),
    *("default_country", "pins", "limits"),
}
"""The settings for cells that have been parsed and transformed once."""


class Deriver:
    """Reads drafts' cells as a later file of JSON records with the same roles would be read."""

    def __init__(self, workspace: Workspace, settings: DatasetSettings, schema: Schema) -> None:
        self._workspace, self._settings, self._schema = workspace, settings, schema
        self.aspects = aspects_of(schema, zones_by_location=settings.timezone == FROM_LOCATION)

    def complete(self, drafts: Iterable[Draft]) -> None:
        """Work out what is `unread`. A draft whose date cannot be read stays as it is."""
        waiting = [draft for draft in drafts if draft.unread]
        for aspect in self.aspects:
            own = [draft for draft in waiting if aspect in draft.unread]
            for row in self._read(own, aspect) if own and aspect.columns else ():
                draft = own[row[ROW] - 1]
                draft.fields |= {name: row[name] for name in aspect.fields}
                draft.unread.remove(aspect)

    def _read(self, drafts: Sequence[Draft], aspect: Aspect) -> list[dict[str, Any]]:
        # An end is read beside its start.
        start, end = self.aspects.start, self.aspects.end
        names = aspect.columns | (start.columns if aspect is end else frozenset())
        columns = [column for column in self._schema.columns if column.name in names]
        settings = self._reading_settings(names, drafts)
        source = parsing.SheetSource(Path, None, None, self._workspace, date.min)
        scratch = ScratchBatches(self._workspace)
        writer = Writer(settings.limits, scratch)
        # A typed date leaves no doubt about its order, but has lost the end of a range.
        is_typed = aspect is not end or "ended_at" in self._schema.roles
        records = (draft.cells | (draft.dates if is_typed else {}) for draft in drafts)
        writer.add_records([{c.name: each.get(c.name, NULL) for c in columns} for each in records])
        writer.flush(len(drafts))
        layout = writer.layout(keys_are_optional=True)
        source.adopt(parsing.Cells(layout, source.options(settings), scratch))
        known = Schema(columns=columns, roles=self._schema.roles)
        sheet = Sheet(source, settings, known, suggest_renames=False)
        try:
            sheet.geocode(may_ask=True)
            return pl.concat([pl.DataFrame(), *sheet.events()], how="diagonal").to_dicts()
        finally:
            sheet.discard_rows()

    def _reading_settings(self, names: frozenset[str], drafts: Sequence[Draft]) -> DatasetSettings:
        stated = self._settings.as_stated()
        # A date that is typed already is Gregorian, and only a year in its own column is not.
        is_typed = any(draft.dates.keys() & names for draft in drafts)
        kept = STILL_HOLD if is_typed else {*STILL_HOLD, "calendar"}
        return DatasetSettings.model_validate(
            {name: stated[name] for name in kept & stated.keys()}
            | {"id": KEEP_ALL, "schema": "flexible"}
        )
