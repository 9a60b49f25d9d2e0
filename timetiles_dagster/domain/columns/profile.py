"""What each column holds, from one pass over the whole table."""

from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.columns.type_guess import count_misfits, likeliest_type
from timetiles_dagster.domain.dates import DateFacts
from timetiles_dagster.domain.dates.pattern import check_pattern
from timetiles_dagster.domain.files.reading_options import DecimalMark, ReadingOptions
from timetiles_dagster.domain.files.table import Column, Origin, Table, literal_field, sound_rows
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.words import DATED, PLACES, TEMPORAL, Meaning
from timetiles_dagster.domain.threads import THREADS
from timetiles_dagster.domain.values.cells import HEAD
from timetiles_dagster.domain.values.decimal_mark import Verdict, column_verdict, table_verdict
from timetiles_dagster.domain.values.literals import LiteralFacts
from timetiles_dagster.domain.values.number_facts import NumberFacts
from timetiles_dagster.domain.values.tally import Tally


class ColumnProfile(Model):
    name: str
    field: str
    type: ColumnType | None
    """What the column is, taken alone. None if it is empty or holds only missing markers."""
    values: int
    """Cells that are not empty."""
    misfits: dict[ColumnType, int]
    """For each type that can reject a cell, how many cells would not read as it."""
    digit_codes: bool
    """Whether it is text only because its digits are codes, like 01067."""
    samples: list[str]
    """Some distinct values, in file order and cut short."""
    missing: int
    """Cells such as NA."""
    truths: int
    place_names: int
    """About how many cells could name a place. Counted only if its name speaks of a place."""
    numbers: NumberFacts
    dates: DateFacts
    about_time: bool
    """Whether its name or a setting speaks of time. If not, its numbers were not tried as dates."""
    decimal_mark: DecimalMark | None
    """How to read 1,234 and 1.234 here. None if nothing settles it."""
    mark_guessed_from: str | None
    literals: LiteralFacts | None = None
    """None unless the format tells strings from other values."""
    has_nested: bool = False
    is_path: bool = False
    cast_to: ColumnType | None = None

    @property
    def given(self) -> int:
        """Cells that are neither empty nor a missing marker."""
        return self.values - self.missing


class Profile(Model):
    columns: list[ColumnProfile]
    rows: int
    """0 for a spool of refused payloads alone, which says nothing about the columns."""
    paths: list[ColumnProfile] = []
    """Parts of nested columns, which can have roles but are no columns of the dataset."""
    keys_are_optional: bool = False

    @property
    def columns_and_paths(self) -> list[ColumnProfile]:
        return [*self.columns, *self.paths]


def profile_table(table: Table, options: ReadingOptions) -> Profile:
    tallies = [_new_tally(column, options) for column in table.layout.columns]
    rows = 0
    with ThreadPoolExecutor(THREADS) as pool:
        for batch in table.batches():
            rows += batch.height
            # With few rows, the threads would only wait for each other in Python.
            each = pool.map if batch.height > HEAD else map
            list(each(_count, tallies, repeat(sound_rows(batch))))
    if table.layout.of_deliveries and not any(tally.values for tally in tallies):
        rows = 0

    degrees = _degree_fields(table.layout.columns, options)
    numeric = [tally for tally in tallies if tally.all_numbers and not tally.literals.numbers]
    of_table = table_verdict(
        (tally.numbers for tally in numeric if tally.column.field not in degrees),
        (tally.numbers for tally in numeric if tally.column.field in degrees),
        table.layout.separator,
    )
    columns = []
    for tally in tallies:
        origin, in_degrees = tally.column.origin, tally.column.field in degrees
        verdict = column_verdict(tally.numbers, origin, options.decimal_mark, of_table, in_degrees)
        columns.append(_conclude(tally, Verdict(".") if tally.literals.numbers else verdict))
    return Profile(
        columns=[column for column in columns if not column.is_path],
        paths=[column for column in columns if column.is_path],
        rows=rows,
        keys_are_optional=table.layout.keys_are_optional,
    )


def _count(tally: Tally, batch: pl.DataFrame) -> None:
    field = tally.column.field
    tally.add(batch[field], batch.get_column(literal_field(field), default=None))


def _new_tally(column: Column, options: ReadingOptions) -> Tally:
    own = options.for_column(column.name)
    if own.date_format:
        check_pattern(own.date_format)
    about_time = (
        read_name(column.name).has(*TEMPORAL, *DATED)
        or ColumnType.DATE in (own.type, column.cast_to)
        or _is_among(column, options.roles.occurred_at, options.roles.ended_at)
    )
    return Tally(column, own.date_format, about_time, read_name(column.name).has(*PLACES))


def _degree_fields(columns: list[Column], options: ReadingOptions) -> set[str]:
    # With no latitude beside it, "long" or "longitud" is a length.
    located = any(read_name(column.name).has(Meaning.LATITUDE) for column in columns)
    return {
        column.field
        for column in columns
        if (located and read_name(column.name).has(Meaning.LATITUDE, Meaning.LONGITUDE))
        or _is_among(column, options.roles.latitude, options.roles.longitude)
    }


def _is_among(column: Column, *roles: list[str] | None) -> bool:
    return any(column.name.casefold() == name.casefold() for names in roles for name in names or [])


def _conclude(tally: Tally, verdict: Verdict) -> ColumnProfile:
    misfits = count_misfits(tally, verdict.mark or ".")
    kind = likeliest_type(tally, misfits, verdict.mark or ".")
    literals = tally.literals if tally.column.origin is Origin.TYPED else None
    if literals is not None and kind is ColumnType.NUMBER:
        misfits[kind] = 0
    only_digits = tally.given > 0 and tally.numbers.numbers + tally.numbers.codes == tally.given
    return ColumnProfile(
        name=tally.column.name,
        field=tally.column.field,
        type=kind if tally.given else None,
        values=tally.values,
        misfits=misfits,
        digit_codes=kind is ColumnType.TEXT and only_digits,
        samples=list(tally.samples),
        missing=tally.missing,
        truths=tally.truths,
        place_names=tally.place_names,
        numbers=tally.numbers,
        dates=tally.dates,
        about_time=tally.about_time,
        decimal_mark=verdict.mark,
        mark_guessed_from=verdict.guessed_from if verdict.mark else None,
        literals=literals,
        has_nested=tally.has_nested,
        is_path=tally.column.is_path,
        cast_to=tally.column.cast_to,
    )
