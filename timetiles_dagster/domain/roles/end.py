"""Which moment is the event's end."""

from timetiles_dagster.domain.columns.profile import ColumnProfile
from timetiles_dagster.domain.roles.context import Context, listed
from timetiles_dagster.domain.roles.moments import (
    Moment,
    arrange,
    clock_from,
    find_moments,
    with_clocks,
)
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.sampled_days import differ, follows, with_fallback
from timetiles_dagster.domain.roles.scoring import Scored, choose, points
from timetiles_dagster.domain.roles.start import ABOUT_THE_EVENT, known_moment
from timetiles_dagster.domain.roles.time_columns import has_bare_day_numbers, shows_hours_of_day
from timetiles_dagster.domain.roles.words import Meaning

_OF_GOOGLE_CALENDAR = frozenset({"end.dateTime", "iCalUID", "htmlLink"})
"""Beside one of these, `end.date` is the day after the last."""


def choose_end(context: Context, start: Moment | None) -> Moment | None:
    """The events' end. Its `day` is empty if it goes with the start, as a bare time or a range."""
    if (named := context.set_by_user("ended_at")) is not None:
        end = arrange(named) if named else None
    else:
        end = known_moment(context, "ended_at") or (_find_end(context, start) if start else None)
    if end and not end.day and not start:
        return None
    context.assign("ended_at", end.columns if end else [])
    if named is not None:
        return end
    if end is None:
        return Moment([], []) if start and any(map(_has_ranges, start.columns)) else None
    end = with_fallback(end, context)
    names = {column.name for column in (*end.day, end.fallback) if column}
    is_googles = any(column.name in _OF_GOOGLE_CALENDAR for column in context.columns)
    return end._replace(is_day_after=is_googles and "end.date" in names)


def _has_ranges(column: ColumnProfile) -> bool:
    """Whether it may hold ranges. Yearless days and 10.00-12.00 are not among a column's facts."""
    unread = not (column.dates.readable or column.dates.times_only or column.numbers.numbers)
    return bool(column.dates.ranges) or (unread and bool(column.given))


def _find_end(context: Context, start: Moment) -> Moment | None:
    free = [column for column in context.free() if column != start.fallback]
    days = with_clocks(find_moments(free), free, context)
    clocks = (clock_from(column, free, Moment([], [])) for column in free) if start.clock else ()
    scored = [_score(end, start, context) for end in (*days, *filter(None, clocks))]
    if end := choose(context, "ended_at", scored, least=2):
        return end
    for each in scored:
        if each.candidate.day and each.total >= 1 and differ(start, each.candidate, context):
            context.notes.append(
                f"{listed(each.columns)} is never before the start. "
                "If it is the end of the events, name it in roles.ended_at."
            )
            break
    return None


def _score(end: Moment, start: Moment, context: Context) -> Scored[Moment]:
    name, first = end.name, end.columns[0]
    is_end = name.has(Meaning.END) and not name.has(Meaning.START)
    is_of_start = name.besides(*ABOUT_THE_EVENT) <= start.name.besides(*ABOUT_THE_EVENT)
    is_paperwork = name.has(Meaning.BOOKKEEPING, Meaning.CREATED, Meaning.DURATION, Meaning.START)
    is_amount = has_bare_day_numbers(first) and not start.day[0].numbers.numbers
    by_name = points(
        (is_end, 1),
        (is_end and is_of_start, 3),
        (is_paperwork or name.of_a_person or is_amount, -10),
    )
    if by_name < 0:
        return Scored(end, end.columns, by_name)
    beside = start.columns[-1]
    has_no_names = name.says_nothing and read_name(beside.name).says_nothing
    is_later = follows(start, end, context) if end.day else shows_hours_of_day(first)
    by_values = points(
        (is_later, 1),
        (is_later and has_no_names and context.distance(beside, first) == 1, 1),
        (is_end and end.day, 0.5),
        (is_end and first.given, 0.25),
    )
    return Scored(end, end.columns, by_name, by_values)
