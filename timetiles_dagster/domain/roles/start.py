"""Which moment is the event's start."""

from dataclasses import replace
from functools import partial

from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.roles.context import Context, listed
from timetiles_dagster.domain.roles.moments import Moment, arrange, find_moments, with_clocks
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.sampled_days import differ, follows, with_fallback
from timetiles_dagster.domain.roles.scoring import CLEAR_LEAD, Scored, choose, points, ranked
from timetiles_dagster.domain.roles.time_columns import has_bare_day_numbers
from timetiles_dagster.domain.roles.words import DAY_PARTS, TEMPORAL, Meaning
from timetiles_dagster.domain.values.cells import quote

_OF_THE_EVENT = (Meaning.EVENT, Meaning.OCCASION, Meaning.START)
ABOUT_THE_EVENT = (*TEMPORAL, *_OF_THE_EVENT, Meaning.END)
_DOUBTFUL = -1
"""With fewer points for its name, a moment is the date only for want of a better one."""

_MOST_COMPARED = 4


def choose_start(context: Context) -> Moment | None:
    if (named := context.set_by_user("occurred_at")) is not None:
        start = arrange(named) if named else None
        if start and not start.day:
            start = Moment(named, [])
    else:
        start = known_moment(context, "occurred_at")
        start = start if start and start.day else _find_start(context)
    context.assign("occurred_at", start.columns if start else [])
    if start is None or named is not None:
        return start
    if not start.clock:
        _mention_unused_times(start, context)
    return with_fallback(start, context)


def known_moment(context: Context, role: str) -> Moment | None:
    columns = context.known(role)
    if not columns or columns[0].name.casefold() != context.known_roles[role][0].casefold():
        return None
    is_number = columns[0].numbers.numbers and len(columns) < len(DAY_PARTS)
    if is_number and not (columns[0].about_time or columns[0].dates.readable):
        return None
    moment = arrange(columns)
    if moment.clock or moment.day_in_parts:
        return moment
    return with_clocks([moment], context.free(), context)[0]


def _find_start(context: Context) -> Moment | None:
    ends = {name.casefold() for name in context.options.roles.ended_at or []}
    free = [column for column in context.free() if column.name.casefold() not in ends]
    moments = with_clocks(find_moments(free), free, context)
    fullest = max((moment.day[0].given for moment in moments), default=0)
    found = ranked(Scored(m, m.columns, _by_name(m), _by_values(m, fullest)) for m in moments)
    usual = next(iter(context.known_roles.get("occurred_at", [])), "")
    if is_absent := context.is_absent_key(usual, "occurred_at"):
        # The role would stay with its new column, so none takes it for want of a better one.
        found = [each for each in found if each.by_name > _DOUBTFUL]
        context.note_absent(usual, "occurred_at")
    if not found:
        context.questions += [] if is_absent else [_no_date(context)]
        return None
    found = _with_order(_doubting_an_outcome(found, context), context)
    start = choose(context, "occurred_at", found, differ=partial(differ, context=context))
    best, *others = ranked(found)
    if best.by_name > 0 and any(other.by_name > 4 * _DOUBTFUL for other in others):
        context.notes.append(f"Took {listed(best.columns)} for the date of the events.")
    return start


def _by_name(moment: Moment) -> float:
    name, first = moment.name, moment.day[0]
    is_end = name.has(Meaning.END) and not name.has(Meaning.START)
    is_plain = name.only(*ABOUT_THE_EVENT) and not is_end
    is_coarse = _is_coarse(moment)
    is_readable = moment.day_in_parts or 2 * first.dates.readable_if_named > first.dates.values
    speaks = first.given and is_readable and not has_bare_day_numbers(first)
    is_of_event = name.has(*_OF_THE_EVENT)
    return points(
        (speaks and is_plain and not is_coarse, 1 if _may_stamp_a_form(moment) else 5),
        (speaks and is_of_event and not (is_end or name.has(Meaning.CREATED)), 3),
        (
            speaks
            and name.has(Meaning.DATE, Meaning.STAMP, *DAY_PARTS)
            and not _may_stamp_a_form(moment),
            1,
        ),
        (speaks and name.has(*TEMPORAL), 0.5),
        (name.has(Meaning.MEASURE) and not is_of_event, -1),
        (name.has(Meaning.CREATED), -3),
        (is_end, -6),
        # A year or a month alone gives way to a whole date, unless that is only bookkeeping.
        (is_coarse, -9),
        (is_coarse and not is_plain, -1),
        (name.has(Meaning.BOOKKEEPING) or name.of_a_person, -20),
        (not first.given and not name.has(*TEMPORAL), -20),
    )


