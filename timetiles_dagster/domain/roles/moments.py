"""The columns that together give one moment, such as a date and a time, or year, month and day."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from timetiles_dagster.domain.columns.profile import ColumnProfile
from timetiles_dagster.domain.dates.day_words import without_era
from timetiles_dagster.domain.roles.context import Columns, Context
from timetiles_dagster.domain.roles.names import Name, read_name
from timetiles_dagster.domain.roles.scoring import Scored, points, ranked
from timetiles_dagster.domain.roles.time_columns import (
    are_day_parts,
    could_be_clock_digits,
    fits_part,
    has_dotted_times,
    has_own_times,
    has_times,
    holds_dates,
    is_half_day,
    is_hour,
    number_kind,
    shows_hours_of_day,
)
from timetiles_dagster.domain.roles.time_words import HALF_DAY_WORDS
from timetiles_dagster.domain.roles.words import CLOCK_PARTS, DAY_PARTS, TEMPORAL, Meaning

_THE_START = {str(Meaning.START), str(Meaning.EVENT)}
_NAME_A_CLOCK = (
    Meaning.TIME,
    Meaning.HOUR,
    Meaning.STAMP,
    Meaning.START,
    Meaning.END,
    Meaning.EVENT,
)
_HOW_A_PART_IS_WRITTEN = {"num", "number"}
_ALSO = {Meaning.DAY: (Meaning.DATE,)}
"""Beside year and month, "date" can be the day of the month."""


class Moment(NamedTuple):
    day: Columns
    """One column of dates, or year, month and day as far as they go."""
    clock: Columns
    """None, one column of times, or hour, minute and second as far as they go."""
    day_in_parts: bool = False
    clock_in_parts: bool = False
    fallback: ColumnProfile | None = None
    """The column that has the date where the first has none, as `start.date` for whole days."""
    is_day_after: bool = False

    @property
    def columns(self) -> Columns:
        return [*self.day, *self.clock]

    @property
    def name(self) -> Name:
        return read_name(self.columns[0].name)


def find_moments(columns: Columns) -> Iterator[Moment]:
    """Each column, or set of columns, that may give a day. None has a time of day yet."""
    for column in columns:
        if read_name(column.name).has(Meaning.YEAR) and _holds_years(column, columns):
            yield Moment(_with_parts(column, DAY_PARTS, columns), [], day_in_parts=True)
        elif holds_dates(column):
            yield Moment([column], [])
    for three in zip(columns, columns[1:], columns[2:], strict=False):
        if all(read_name(column.name).says_nothing for column in three):
            orders = ([*three], [*reversed(three)])
            yield from (Moment(day, [], day_in_parts=True) for day in orders if are_day_parts(*day))


def arrange(columns: Columns) -> Moment:
    """The moment that the named columns give. Their names or their order say which part each is."""
    meanings = [*DAY_PARTS, *CLOCK_PARTS]

    def position(column: ColumnProfile) -> int:
        part = _part_named(read_name(column.name))
        if column.dates.readable:
            return 0
        if is_half_day(column):
            return len(meanings)
        if has_times(column):
            return len(DAY_PARTS)
        return meanings.index(part) if part else columns.index(column)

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


def with_clocks(moments: Iterable[Moment], columns: Columns, context: Context) -> list[Moment]:
    """Each with the time of day that the table keeps in other columns, if there is one."""
    clocks = list(filter(_may_start_a_clock, columns))
    return [_with_clock(each, clocks, columns, context) if clocks else each for each in moments]


def _may_start_a_clock(column: ColumnProfile) -> bool:
    """Whether it may hold times or hours. This spares a wide table most trials with its dates."""
    is_named = read_name(column.name).has(Meaning.HOUR, Meaning.TIME, Meaning.START, Meaning.END)
    return is_named or bool(column.dates.times_only) or has_times(column)


def _with_clock(moment: Moment, clocks: Columns, columns: Columns, context: Context) -> Moment:
    is_coarse = moment.day_in_parts and len(moment.day) < len(DAY_PARTS)
    if is_coarse or has_own_times(moment.day[0]):
        return moment
    own = {column.field for column in moment.day}
    others = [column for column in columns if column.field not in own]
    timed = (clock_from(column, others, moment) for column in clocks if column.field not in own)
    best = ranked((_score_clock(each, context) for each in timed if each), least=2)
    return best[0].candidate if best else moment


def _score_clock(moment: Moment, context: Context) -> Scored[Moment]:
    clock = moment.clock[0]
    name = read_name(clock.name)
    about, rest = (each.besides(*TEMPORAL) for each in (moment.name, name))
    is_general = rest <= _THE_START and not moment.name.has(Meaning.END, Meaning.BOOKKEEPING)
    is_next = context.distance(moment.day[-1], clock) == 1
    dates = [read_name(column.name) for column in context.columns if column.dates.readable]
    # Where the report has no day of its own, its time is the best that the event has.
    is_reported_apart = not is_next or any(other.has(Meaning.CREATED) for other in dates)
    apart = (Meaning.END, Meaning.BOOKKEEPING, *[Meaning.CREATED] * is_reported_apart)
    is_of_another = rest != about and (
        (bool(rest) and any(other.besides(*TEMPORAL) == rest for other in dates))
        or any(name.has(meaning) and not moment.name.has(meaning) for meaning in apart)
        or (name.has(Meaning.START) and moment.name.has(Meaning.END))
        or name.has(Meaning.DURATION, Meaning.ATTRIBUTE, Meaning.LATITUDE, Meaning.LONGITUDE)
    )
    is_named = name.has(*_NAME_A_CLOCK)
    by_name = points(
        (rest == about and is_named, 3),
        (is_general and is_named, 2),
        (name.has(Meaning.START), 1),
        (is_of_another and not is_general, -10),
    )
    by_values = points(
        (clock.given and by_name > 1, 4),
        (shows_hours_of_day(clock), 1),
        (shows_hours_of_day(clock) and (is_next or not moment.name.has(Meaning.END)), 1),
        (is_next, 0.5),
        (moment.clock_in_parts, -0.25),
    )
    return Scored(moment, moment.clock, by_name, by_values)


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
    if name.has(Meaning.HOUR, Meaning.TIME) and is_hour(column):
        parts = _with_parts(column, CLOCK_PARTS, columns)
        # Many languages have one word for time and hour.
        is_an_hour = name.has(Meaning.HOUR) or len(parts) > 1
        if is_an_hour and (column.given or not name.has(Meaning.TIME)):
            return moment._replace(clock=parts, clock_in_parts=True)
    fits = (
        has_times(column)
        or (column.dates.times_only and name.only(*_NAME_A_CLOCK))
        or (
            name.has(Meaning.TIME, Meaning.HOUR)
            and not name.has(*DAY_PARTS)
            and could_be_clock_digits(column, name)
        )
        or (name.only(Meaning.START, Meaning.END) and has_dotted_times(column))
    )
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
    if 2 * sum(without_era(each) != each for each in column.samples) > len(column.samples):
        return not column.dates.readable
    # Years such as 79 or 24 need their month and day to be told from a count of years.
    whole = 2 * column.numbers.whole + 2 * column.numbers.codes > column.given
    return (
        whole and number_kind(column) is None and len(_with_parts(column, DAY_PARTS, columns)) == 3
    )


def _part_named(name: Name) -> Meaning | None:
    """The finest part of a time that the name has: `day_of_month` is a day."""
    return next(filter(name.has, reversed((*DAY_PARTS, *CLOCK_PARTS))), None)


def _with_parts(first: ColumnProfile, parts: tuple[Meaning, ...], columns: Columns) -> Columns:
    about = read_name(first.name).besides(*TEMPORAL)
    found = [first]
    for part in parts[1:]:
        fitting = [
            column
            for column in columns
            if (name := read_name(column.name)).has(part, *_ALSO.get(part, ()))
            and _part_named(name) in (part, None)
            and not (part is Meaning.DAY and name.has(Meaning.YEAR))  # day_of_year
            and name.besides(*TEMPORAL, Meaning.NAME) - _HOW_A_PART_IS_WRITTEN == about
            and column not in found
            and (column.given or name.has(part))
            and fits_part(column, part)
        ]
        if not fitting:
            break
        found.append(fitting[0])
    return found
