"""Counting what kinds of value a column holds, batch by batch."""

from dataclasses import dataclass, field
from itertools import islice

import polars as pl

from timetiles_dagster.domain.dates import DateFacts, DateFormat, examine_dates, parse_dates
from timetiles_dagster.domain.files.table import Column
from timetiles_dagster.domain.folding import DIGITS
from timetiles_dagster.domain.roles.place_names import count_place_names
from timetiles_dagster.domain.values.cells import filled, run_together
from timetiles_dagster.domain.values.literals import LiteralFacts, examine_literals
from timetiles_dagster.domain.values.markers import MISSING, TRUTH, count_short_words, is_missing
from timetiles_dagster.domain.values.nested import is_nested
from timetiles_dagster.domain.values.number_facts import NumberFacts, examine_numbers
from timetiles_dagster.domain.values.numbers import WITH_WORDS

_SAMPLES = 20
_SAMPLE_LENGTH = 200
_HEAD = 500
"""The rows of each batch that give samples, and that say which short cut is worth trying."""

_PLAINLY_TEXT = rf"^(?:[^{DIGITS}]*$|[0-9a-fA-F]{{8}}-[0-9a-fA-F]{{4}}-[0-9a-fA-F]{{4}}-)"
"""No digit, or a UUID: neither a number nor a date."""


@dataclass
class Tally:
    column: Column
    date_format: str | None
    about_time: bool
    about_place: bool
    values: int = 0
    missing: int = 0
    truths: int = 0
    place_names: int = 0
    worded: int = 0
    """Amounts with words, such as 12 acres. Counted until the column shows other text."""
    has_nested: bool = False
    literals: LiteralFacts = field(default_factory=LiteralFacts)
    numbers: NumberFacts = field(default_factory=NumberFacts)
    dates: DateFacts = field(default_factory=DateFacts)
    samples: list[str] = field(default_factory=list)

    @property
    def given(self) -> int:
        return self.values - self.missing

    @property
    def all_numbers(self) -> bool:
        return self.numbers.numbers == self.given

    def add(self, cells: pl.Series, is_literal: pl.Series | None = None) -> None:
        if is_literal is not None:
            self.literals += examine_literals(cells.filter(is_literal).drop_nulls())
        cells = filled(cells).str.strip_chars()
        if cells.is_empty():
            return
        only_amounts = self.values == self.missing + self.numbers.numbers + self.worded
        self.values += len(cells)
        self._sample(cells)
        if self.about_place:
            self.place_names += count_place_names(cells)
        with_digits, text = _part_from_text(cells)
        numbers, others = examine_numbers(with_digits)
        if numbers.numbers or numbers.codes:
            self.numbers += numbers
        if only_amounts and len(others):
            self.worded += int(others.str.contains(WITH_WORDS).sum())
        missing = 0
        for some in filter(len, (others, text)):
            self.has_nested |= is_nested(some).any()
            for cell, count in count_short_words(some).items():
                word = cell.lower()
                missing += count if word in MISSING else 0
                self.truths += count if word in TRUTH else 0
        self.missing += missing

        dates, zeros = self._examine_dates(with_digits, others)
        self.dates += dates.model_copy(update={"values": len(cells) - missing - zeros})

    def _examine_dates(self, cells: pl.Series, others: pl.Series) -> tuple[DateFacts, int]:
        """The facts, and how many cells are missing only as dates, such as 0000-00-00."""
        examined = cells if self.about_time or self.date_format else others
        if examined.is_empty():
            return DateFacts(), 0
        if self.date_format:
            parsed = parse_dates(cells, DateFormat(pattern=self.date_format))
            found = parsed["at"].count()
            facts = DateFacts(values=found + int(parsed["unreadable"].sum()), clear_dates=found)
        else:
            facts = examine_dates(examined)
        unseen = len(examined) - facts.values
        return facts, unseen - int(is_missing(examined).sum()) if unseen else 0

    def _sample(self, cells: pl.Series) -> None:
        if len(self.samples) < _SAMPLES:
            head = dict.fromkeys(cells.head(_HEAD).to_list())
            fresh = islice((cell for cell in head if cell.lower() not in MISSING), _SAMPLES)
            cut = (cell[:_SAMPLE_LENGTH] for cell in fresh)
            self.samples = [*dict.fromkeys([*self.samples, *cut])][:_SAMPLES]


def _part_from_text(cells: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The cells that may be numbers or dates, and those that are plainly text."""
    head = cells.head(_HEAD).str.contains(_PLAINLY_TEXT)
    if not head.any():
        return cells, cells.clear()
    if len(head) == len(cells):
        is_text = head
    elif head.all() and _has_no_digit(cells):
        return cells.clear(), cells
    else:
        is_text = cells.str.contains(_PLAINLY_TEXT)
    return cells.filter(~is_text), cells.filter(is_text)


def _has_no_digit(cells: pl.Series) -> bool:
    text = run_together(cells)
    return text.isascii() and not any(digit in text for digit in b"0123456789")
