"""What each column holds, from one pass over the whole table."""

from dataclasses import dataclass, field

import polars as pl

from timetiles_dagster.domain.column_type import ColumnType
from timetiles_dagster.domain.dates import DateFacts, DateFormat, examine_dates, parse_dates
from timetiles_dagster.domain.dates.pattern import check_pattern
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.reading_options import DecimalMark, ReadingOptions
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.words import Meaning
from timetiles_dagster.domain.table import FAULT, Column, Table
from timetiles_dagster.domain.values.decimal_mark import Verdict, column_verdict, table_verdict
from timetiles_dagster.domain.values.markers import MISSING, TRUTH, short_words
from timetiles_dagster.domain.values.number_facts import NumberFacts, examine_numbers

SAMPLES = 20
_SAMPLE_LENGTH = 200
_SAMPLED_ROWS = 500
"""Of each batch, until there are enough samples."""


class ColumnProfile(Model):
    name: str
    field: str
    type: ColumnType | None
    """What the column is, taken alone. None if it is empty or holds only missing markers."""
    values: int
    """Cells that are not empty."""
    misfits: dict[ColumnType, int]
    """For each type but text, how many cells would not read as it."""
    digit_codes: bool
    """Whether it is text only because its digits are codes, like 01067."""
    samples: list[str]
    """Some distinct values, in file order and cut short."""
    missing: int
    """Cells such as NA."""
    truths: int
    numbers: NumberFacts
    dates: DateFacts
    decimal_mark: DecimalMark | None
    """How to read 1,234 and 1.234 here. None if nothing settles it."""
    mark_guessed_from: str | None

    @property
    def given(self) -> int:
        """Cells that are neither empty nor a missing marker."""
        return self.values - self.missing


class Profile(Model):
    columns: list[ColumnProfile]
    rows: int


@dataclass
class _Tally:
    column: Column
    date_format: str | None
    values: int = 0
    missing: int = 0
    truths: int = 0
    numbers: NumberFacts = field(default_factory=NumberFacts)
    dates: DateFacts = field(default_factory=DateFacts)
    samples: dict[str, None] = field(default_factory=dict)

    def add(self, cells: pl.Series) -> None:
        cells = cells.drop_nulls().str.strip_chars()
        if cells.is_empty():
            return
        self.values += len(cells)
        numbers, others = examine_numbers(cells)
        self.numbers += numbers
        words = short_words(others).drop_nulls()
        self.truths += int(words.is_in(list(TRUTH)).sum())
        is_marker = words.is_in(list(MISSING))
        if is_marker.any():
            self.missing += int(is_marker.sum())
            cells = cells.filter(~short_words(cells).is_in(list(MISSING)).fill_null(False))
        self.dates += self._examine_dates(cells)
        if len(self.samples) < SAMPLES:
            head = cells.head(_SAMPLED_ROWS).str.head(_SAMPLE_LENGTH)
            self.samples |= dict.fromkeys(head.unique(maintain_order=True).head(SAMPLES))

    def _examine_dates(self, cells: pl.Series) -> DateFacts:
        if self.date_format is None:
            return examine_dates(cells)
        check_pattern(self.date_format)
        parsed = parse_dates(cells, DateFormat(pattern=self.date_format))
        dates = parsed["at"].count()
        return DateFacts(values=dates + int(parsed["unreadable"].sum()), clear_dates=dates)

    @property
    def all_numbers(self) -> bool:
        return self.numbers.numbers == self.values - self.missing


def profile_table(table: Table, options: ReadingOptions) -> Profile:
    tallies = [
        _Tally(column, options.for_column(column.name).date_format)
        for column in table.layout.columns
    ]
    rows = 0
    for batch in table.batches():
        rows += batch.height
        sound = sound_rows(batch)
        for tally in tallies:
            tally.add(sound[tally.column.field])

    degrees = {tally.column.field for tally in tallies if _holds_degrees(tally.column, options)}
    numeric = [tally for tally in tallies if tally.all_numbers]
    of_table = table_verdict(
        (tally.numbers for tally in numeric if tally.column.field not in degrees),
        (tally.numbers for tally in numeric if tally.column.field in degrees),
        table.layout.separator,
    )
    columns = []
    for tally in tallies:
        origin, in_degrees = tally.column.origin, tally.column.field in degrees
        verdict = column_verdict(tally.numbers, origin, options.decimal_mark, of_table, in_degrees)
        columns.append(_conclude(tally, verdict))
    return Profile(columns=columns, rows=rows)


def sound_rows(batch: pl.DataFrame) -> pl.DataFrame:
    """A faulty row's cells may be in the wrong columns, so they decide nothing."""
    return batch.filter(batch[FAULT].is_null()) if batch[FAULT].count() else batch


def _holds_degrees(column: Column, options: ReadingOptions) -> bool:
    named = [*(options.roles.latitude or []), *(options.roles.longitude or [])]
    name = read_name(column.name)
    # "long" and "longitud" are also lengths, so they count only with nothing else in the name.
    return (
        name.has(Meaning.LATITUDE)
        or (name.has(Meaning.LONGITUDE) and not name.besides(*_ABOUT_LONGITUDE))
        or column.name.casefold() in {other.casefold() for other in named}
    )


_ABOUT_LONGITUDE = (Meaning.LONGITUDE, Meaning.DEGREES, Meaning.START, Meaning.END, Meaning.EVENT)


def _conclude(tally: _Tally, verdict: Verdict) -> ColumnProfile:
    given, facts = tally.values - tally.missing, tally.numbers
    fractions = facts.fractions(verdict.mark or ".")
    whole = facts.whole + facts.undecided_points + facts.undecided_commas - fractions
    dates = tally.dates
    # Among dates, 1898 is a year.
    years = 0 if tally.date_format else dates.numbers.get("year", 0)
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
    if phones:
        kind = ColumnType.TEXT
    only_digits = given > 0 and facts.numbers + facts.codes == given
    return ColumnProfile(
        name=tally.column.name,
        field=tally.column.field,
        type=kind if given else None,
        values=tally.values,
        misfits=misfits,
        digit_codes=kind is ColumnType.TEXT and only_digits,
        samples=list(tally.samples)[:SAMPLES],
        missing=tally.missing,
        truths=tally.truths,
        numbers=facts,
        dates=tally.dates,
        decimal_mark=verdict.mark,
        mark_guessed_from=verdict.guessed_from if verdict.mark else None,
    )
