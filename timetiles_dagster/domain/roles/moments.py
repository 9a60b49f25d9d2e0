"""The columns that together give one moment, such as a date and a time, or year, month and day."""

from collections.abc import Iterator
from typing import NamedTuple

from timetiles_dagster.domain.columns.profile import ColumnProfile
from timetiles_dagster.domain.roles.context import Columns
from timetiles_dagster.domain.roles.names import Name, read_name
from timetiles_dagster.domain.roles.time_columns import (
    could_be_clock_digits,
    fits_part,
    has_times,
    holds_dates,
    is_half_day,
    is_hour,
    number_kind,
)
from timetiles_dagster.domain.roles.time_words import HALF_DAY_WORDS
from timetiles_dagster.domain.roles.words import CLOCK_PARTS, DAY_PARTS, TEMPORAL, Meaning

_THE_START = {str(Meaning.START), str(Meaning.EVENT)}
_ALSO = {Meaning.DAY: (Meaning.DATE,)}
"""Beside year and month, "date" can be the day of the month."""


class Moment(NamedTuple):
    day: Columns
    """One column of dates, or year, month and day as far as they go."""
    clock: Columns
    """None, one column of times, or hour, minute and second as far as they go."""
    day_in_parts: bool = False
    clock_in_parts: bool = False

    @property
    def columns(self) -> Columns:
        return [*self.day, *self.clock]

    @property
    def name(self) -> Name:
        return read_name(self.columns[0].name)


def find_moments(columns: Columns) -> Iterator[Moment]:
    for column in columns:
        if read_name(column.name).has(Meaning.YEAR) and _holds_years(column, columns):
            day = _with_parts(column, DAY_PARTS, columns)
            moment = Moment(day, [], day_in_parts=True)
            yield with_clock(moment, columns) if len(day) == len(DAY_PARTS) else moment
        elif holds_dates(column):
            yield with_clock(Moment([column], []), columns)


def arrange(columns: Columns) -> Moment:
    """Columns that were named for the role. Their names say which part each is, or their order."""
    meanings = [*DAY_PARTS, *CLOCK_PARTS]

    def position(column: ColumnProfile) -> int:
        name = read_name(column.name)
        found = [at for at, part in enumerate(meanings) if name.has(part)]
        if column.dates.readable:
            return 0
        if is_half_day(column):
            return len(meanings)
        return len(DAY_PARTS) if has_times(column) else (found or [columns.index(column)])[0]

    columns = sorted(columns, key=position)
    first = columns[0]
    if has_times(first) and len(columns) == 1:
        return Moment([], columns)
    years = read_name(first.name).has(Meaning.YEAR) or number_kind(first) == "year"
    in_parts = len(columns) > 1 and years and not first.dates.readable
    days = len(DAY_PARTS) if in_parts else 1
    clock = columns[days : days + len(CLOCK_PARTS) + 1]
    hours = len(clock) > 1 or (bool(clock) and is_hour(clock[0]))
    return Moment(columns[:days], clock, in_parts, hours)


def with_clock(moment: Moment, columns: Columns) -> Moment:
    """With the time of day that the table keeps in other columns, if there is one."""
    about = moment.name.besides(*TEMPORAL)
    others = [column for column in columns if column not in moment.day]
    found = []
    for column in others:
        name = read_name(column.name)
        rest = name.besides(*TEMPORAL)
        general = rest <= _THE_START and not moment.name.has(Meaning.END, Meaning.BOOKKEEPING)
        if (rest == about or general) and (clock := clock_from(column, others, moment)):
            found.append(((not column.given, rest != about, clock.clock_in_parts), clock))
    return min(found, key=lambda item: item[0])[1] if found else moment


def clock_from(column: ColumnProfile, columns: Columns, moment: Moment) -> Moment | None:
    timed = _bare_clock_from(column, columns, moment)
    if timed is None or any(letter.isalpha() for sample in column.samples for letter in sample):
        return timed
    about = read_name(column.name).besides(*TEMPORAL) - _THE_START
    for other in filter(is_half_day, columns):
        name = read_name(other.name)
        if name.besides(*TEMPORAL) - _THE_START - HALF_DAY_WORDS == about:
            return timed._replace(clock=[*timed.clock, other], clock_in_parts=True)
    return timed


def _bare_clock_from(column: ColumnProfile, columns: Columns, moment: Moment) -> Moment | None:
    name = read_name(column.name)
    if name.has(Meaning.HOUR) and is_hour(column) and (column.given or not name.has(Meaning.TIME)):
        return moment._replace(clock=_with_parts(column, CLOCK_PARTS, columns), clock_in_parts=True)
    named = name.has(Meaning.TIME, Meaning.HOUR)
    if has_times(column):
        fits = named or name.has(Meaning.START, Meaning.END, Meaning.STAMP)
    elif column.dates.times_only and name.only(Meaning.TIME, Meaning.HOUR):
        fits = True
    else:
        fits = named and could_be_clock_digits(column, name)
    return moment._replace(clock=[column], clock_in_parts=False) if fits else None


def year_column(moment: Moment, columns: Columns) -> ColumnProfile | None:
    """The column that can settle the century of this date's two-digit years."""
    years = [c for c in columns if read_name(c.name).has(Meaning.YEAR) and number_kind(c) == "year"]
    for rest in (moment.name.besides(*TEMPORAL), frozenset()):
        for column in years:
            if read_name(column.name).besides(*TEMPORAL) == rest:
                return column
    return None


def _holds_years(column: ColumnProfile, columns: Columns) -> bool:
    if not column.given or (number_kind(column) == "year" and not column.dates.readable):
        return 2 * column.dates.readable_if_named >= column.given
    # Years such as 79 or 24 need their month and day to be told from a count of years.
    whole = 2 * column.numbers.whole + 2 * column.numbers.codes > column.given
    return (
        whole and number_kind(column) is None and len(_with_parts(column, DAY_PARTS, columns)) == 3
    )


def _with_parts(first: ColumnProfile, parts: tuple[Meaning, ...], columns: Columns) -> Columns:
    about = read_name(first.name).besides(*TEMPORAL)
    found = [first]
    for part in parts[1:]:
        fitting = [
            column
            for column in columns
            if (name := read_name(column.name)).has(part, *_ALSO.get(part, ()))
            and not (part is Meaning.DAY and name.has(Meaning.YEAR))  # day_of_year
            and name.besides(*TEMPORAL) - {"num", "number"} == about
            and column not in found
            and (column.given or name.has(part))
            and fits_part(column, part)
        ]
        if not fitting:
            break
        found.append(fitting[0])
    return found
