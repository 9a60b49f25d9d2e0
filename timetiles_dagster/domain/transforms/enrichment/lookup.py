"""Resolve a key against another table."""

import polars as pl

from timetiles_dagster.domain.columns.column_type import NUMERIC
from timetiles_dagster.domain.columns.profile import profile_table
from timetiles_dagster.domain.files.table import Column, Origin, literal_field
from timetiles_dagster.domain.transforms.enrichment.columns import (
    as_numbers,
    new_columns,
    plan_values,
)
from timetiles_dagster.domain.transforms.enrichment.consulted import Consulted
from timetiles_dagster.domain.transforms.enrichment_options import Lookup
from timetiles_dagster.domain.transforms.step import Step, StepInput, reject
from timetiles_dagster.domain.values.cells import shorten


def plan_lookup(lookup: Lookup, step_input: StepInput) -> Step:
    source, well_formed = step_input.column(lookup.column), _well_formed(lookup.pattern)
    table = _table(lookup, step_input)
    added, entries = _entries(lookup, table, step_input)

    def apply(batch: pl.DataFrame) -> pl.DataFrame:
        found = batch.with_columns(key=_key(source)).join(
            entries, on="key", how="left", maintain_order="left"
        )
        quoted = pl.lit(shorten(found["key"])) + pl.lit(f' in column "{source.name}" ')
        faults = {
            "malformed_key": (~well_formed, f"does not match the pattern {lookup.pattern}."),
            "unknown_key": (pl.col("versions").is_null(), f"is not in {table.name}."),
            "ambiguous_key": (pl.col("versions") > 1, f"has differing rows in {table.name}."),
        }
        empty = pl.lit(f'The key column "{source.name}" is empty.')
        found = reject(found, pl.col("key").is_null(), "missing_key", source.name, empty)
        for reason, (where, text) in faults.items():
            found = reject(found, where, reason, source.name, quoted + pl.lit(text))
        return found.drop("key", "versions")

    return Step([*step_input.table.layout.columns, *added], apply, notes=table.notes)


def _table(lookup: Lookup, step_input: StepInput) -> Consulted:
    tables = step_input.references
    if lookup.file is not None:
        return Consulted(lookup.file, tables.file(lookup.file, lookup.sheet), tables)
    assert lookup.dataset is not None
    return Consulted(f'the dataset "{lookup.dataset}"', tables.dataset(lookup.dataset), tables)


def _key(column: Column) -> pl.Expr:
    """The key as written, but for the .0 that spreadsheets put after a whole number."""
    text = pl.col(column.field).str.strip_chars().replace("", None)
    return text.str.replace(r"^(0|-?[1-9][0-9]*)\.0$", "$1")


def _well_formed(pattern: str | None) -> pl.Expr:
    return pl.col("key").str.contains(f"^(?:{pattern})$") if pattern else pl.lit(True)


def _entries(
    lookup: Lookup, table: Consulted, step_input: StepInput
) -> tuple[list[Column], pl.DataFrame]:
    """One row for each key, with the number of `versions` that the table has of it."""
    key = table.column(lookup.key or lookup.column)
    wanted = [table.column(name) for name in lookup.add.values()]
    profile = profile_table(table.step_input.table, table.step_input.options)
    of_numbers = {each.field for each in profile.columns if each.type in NUMERIC}
    numeric = [column for column in wanted if column.field in of_numbers]
    with table.naming_doubts():
        values = plan_values(table.step_input, numeric, dated=False)
    origins = [Origin.TYPED if column in numeric else column.origin for column in wanted]
    added = new_columns(step_input, zip(lookup.add, origins, strict=True))

    rows, cells = table.rows, []
    for old, new in zip(wanted, added, strict=True):
        if old in numeric:
            cells += as_numbers(new, values.numbers(rows, old))
            continue
        cells.append(rows[old.field].alias(new.field))
        if old.origin is Origin.TYPED:
            cells.append(rows[literal_field(old.field)].alias(literal_field(new.field)))
    distinct = rows.select(*cells, key=_key(key)).drop_nulls("key").unique()
    counted = distinct.with_columns(versions=pl.len().over("key"))
    certain = (pl.when(pl.col("versions") == 1).then(c.name).alias(c.name) for c in cells)
    return added, counted.with_columns(certain).unique("key")
