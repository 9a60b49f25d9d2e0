"""What each column holds, from one pass over the whole table."""

import re
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

import polars as pl

from timetiles_dagster.domain.column_type import ColumnType
from timetiles_dagster.domain.dates import DateFacts
from timetiles_dagster.domain.dates.pattern import check_pattern
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.reading_options import DecimalMark, ReadingOptions
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.words import DATED, TEMPORAL, Meaning
from timetiles_dagster.domain.table import FAULT, Column, Origin, Table, literal_field
from timetiles_dagster.domain.threads import THREADS
from timetiles_dagster.domain.values.decimal_mark import Verdict, column_verdict, table_verdict
from timetiles_dagster.domain.values.literals import LiteralFacts
from timetiles_dagster.domain.values.number_facts import NumberFacts
from timetiles_dagster.domain.values.tally import Tally

_IP_ADDRESS = re.compile(r"\d{1,3}(?:\.(?:[01]\d\d|2[0-4]\d|25[0-5])){3}")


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

    @property
    def given(self) -> int:
        """Cells that are neither empty nor a missing marker."""
        return self.values - self.missing


class Profile(Model):
    columns: list[ColumnProfile]
    rows: int
    paths: list[ColumnProfile] = []
    """Parts of nested columns, which can have roles but are no columns of the dataset."""
    keys_are_optional: bool = False


def profile_table(table: Table, options: ReadingOptions) -> Profile:
    tallies = [_new_tally(column, options) for column in table.layout.columns]
    rows = 0
    with ThreadPoolExecutor(THREADS) as pool:
        for batch in table.batches():
            rows += batch.height
            list(pool.map(_count, tallies, repeat(sound_rows(batch))))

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


def sound_rows(batch: pl.DataFrame) -> pl.DataFrame:
    """A faulty row's cells may be in the wrong columns, so they decide nothing."""
    return batch.filter(batch[FAULT].is_null()) if batch[FAULT].count() else batch


def _new_tally(column: Column, options: ReadingOptions) -> Tally:
    own = options.for_column(column.name)
    if own.date_format:
        check_pattern(own.date_format)
    about_time = (
        read_name(column.name).has(*TEMPORAL, *DATED)
        or own.type is ColumnType.DATE
        or _is_among(column, options.roles.occurred_at, options.roles.ended_at)
    )
    return Tally(column, own.date_format, about_time)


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
    given, facts = tally.values - tally.missing, tally.numbers
    fractions = facts.fractions(verdict.mark or ".")
    whole = facts.whole + facts.undecided_points + facts.undecided_commas - fractions
    dates = tally.dates
    # Among dates, 1898 is a year.
    years = dates.numbers.get("year", 0) if tally.about_time else 0
    misfits = {
        ColumnType.INTEGER: given - whole,
        ColumnType.NUMBER: given - facts.numbers,
        ColumnType.BOOLEAN: given - tally.truths,
        ColumnType.DATE: max(0, dates.values - dates.clear_dates - dates.lookalikes - years),
    }
    kind = next((kind for kind, count in misfits.items() if not count), ColumnType.TEXT)
    if tally.date_format and not misfits[ColumnType.DATE]:
        kind = ColumnType.DATE
    if kind is ColumnType.DATE and dates.values and not dates.readable:
        kind = ColumnType.TEXT
    if kind is ColumnType.INTEGER and (facts.decimals or fractions):
        kind = ColumnType.NUMBER
    # 612 345 678 is a phone number, but only the column's name can say so.
    phones = kind is ColumnType.INTEGER and read_name(tally.column.name).only(Meaning.PHONE)
    if phones or (
        kind is ColumnType.INTEGER and _holds_ip_addresses(tally.column.name, tally.samples)
    ):
        kind = ColumnType.TEXT
    literals = tally.literals if tally.column.origin is Origin.TYPED else None
    if literals is not None:
        kind = literals.column_type(given, kind)
        if kind is ColumnType.NUMBER:
            misfits[kind] = 0
    elif kind is ColumnType.TEXT and 0 < tally.worded == given - facts.numbers < facts.numbers:
        kind = ColumnType.MIXED
    only_digits = given > 0 and facts.numbers + facts.codes == given
    return ColumnProfile(
        name=tally.column.name,
        field=tally.column.field,
        type=kind if given else None,
        values=tally.values,
        misfits=misfits,
        digit_codes=kind is ColumnType.TEXT and only_digits,
        samples=list(tally.samples),
        missing=tally.missing,
        truths=tally.truths,
        numbers=facts,
        dates=tally.dates,
        about_time=tally.about_time,
        decimal_mark=verdict.mark,
        mark_guessed_from=verdict.guessed_from if verdict.mark else None,
        literals=literals,
        has_nested=tally.has_nested,
        is_path=tally.column.is_path,
    )


def _holds_ip_addresses(name: str, samples: Collection[str]) -> bool:
    """192.168.100.200 can be an amount, but hardly three such values in a row."""
    named = "ip" in re.split(r"[\W_]+", name.casefold())
    return (named or len(samples) > 2) and all(map(_IP_ADDRESS.fullmatch, samples))
