"""Settle how a whole column is read, or ask."""

import re
from calendar import month_name
from typing import Literal

import polars as pl
from pydantic import Field

from timetiles_dagster.domain.assignment import assignment
from timetiles_dagster.domain.dates.facts import DateFacts
from timetiles_dagster.domain.dates.gregorian import CENTURY_PIVOT
from timetiles_dagster.domain.dates.numbers import MEANINGS, NumberKind, likeliest_kind
from timetiles_dagster.domain.dates.pattern import check_pattern
from timetiles_dagster.domain.dates.written import read_written
from timetiles_dagster.domain.files.reading_options import Calendar
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.question import Question

DateOrder = Literal["dmy", "mdy"]

_ORDER_WORDS: dict[DateOrder, str] = {"dmy": "day first", "mdy": "month first"}
CENTURY_NOTE = (
    f"Two-digit years are read as {1900 + CENTURY_PIVOT} to {1999 + CENTURY_PIVOT}, "
    "unless a year column says otherwise."
)


class DateFormat(Model):
    order: DateOrder | None = None
    """With none, a date that fits both orders is unreadable."""
    numbers: NumberKind | None = None
    pattern: str | None = None
    """A strftime format. It replaces all other reading."""
    yearless: bool = False
    """Whether the cells give day and month, and another column the year."""
    year_spans: bool = False
    """Whether 2011-12 is the season that starts in 2011, and no December."""
    early_years: bool = False
    """Whether 79 in a column of years is the year 79."""
    pivot: int = CENTURY_PIVOT
    language: str | None = None
    """Of the months' names."""
    calendar: Calendar = "gregorian"
    plausible_years: tuple[int, int] | None = None
    """A date outside these is unreadable."""
    notes: list[str] = Field(default_factory=list)
    """What was guessed, in plain words."""


def settle_format(
    facts: DateFacts,
    column_name: str,
    *,
    order: DateOrder | None,
    pattern: str | None,
    numeric: bool,
) -> DateFormat | Question:
    """`numeric` lets bare numbers be dates."""
    column = f'column "{column_name}"'
    if pattern is not None:
        check_pattern(pattern)
        notes = [CENTURY_NOTE] if re.search("%[yD]", pattern) else []
        return DateFormat(pattern=pattern, notes=[f"{column}: {note}" for note in notes])

    if len(facts.span_starts) > 1 and facts.year_spans == facts.values:
        note = f"{column}: Spans of two years, such as 2011-12, are dated by their first year."
        return DateFormat(year_spans=True, notes=[note])

    proofs: dict[DateOrder, str | None] = {"dmy": facts.day_first, "mdy": facts.month_first}
    proven = [candidate for candidate, proof in proofs.items() if proof]
    notes = []
    if order is None:
        if question := _doubt(facts, column_name):
            return question
        if proven:
            order = proven[0]
            notes.append(f"Dates are read {_ORDER_WORDS[order]}, as {proofs[order]} shows.")
        elif facts.ambiguous:
            order = "dmy"
            notes.append(f"Dates with dots, such as {facts.ambiguous}, are read day first.")
    elif proven and order not in proven:
        return _question(
            f"{column}: dates are set to be {_ORDER_WORDS[order]}, but {proofs[proven[0]]} can "
            f"only be {_ORDER_WORDS[proven[0]]}, and no value shows the opposite. "
            "Accepting keeps the setting, and rejects the rows that do not fit it.",
            {f"date_order={proven[0]}": _as_in(proven[0], proofs[proven[0]])},
            acceptance=f"Keep {_ORDER_WORDS[order]}, and reject such rows",
        )

    numbers = likeliest_kind(facts.numbers) if numeric else None
    if numbers in _ORDER_WORDS and facts.numbers.get("dmy") == facts.numbers.get("mdy"):
        if order is None:
            return _question(
                f"{column}: numbers such as 03042024 can have the day or the month first, "
                "and no value in the column settles it.",
                _orders("Day first", "Month first"),
            )
        numbers = order
    if facts.period:
        notes.append(f"A week or a quarter, such as {facts.period}, is dated by its start.")
    if numbers:
        notes.append(f"Numbers are read as {MEANINGS[numbers]}.")
    if facts.labelled:
        notes.append(f"A word before a date, as in {facts.labelled}, is passed over.")
    if facts.short_year:
        notes.append(CENTURY_NOTE)
    if facts.unknown_zone:
        notes.append(
            f"{facts.unknown_zone} cannot be read, as its zone name is unknown or has several "
            "meanings. Set date_format with that name in it, and timezone."
        )
    return DateFormat(order=order, numbers=numbers, notes=[f"{column}: {note}" for note in notes])


def format_answer(column_name: str, pattern: str) -> str:
    return assignment(["columns", column_name, "date_format"], pattern)


def _doubt(facts: DateFacts, column_name: str) -> Question | None:
    column = f'column "{column_name}"'
    if facts.day_first and facts.month_first:
        return _question(
            f"{column}: {facts.day_first} has the day first and {facts.month_first} the month. "
            "Rows that do not fit the order you choose are rejected.",
            _orders(_as_in("dmy", facts.day_first), _as_in("mdy", facts.month_first)),
        )
    could_be_year_first = facts.maybe_year_first == facts.year_last > 0
    if facts.day_first and could_be_year_first and len(facts.first_pairs) < len(facts.last_pairs):
        year_first = format_answer(column_name, _year_first_pattern(facts.day_first))
        return _question(
            f"{column}: {facts.day_first} can start with the day or with the year, "
            "and no value in the column settles it.",
            {
                "date_order=dmy": f"{facts.day_first} starts with the day",
                year_first: f"{facts.day_first} starts with the year",
            },
        )
    if (sample := facts.ambiguous_without_dots) and not (facts.day_first or facts.month_first):
        read = read_written(pl.Series([sample]), yearless=True)
        first, second = read.select("day", "month").row(0)
        days = f"{first} {month_name[second]}", f"{second} {month_name[first]}"
        return _question(
            f"{column}: {sample} can be {' or '.join(days)}, "
            "and no value in the column settles it.",
            _orders(*days),
        )
    return None


def _year_first_pattern(sample: str) -> str:
    separator = "/" if "/" in sample else "-"
    clock = ["", " %H:%M", " %H:%M:%S"][min(sample.count(":"), 2)]
    return separator.join(["%y", "%m", "%d"]) + clock


def _as_in(order: DateOrder, proof: str | None) -> str:
    return f"{_ORDER_WORDS[order].capitalize()}, as in {proof}"


def _orders(day_first: str, month_first: str) -> dict[str, str]:
    return {"date_order=dmy": day_first, "date_order=mdy": month_first}


def _question(text: str, choices: dict[str, str], acceptance: str | None = None) -> Question:
    return Question(
        reason="ambiguous_date_order", text=text, choices=choices, acceptance=acceptance
    )
