"""Whether 1,234 is a little over one or over a thousand."""

from collections.abc import Iterable
from typing import NamedTuple

from timetiles_dagster.domain.files.reading_options import DecimalMark
from timetiles_dagster.domain.files.table import Origin
from timetiles_dagster.domain.values.number_facts import NumberFacts

_MARK_BY_SEPARATOR: dict[str | None, DecimalMark] = {",": ".", ";": ","}
"""Spreadsheets separate by semicolons where the comma is taken."""


class Verdict(NamedTuple):
    mark: DecimalMark | None
    """None if nothing settles it."""
    guessed_from: str | None = None
    """What outside the column settled it, in plain words."""


def table_verdict(
    amounts: Iterable[NumberFacts], degrees: Iterable[NumberFacts], separator: str | None
) -> Verdict:
    """What the table's columns of numbers and its separator say.

    Coordinates are often pasted from elsewhere, so they can only back or doubt the separator.
    """
    marks = {mark for facts in amounts for mark in _proven(facts)}
    if marks:
        return Verdict(_only(marks), "the table's other numbers")
    marks = {mark for facts in degrees for mark in _proven(facts) | _degree_marks(facts)}
    if separator in _MARK_BY_SEPARATOR:
        return Verdict(_only(marks | {_MARK_BY_SEPARATOR[separator]}), "the file's separator")
    return Verdict(_only(marks), "the table's coordinates")


def column_verdict(
    facts: NumberFacts, origin: Origin, setting: DecimalMark | None, table: Verdict, degrees: bool
) -> Verdict:
    """A column's decimal mark: by its own values, else by the setting, else by the table."""
    if facts.undecided is None:
        return Verdict(".")
    proven = _proven(facts)
    if origin is Origin.WORKBOOK and facts.undecided_points and not facts.undecided_padded:
        # A number cell has a point in any locale, but never a last zero: that was typed as text.
        proven.add(".")
    if degrees and not (facts.undecided_points and facts.undecided_commas):
        proven = _degree_marks(facts)
    if mark := _only(proven) or setting:
        return Verdict(mark)
    return Verdict(None) if proven else table


def _proven(facts: NumberFacts) -> set[DecimalMark]:
    return _marks(facts.prove_point, facts.prove_comma)


def _degree_marks(facts: NumberFacts) -> set[DecimalMark]:
    """The marks in a column of degrees. No angle reaches a thousand, so each is a decimal mark."""
    return _marks(facts.undecided_points, facts.undecided_commas)


def _marks(points: int, commas: int) -> set[DecimalMark]:
    counts: dict[DecimalMark, int] = {".": points, ",": commas}
    return {mark for mark, count in counts.items() if count}


def _only(marks: set[DecimalMark]) -> DecimalMark | None:
    return next(iter(marks)) if len(marks) == 1 else None
