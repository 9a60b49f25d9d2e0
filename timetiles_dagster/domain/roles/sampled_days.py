"""How two dates stand to each other, row by row, in a sample of their table."""

import polars as pl

from timetiles_dagster.domain.dates import DateFormat, join_parts, parse_dates
from timetiles_dagster.domain.roles.context import Context, fields
from timetiles_dagster.domain.roles.moments import Moment
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.time_columns import number_kind
from timetiles_dagster.domain.roles.words import TEMPORAL
from timetiles_dagster.domain.values.cells import filled

_TYPOS = 0.05


def days_apart(first: Moment, second: Moment, context: Context) -> pl.Series:
    """By how many calendar days the second follows, in each row that has both."""
    return filled(_days(second, context) - _days(first, context))


def follows(first: Moment, second: Moment, context: Context) -> bool:
    """Whether the second is hardly ever before the first."""
    apart = days_apart(first, second, context)
    return not apart.is_empty() and (apart < 0).sum() <= _TYPOS * len(apart)


def differ(first: Moment, second: Moment, context: Context) -> bool:
    """Whether the two are often further apart than time zones could explain."""
    apart = days_apart(first, second, context)
    return (apart.abs() > 1).sum() > _TYPOS * len(apart)


def with_fallback(moment: Moment, context: Context) -> Moment:
    """With the column that fills its gaps, if one does: `start.date` for `start.dateTime`."""
    if len(moment.day) != 1 or not context.sample[moment.day[0].field].has_nulls():
        return moment
    own = moment.day[0]
    for other in context.free():
        is_twin = read_name(other.name).besides(*TEMPORAL) == moment.name.besides(*TEMPORAL)
        if is_twin and other != own and other.dates.readable and other.dates.ambiguous is None:
            both = context.sample.select(own.field, other.field).drop_nulls()
            if both.is_empty():
                context.notes.append(f'Where "{own.name}" is empty, "{other.name}" stands in.')
                return moment._replace(fallback=other)
    return moment


def _days(moment: Moment, context: Context) -> pl.Series:
    """The sample's days since 1970. Cached, as one start is held against many ends."""
    key = (moment.day_in_parts, *fields(moment.day))
    if key not in context.sampled_days:
        context.sampled_days[key] = _moments(moment, context).cast(pl.Date).cast(pl.Int64)
    return context.sampled_days[key]


def _moments(moment: Moment, context: Context) -> pl.Series:
    first, cells = moment.day[0], [context.sample[column.field] for column in moment.day]
    if moment.day_in_parts:
        return parse_dates(join_parts(*cells), DateFormat())["at"]
    format = DateFormat(
        order="mdy" if first.dates.month_first else "dmy", numbers=number_kind(first)
    )
    return parse_dates(cells[0].str.strip_chars(), format)["at"]
