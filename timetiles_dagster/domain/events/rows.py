"""A batch of cells becomes rows with an identity, each either good or rejected."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.events.identity import column_ids, content_hashes, short_hashes
from timetiles_dagster.domain.events.on_change import OnChange
from timetiles_dagster.domain.files.table import FAULT, ROW, column_named
from timetiles_dagster.domain.reading import Reading
from timetiles_dagster.domain.reading.convert import Converted, convert
from timetiles_dagster.domain.reading.spellings import spelt_hashes
from timetiles_dagster.domain.values.columns import ColumnReading
from timetiles_dagster.domain.values.plain_text import plain_name, plain_text

REJECTION = ["reject_reason", "reject_column", "reject_message"]
RANKED_TYPES = (ColumnType.DATE, ColumnType.INTEGER, ColumnType.NUMBER)


class Identity(NamedTuple):
    id_columns: Sequence[str]
    newest_by: str | None
    not_in_id: Sequence[tuple[str, OnChange]] = ()


class Rows(NamedTuple):
    good: pl.DataFrame
    """Also with their typed values, by field. A date is a whole moment."""
    rejected: pl.DataFrame


def prepare(batch: pl.DataFrame, reading: Reading, identity: Identity) -> Rows:
    converted = convert(batch, reading)
    hashes = content_hashes(converted.canonical, reading.hashed_names)
    whole = content_hashes(converted.canonical, reading.names) if reading.repeats else hashes
    in_id, compared, as_compared = reading, converted.canonical, reading
    ids = hashes
    if identity.not_in_id:
        in_id = _without(reading, fields_named(reading, [name for name, _ in identity.not_in_id]))
        ids = content_hashes(converted.canonical, in_id.hashed_names)
        compared, as_compared = _without_ignored_values(converted.canonical, reading, identity)
        whole = content_hashes(compared, reading.names)
    rows = converted.events.with_columns(
        id=ids, content_hash=short_hashes(whole), rank=_ranks(converted, reading, identity)
    )
    if columns := [
        column
        for name in identity.id_columns
        if (column := column_named(reading.columns_and_paths, name))
    ]:
        rows = _with_column_ids(rows, columns, batch, converted)
        if reading.spelt:
            # The id says that it is the same event, so a step from 1.1 to 1.10 is a change.
            spelt = spelt_hashes(batch, compared, as_compared)
            rows = rows.with_columns(content_hash=short_hashes(spelt))
    elif reading.twins:
        spelt = spelt_hashes(batch, compared, as_compared)
        own_ids = spelt if in_id is reading else spelt_hashes(batch, converted.canonical, in_id)
        rows = _with_twins_apart(rows, hashes.is_in(reading.twins), own_ids, spelt)
    is_good = rows["reject_reason"].is_null()
    # A malformed row's cells may have shifted, so what stands in its id column is no id.
    has_id = pl.lit(bool(identity.id_columns)) & (pl.col("reject_reason") != "malformed_row")
    rejected = rows.filter(~is_good).select(ROW, *REJECTION, id=pl.when(has_id).then("id"))
    row_hashes = content_hashes(_as_written(batch, ~is_good), reading.names)
    rejected = rejected.with_columns(row_hash=row_hashes)
    values = converted.values.with_columns(converted.moments)
    return Rows(rows.drop(REJECTION).hstack(values).filter(is_good), rejected)


def fields_named(reading: Reading, names: Collection[str]) -> list[str]:
    wanted = {plain_name(name).casefold() for name in names}
    return [each.field for each in reading.columns if plain_name(each.name).casefold() in wanted]


def _without(reading: Reading, fields: Collection[str]) -> Reading:
    """A table that has no other column keeps these, as its rows would all be one."""
    others = [column for column in reading.columns if column.field not in fields]
    rest = reading.model_copy(update={"columns": others})
    return rest if rest.hashed_names else reading


def _without_ignored_values(
    canonical: pl.DataFrame, reading: Reading, identity: Identity
) -> tuple[pl.DataFrame, Reading]:
    """Of an ignored column only being filled counts, so that its first value is stored."""
    ignored = fields_named(reading, [name for name, how in identity.not_in_id if how == "ignore"])
    # An event's rank is stored only with a change.
    ranking = fields_named(reading, [identity.newest_by] if identity.newest_by else [])
    ignored = [field for field in ignored if field not in ranking]
    marks = (pl.col(field).str.head(0) for field in ignored)
    spelt = [field for field in reading.spelt if field not in ignored]
    return canonical.with_columns(marks), reading.model_copy(update={"spelt": spelt})


def _with_twins_apart(
    rows: pl.DataFrame, is_twin: pl.Series, ids: pl.Series, spelt: pl.Series
) -> pl.DataFrame:
    """Each twin gets the hash of its spelling, which for the plainest one is the usual hash.

    An earlier file may have left another spelling under that id, so the content counts as changed.
    A later one may bring another spelling alone, so a rank keeps that from taking the event over.
    """
    changed = -1 - short_hashes(spelt)
    return rows.with_columns(
        id=pl.when(is_twin).then(ids).otherwise("id"),
        content_hash=pl.when(is_twin).then(changed).otherwise("content_hash"),
        rank=pl.coalesce("rank", pl.when(is_twin).then(0.0)),
    )


def _as_written(batch: pl.DataFrame, where: pl.Series) -> pl.DataFrame:
    """A broken line of JSON has no cells, so only its fault tells it from another."""
    rows = batch.filter(where)
    first, *others = (
        name
        for name, kind in rows.schema.items()
        if kind == pl.String and not name.startswith(FAULT)
    )
    is_bare = pl.all_horizontal(pl.col(first, *others).is_null())
    return rows.with_columns(pl.when(is_bare).then(FAULT).otherwise(first).alias(first))


def _ranks(converted: Converted, reading: Reading, identity: Identity) -> pl.Expr | pl.Series:
    column = (
        column_named(reading.columns_and_paths, identity.newest_by) if identity.newest_by else None
    )
    if column is None or column.type not in RANKED_TYPES:
        return pl.lit(None, pl.Float64)
    return converted.values[column.field].to_physical().cast(pl.Float64)


def _with_column_ids(
    rows: pl.DataFrame, columns: list[ColumnReading], batch: pl.DataFrame, converted: Converted
) -> pl.DataFrame:
    parts = [_id_text(column, batch, converted) for column in columns]
    rows = rows.with_columns(id=column_ids(parts))
    for column, part in zip(columns, parts, strict=True):
        if part.has_nulls():
            lacks = pl.lit(part.is_null()) & pl.col("reject_reason").is_null()
            why = ["missing_id", column.name, f'The id column "{column.name}" is empty.']
            rows = rows.with_columns(
                pl.when(lacks).then(pl.lit(text)).otherwise(name).alias(name)
                for name, text in zip(REJECTION, why, strict=True)
            )
    return rows


def _id_text(column: ColumnReading, batch: pl.DataFrame, converted: Converted) -> pl.Series:
    """Whole numbers and dates have one spelling. All else keeps its own: 1.10 is not 1.1."""
    canonical = converted.canonical[column.field]
    if column.type in (ColumnType.INTEGER, ColumnType.DATE, ColumnType.BOOLEAN):
        return canonical
    return plain_text(batch[column.field]).zip_with(canonical.is_not_null(), canonical)
