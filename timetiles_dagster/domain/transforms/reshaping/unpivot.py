"""Turn columns into rows. A faulty row stays one row, so that it is reported once."""

from collections.abc import Sequence

import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.files.table import FAULT, Column, Origin, literal_field
from timetiles_dagster.domain.transforms.reshaping.draft import Draft, is_literal
from timetiles_dagster.domain.transforms.reshaping.values import holds_strings
from timetiles_dagster.domain.transforms.reshaping_options import Unpivot
from timetiles_dagster.domain.transforms.step import cannot


def unpivot(transform: Unpivot, draft: Draft) -> None:
    named = list(filter(None, map(draft.find, transform.keep or transform.columns or [])))
    others = [column for column in draft.columns if column not in named and not column.is_path]
    melted = others if transform.keep else list(dict.fromkeys(named))
    if not melted:
        text = "The transform `unpivot` finds no column to turn into rows."
        raise cannot("missing_column", text)
    for column in melted:
        draft.remove(column)
    origins = {column.origin for column in melted}
    if len(origins) > 1 and any(holds_strings(column, draft) for column in melted):
        # Read afresh, digits that were cast to text would turn into numbers again.
        origins = {Origin.TYPED}
        flags = [is_literal(column).alias(literal_field(column.field)) for column in melted]
        draft.operations.append(lambda batch: batch.with_columns(flags))
    names = draft.add(transform.names_to)
    origin = origins.pop() if len(origins) == 1 else Origin.TEXT
    values = draft.add(transform.values_to, origin, cast_to=_shared_cast(melted))
    headers = pl.Series(names.field, [column.name for column in melted])
    fields = [column.field for column in melted]
    draft.multiplies = count = len(melted)

    def apply(batch: pl.DataFrame) -> pl.DataFrame:
        places = pl.int_range(batch.height * count, eager=True)
        places = places.filter((places % count == 0) | batch[FAULT].is_null()[places // count])
        rows, which = places // count, places % count
        stacked = {values.field: fields}
        if values.origin is Origin.TYPED:
            stacked[literal_field(values.field)] = list(map(literal_field, fields))
        cells = (
            pl.concat([batch[each] for each in some]).gather(which * batch.height + rows).alias(to)
            for to, some in stacked.items()
        )
        kept = batch.drop(*fields, *map(literal_field, fields), strict=False)
        return kept[rows].with_columns(headers.gather(which), *cells)

    draft.operations.append(apply)


def _shared_cast(columns: Sequence[Column]) -> ColumnType | None:
    """The cast that the stacked column keeps. Untyped cells can join text, but not dates."""
    casts = {
        column.cast_to for column in columns if column.cast_to or column.origin is Origin.TYPED
    }
    if casts == {ColumnType.TEXT} or all(column.cast_to is ColumnType.DATE for column in columns):
        return casts.pop()
    return None
