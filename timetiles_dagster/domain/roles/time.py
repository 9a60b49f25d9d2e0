"""Which moment is the event's start, and which its end."""

from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.roles.context import Context, listed
from timetiles_dagster.domain.roles.moments import (
    Moment,
    arrange,
    clock_from,
    find_moments,
    with_clock,
)
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.time_columns import has_bare_day_numbers
from timetiles_dagster.domain.roles.words import DAY_PARTS, TEMPORAL, Meaning
from timetiles_dagster.domain.values.cells import quote

_ABOUT_THE_EVENT = (*TEMPORAL, Meaning.EVENT, Meaning.START, Meaning.END)
_DOUBTFUL = 5
"""From this rank on, a moment is the date only for want of a better one."""


def choose_start(context: Context) -> Moment | None:
    if (named := context.set_by_user("occurred_at")) is not None:
        start = arrange(named) if named else None
        if start and not start.day:
            start = Moment(named, [])
    else:
        ends = {name.casefold() for name in context.options.roles.ended_at or []}
        free = [column for column in context.free() if column.name.casefold() not in ends]
        known = _known(context, "occurred_at")
        found = sorted(find_moments(free), key=lambda m: (_rank(m), len(m.name.parents)))
        usual = next(iter(context.known_roles.get("occurred_at", [])), "")
        if is_absent := context.is_absent_key(usual, "occurred_at"):
            # The role would stay with its new column, so none takes it for want of a better one.
            found = [moment for moment in found if _rank(moment) < _DOUBTFUL]
            context.note_absent(usual, "occurred_at")
        start = known if known and known.day else next(iter(found), None)
        if start is None and not is_absent:
            context.questions.append(_no_date(context))
        elif start and start is not known and _has_rivals(start, found):
            context.notes.append(f"Took {listed(start.columns)} for the date of the events.")
    context.assign("occurred_at", start.columns if start else [])
    if start and not start.clock and named is None:
        _mention_unused_times(start, context)
    return start


def _mention_unused_times(start: Moment, context: Context) -> None:
    if any(":" in sample for sample in start.day[0].samples):
        return
    for column in context.free():
        if column.given and read_name(column.name).only(Meaning.TIME):
            context.notes.append(
                f'"{column.name}" ({quote(column.samples)}) is not read as the time of day. '
                "To use it, name it after the date in roles.occurred_at."
            )


def choose_end(context: Context, start: Moment | None) -> Moment | None:
    """Its `day` is empty where only a time is given, which is then on the day of the start."""
    if (named := context.set_by_user("ended_at")) is not None:
        end = arrange(named) if named else None
    else:
        end = _known(context, "ended_at") or (_find_end(context, start) if start else None)
    if end and not end.day and not start:
        return None
    context.assign("ended_at", end.columns if end else [])
    return end


def _known(context: Context, role: str) -> Moment | None:
    columns = context.known(role)
    if not columns or columns[0].name.casefold() != context.known_roles[role][0].casefold():
        return None
    if columns[0].numbers.numbers and not (columns[0].about_time or columns[0].dates.readable):
        return None
    moment = arrange(columns)
    if moment.clock or moment.day_in_parts:
        return moment
    return with_clock(moment, context.free())


def _find_end(context: Context, start: Moment) -> Moment | None:
    free = context.free()
    clocks = (clock_from(column, free, Moment([], [])) for column in free) if start.clock else ()
    about = start.name.besides(*_ABOUT_THE_EVENT)
    ends = [
        moment
        for moment in (*find_moments(free), *filter(None, clocks))
        if moment.name.has(Meaning.END)
        and not moment.name.has(Meaning.START, Meaning.BOOKKEEPING)
        and moment.name.besides(*_ABOUT_THE_EVENT) <= about
        and (start.day[0].numbers.numbers or not has_bare_day_numbers(moment.columns[0]))
    ]
    return min(ends, key=lambda end: (not end.day, not end.columns[0].given), default=None)


def _has_rivals(start: Moment, found: list[Moment]) -> bool:
    return _rank(start) >= _DOUBTFUL or any(_rank(other) <= _DOUBTFUL for other in found[1:])


def _rank(moment: Moment) -> float:
    """The lower, the likelier that it is when the event took place. Ties go to the leftmost."""
    name = moment.name
    plain = not name.besides(*_ABOUT_THE_EVENT)
    starts = name.has(Meaning.START, Meaning.EVENT)
    # A year or a month alone gives way to a whole date, unless that is only bookkeeping.
    if moment.day_in_parts:
        coarse = len(moment.day) < len(DAY_PARTS)
    else:
        finer = name.has(Meaning.DAY, Meaning.DATE, Meaning.TIME, Meaning.STAMP)
        coarse = name.has(Meaning.YEAR, Meaning.MONTH) and not finer
        coarse |= bool(moment.day[0].dates.period)
    ranks = [
        (name.has(Meaning.BOOKKEEPING) or name.of_a_person, 9),
        (coarse and not plain, 8),
        (coarse and name.has(Meaning.END), 7.5),
        (coarse, 7),
        (name.has(Meaning.END) and not name.has(Meaning.START), 6),
        (name.has(Meaning.CREATED), 5),
        (plain and starts, 0),
        (plain and name.has(Meaning.DATE, *DAY_PARTS), 1),
        (plain and name.has(*TEMPORAL), 2),
        (starts, 3),
        (name.has(*TEMPORAL), 3.5),
        (True, 4),
    ]
    rank = next(rank for holds, rank in ranks if holds)
    if moment.day_in_parts:
        return rank + 1.1 if not coarse and moment.day[0].given else max(rank, 7)
    facts = moment.day[0].dates
    if not facts.values:
        # Empty today: any date of the event comes first, but not one of bookkeeping.
        return 8.5 + rank / 100 if rank < _DOUBTFUL and name.has(*TEMPORAL) else 10
    if has_bare_day_numbers(moment.day[0]):
        return max(rank, 5.5)
    if 2 * facts.readable_if_named <= facts.values:
        return max(rank, 4.5)
    return rank


def _no_date(context: Context) -> Question:
    likely = [c for c in context.free() if c.dates.readable_if_named or c.dates.times_only][:3]
    hints = "".join(f' "{column.name}" holds {quote(column.samples)}.' for column in likely)
    return Question(
        reason="no_date_column",
        text=f"No column holds the date of the events. The columns are {listed(context.columns)}."
        + hints,
        answers=[
            *([f"roles.occurred_at={c.name}" for c in likely] or ["roles.occurred_at=COLUMN"]),
            "roles.occurred_at=none",
        ],
    )