def _by_values(moment: Moment, fullest: int) -> float:
    first, facts = moment.day[0], moment.day[0].dates
    is_stamp = first.given > 2 and len(first.samples) == 1 and not moment.day_in_parts
    is_gregorian = any(1500 <= year < 2400 for year in facts.years) or not facts.years
    return points(
        (fullest, 4 * first.given / max(fullest, 1)),
        # Empty today: any date of the event comes first, but not one of bookkeeping.
        (not first.given, -9),
        (is_stamp, -1),
        (not is_gregorian, -1),
        (moment.day_in_parts, -1.5),
        (not moment.day_in_parts and 2 * facts.readable_if_named <= facts.values, -0.5),
        (has_bare_day_numbers(first), -3.5),
        (moment.clock or any(":" in sample for sample in first.samples[:1]), 0.05),
        (moment.name.parents, -0.01 * len(moment.name.parents)),
    )


def _may_stamp_a_form(moment: Moment) -> bool:
    """`Timestamp` dates the events of a log, but also a form's answers about other days."""
    return moment.name.has(Meaning.FORM_STAMP) and moment.name.only(*TEMPORAL)


def _is_coarse(moment: Moment) -> bool:
    if moment.day_in_parts:
        return len(moment.day) < len(DAY_PARTS)
    finer = moment.name.has(Meaning.DAY, Meaning.DATE, Meaning.TIME, Meaning.STAMP)
    is_period = bool(moment.day[0].dates.period)
    return is_period or (moment.name.has(Meaning.YEAR, Meaning.MONTH) and not finer)


def _doubting_an_outcome(found: list[Scored[Moment]], context: Context) -> list[Scored[Moment]]:
    """A date of unknown meaning that follows a report, and that some reports lack, may close it."""
    best, moment = found[0], found[0].candidate
    if moment.name.only(*TEMPORAL) or moment.name.has(*_OF_THE_EVENT):
        return found
    for other in found[1:_MOST_COMPARED]:
        is_report = other.candidate.name.has(Meaning.CREATED) and other.by_name > 4 * _DOUBTFUL
        is_fuller = other.columns[0].given > moment.day[0].given
        if is_report and is_fuller and follows(other.candidate, moment, context):
            return ranked([replace(best, by_values=other.total - best.by_name), *found[1:]])
    return found


def _with_order(found: list[Scored[Moment]], context: Context) -> list[Scored[Moment]]:
    """Of close rivals, one that comes first both in the table and in time leads clearly."""
    close = [each for each in found if found[0].total - each.total < CLEAR_LEAD][:_MOST_COMPARED]

    def with_points(one: Scored[Moment]) -> Scored[Moment]:
        rivals = [o for o in close if o is not one and differ(one.candidate, o.candidate, context)]
        more = points(
            (all(context.distance(one.columns[0], o.columns[0]) > 0 for o in rivals), 0.45),
            (all(follows(one.candidate, o.candidate, context) for o in rivals), 0.45),
        )
        more *= not any(_may_stamp_a_form(each.candidate) for each in close)
        return replace(one, by_values=one.by_values + more)

    return [*map(with_points, close), *found[len(close) :]]


def _mention_unused_times(start: Moment, context: Context) -> None:
    if any(":" in sample for sample in start.day[0].samples):
        return
    for column in context.free():
        if column.given and read_name(column.name).only(Meaning.TIME):
            context.notes.append(
                f'"{column.name}" ({quote(column.samples)}) is not read as the time of day. '
                "To use it, name it after the date in roles.occurred_at."
            )


def _no_date(context: Context) -> Question:
    likely = [c for c in context.free() if c.dates.readable_if_named or c.dates.times_only][:3]
    hints = "".join(f' "{column.name}" holds {quote(column.samples)}.' for column in likely)
    return Question(
        reason="no_date_column",
        text=f"No column holds the date of the events. The columns are {listed(context.columns)}."
        f"{hints} The setting roles.occurred_at can name any of them.",
        choices=context.date_choices(),
    )
