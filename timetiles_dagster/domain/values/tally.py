"""Counting what kinds of value a column holds, batch by batch."""

from dataclasses import dataclass, field
from itertools import islice

import polars as pl

from timetiles_dagster.domain.dates import DateFacts, DateFormat, examine_dates, parse_dates
from timetiles_dagster.domain.dates.facts import examine_plain_dates
from timetiles_dagster.domain.files.table import Column
from timetiles_dagster.domain.folding import DIGITS
from timetiles_dagster.domain.roles.place_names import count_place_names
from timetiles_dagster.domain.values.cells import HEAD, all_match, filled, run_together
from timetiles_dagster.domain.values.literals import LiteralFacts, examine_literals
from timetiles_dagster.domain.values.markers import MISSING, TRUTH, count_short_words, is_missing
from timetiles_dagster.domain.values.nested import is_nested
from timetiles_dagster.domain.values.number_facts import (
    NumberFacts,
    examine_numbers,
    examine_plain_numbers,
)
from timetiles_dagster.domain.values.numbers import PLAIN, WITH_WORDS

_SAMPLES = 20
_SAMPLE_LENGTH = 200

_PLAINLY_TEXT = rf"^(?:[^{DIGITS}]*$|[0-9a-fA-F]{{8}}-[0-9a-fA-F]{{4}}-[0-9a-fA-F]{{4}}-)"
"""No digit, or a UUID: neither a number nor a date."""

_IN_DIGITS = {digit.encode()[0] for digit in f"0123456789{DIGITS}".replace("-", "")}
"""The first byte of each digit in any script."""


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
        cells = filled(cells)
        if cells.is_empty():
            return
        # What a program wrote has no spaces around it, and needs no other look.
        if all_match(cells, PLAIN):
            self.numbers += examine_plain_numbers(cells)
            self._add_dates(cells, cells.clear(), len(cells))
        elif not self.date_format and (dates := examine_plain_dates(cells)):
            self.dates += dates
        else:
            cells = cells.str.strip_chars()
            self._add_any(cells)
        self.values += len(cells)
        self._sample(cells)
        if self.about_place:
            self.place_names += count_place_names(cells)

    def _add_any(self, cells: pl.Series) -> None:
        only_amounts = self.values == self.missing + self.numbers.numbers + self.worded
        everything = run_together(cells)
        with_digits, text = _part_from_text(cells, everything)
        numbers, others = examine_numbers(with_digits)
        if numbers.numbers or numbers.codes:
            self.numbers += numbers
        if only_amounts and len(others):
            self.worded += int(others.str.contains(WITH_WORDS).sum())
        if not self.has_nested and (b"{" in everything or b"[" in everything):
            self.has_nested = is_nested(cells).any()
        missing = 0
        for some in (others, text):
            for cell, count in count_short_words(some).items():
                word = cell.lower()
                missing += count if word in MISSING else 0
                self.truths += count if word in TRUTH else 0
        self.missing += missing
        self._add_dates(with_digits, others, len(cells) - missing)

    def _add_dates(self, with_digits: pl.Series, others: pl.Series, given: int) -> None:
        dates, zeros = self._examine_dates(with_digits, others)
        self.dates += dates.model_copy(update={"values": given - zeros})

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
            head = dict.fromkeys(cells.head(HEAD).to_list())
            fresh = islice((cell for cell in head if cell.lower() not in MISSING), _SAMPLES)
            cut = (cell[:_SAMPLE_LENGTH] for cell in fresh)
            self.samples = [*dict.fromkeys([*self.samples, *cut])][:_SAMPLES]


def _part_from_text(cells: pl.Series, everything: bytes) -> tuple[pl.Series, pl.Series]:
    """The cells that may be numbers or dates, and those that are plainly text."""
    if not any(byte in everything for byte in _IN_DIGITS):
        return cells.clear(), cells
    is_text = cells.head(HEAD).str.contains(_PLAINLY_TEXT)
    if not is_text.any():
        return cells, cells.clear()
    if len(cells) > HEAD:
        is_text = cells.str.contains(_PLAINLY_TEXT)
    return cells.filter(~is_text), cells.filter(is_text)
