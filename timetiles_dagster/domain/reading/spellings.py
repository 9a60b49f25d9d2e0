"""Rows that differ only in how their text spells a value, as the versions 1.1 and 1.10 do.

A row's hash cannot tell them apart. A workbook stores both as the number 1.1, so each must equal
that row, and therefore the other. But one sheet has one writer, whose two spellings may mean two
things. So within a sheet such twins are found, and all of them are kept.
"""

from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.columns.profile import ColumnProfile, Profile
from timetiles_dagster.domain.events.identity import content_hashes
from timetiles_dagster.domain.files.table import Table, sound_rows
from timetiles_dagster.domain.reading.decisions import Reading
from timetiles_dagster.domain.values.columns import ColumnReading, as_spelt, read_column

_PADDED = r"^[0-9]+[.,][0-9]*[1-9]0+$"


class Spellings(NamedTuple):
    spelt: list[str]
    twins: list[str]
    notes: list[str]


def survey_spellings(table: Table, profile: Profile, reading: Reading) -> Spellings:
    """Find the columns with several spellings of a value, and the twins. Few tables need a pass."""
    planned = zip(reading.columns, profile.columns, strict=True)
    columns = [column for column, facts in planned if _may_be_respelled(column, facts)]
    notes: list[str] = []
    rivals: dict[str, pl.Series] = {}
    for column in columns:
        values, note = _values_with_rivals(table, column)
        notes += filter(None, [note])
        if len(values):
            rivals[column.field] = values
    spelt = [column.field for column in columns]
    may_have_twins = rivals or reading.repeats
    twins = (
        _twins(table, reading.model_copy(update={"spelt": spelt}), rivals) if may_have_twins else []
    )
    return Spellings(spelt, twins, notes)


def spelt_hashes(batch: pl.DataFrame, canonical: pl.DataFrame, reading: Reading) -> pl.Series:
    """A row's usual hash if its text has the plainest spelling, and else one of its own."""
    columns = [column for column in reading.columns if column.field in reading.spelt]
    cells = canonical.with_columns(as_spelt(batch, each).alias(each.field) for each in columns)
    return content_hashes(cells, reading.names)


def _may_be_respelled(column: ColumnReading, facts: ColumnProfile) -> bool:
    # Outside JSON, the digits in a mixed column are numbers.
    has_strings = column.type is ColumnType.MIXED and facts.literals is not None
    if column.type is not ColumnType.TEXT and not has_strings:
        return False
    grouped = column.decimal_mark == "," and facts.numbers.undecided_points
    numbers = column.has_numbers and (facts.numbers.respelled or grouped)
    return bool(numbers or column.has_times or column.dates)


def _values_with_rivals(table: Table, column: ColumnReading) -> tuple[pl.Series, str | None]:
    """The hashes of the values that are spelt in several ways, and a note if one is like 1.10."""
    pairs, note = [pl.DataFrame(schema={"value": pl.UInt64, "spelling": pl.UInt64})], None
    for batch in map(sound_rows, table.batches(column.fields)):
        cells = pl.DataFrame(
            {"value": read_column(batch, column).canonical, "spelling": as_spelt(batch, column)}
        ).drop_nulls()
        pairs.append(cells.select(pl.all().hash()).unique())
        value, spelling = pl.col("value"), pl.col("spelling")
        padded = cells.filter(value != spelling, spelling.str.contains(_PADDED))
        if note is None and padded.height:
            note = _note(column.name, *padded.row(0))
    values = pl.concat(pairs).unique()["value"]
    return values.filter(values.is_duplicated()).unique(), note


def _note(name: str, value: str, spelling: str) -> str:
    return (
        f'column "{name}": With no `id`, a row with {spelling} and an otherwise equal row with '
        f"{value} in another file count as the same, as a workbook stores them alike. "
        f"columns.{name}.type=text tells them apart."
    )


def _twins(table: Table, reading: Reading, rivals: dict[str, pl.Series]) -> list[str]:
    hashes = [pl.DataFrame(schema={"usual": pl.String, "spelling": pl.UInt64})]
    for batch in map(sound_rows, table.batches()):
        canonical = pl.DataFrame(
            {c.field: read_column(batch, c).canonical for c in reading.columns}
        )
        suspects = (pl.col(field).hash().is_in(some.implode()) for field, some in rivals.items())
        # A row without the repeated key may be the twin of one that has it.
        everyone = pl.repeat(bool(reading.repeats), pl.len())
        where = canonical.select(pl.any_horizontal(everyone, *suspects)).to_series()
        if where.any():
            batch, canonical = batch.filter(where), canonical.filter(where)
            usual = content_hashes(canonical, reading.hashed_names)
            spelling = spelt_hashes(batch, canonical, reading).hash()
            hashes.append(pl.DataFrame({"usual": usual, "spelling": spelling}).unique())
    usual = pl.concat(hashes).unique()["usual"]
    return usual.filter(usual.is_duplicated()).unique().sort().to_list()
