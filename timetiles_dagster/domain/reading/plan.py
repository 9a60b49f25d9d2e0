"""From a table's profile and the settings to its reading."""

from collections.abc import Mapping

from timetiles_dagster.domain.column_type import ColumnType
from timetiles_dagster.domain.coordinates.choice import choose_points
from timetiles_dagster.domain.dates import DateFormat
from timetiles_dagster.domain.place import Locate, nowhere
from timetiles_dagster.domain.profile import ColumnProfile, Profile
from timetiles_dagster.domain.reading.column_plans import plan_column
from timetiles_dagster.domain.reading.date_formats import parts_format, role_format
from timetiles_dagster.domain.reading.decisions import MomentReading, Reading
from timetiles_dagster.domain.reading.time_notes import time_notes
from timetiles_dagster.domain.reading_options import FROM_LOCATION, ReadingOptions, RoleOptions
from timetiles_dagster.domain.receipts import RECEIPT_ID, RECEIVED_AT
from timetiles_dagster.domain.roles.context import Context, fields, listed
from timetiles_dagster.domain.roles.moments import Moment, year_column
from timetiles_dagster.domain.roles.place import choose_place
from timetiles_dagster.domain.roles.time import choose_end, choose_start
from timetiles_dagster.domain.roles.title import choose_title
from timetiles_dagster.domain.table import Table


def plan_reading(
    table: Table,
    profile: Profile,
    options: ReadingOptions,
    types: Mapping[str, ColumnType],
    known_roles: Mapping[str, list[str]],
    locate: Locate = nowhere,
) -> Reading:
    """`types` are what the dataset's schema imposes, and `known_roles` what earlier files had."""
    context = Context(_role_columns(profile, options), options, known_roles, locate)
    starts = choose_start(context, profile.rows)
    start = _plan_moment(starts, context)
    ends = choose_end(context, starts)
    end = _plan_moment(ends, context)
    if ends and ends.day and (facts := ends.day[0].dates).readable_if_named < facts.values:
        context.notes.append(f"Where {listed(ends.day)} holds no date, the event has no end.")
    points = choose_points(table, context)
    place = choose_place(context)
    title = choose_title(context)
    dated = {m.day[0]: m for m in (end, start) if m and m.day and not m.day_in_parts}
    imposed = dict(types)
    for column in profile.columns_and_paths:
        # Rows whose date cannot be read are rejected, so what is left of the column is dates.
        if start and dated.get(column.field) is start and column.type is ColumnType.TEXT:
            imposed.setdefault(column.name, ColumnType.DATE)
    columns, paths = (
        [plan_column(c, imposed.get(c.name), dated.get(c.field), context) for c in some]
        for some in (profile.columns, profile.paths)
    )
    reading = Reading(
        columns=columns,
        paths=paths,
        start=start,
        end=end,
        timezone=None if options.timezone == FROM_LOCATION else options.timezone,
        title=fields(title),
        points=points,
        place=place,
        roles={
            role: context.roles[role] for role in RoleOptions.model_fields if role in context.roles
        },
        notes=context.notes,
        questions=context.questions if profile.rows else [],
    )
    return reading.model_copy(update={"notes": reading.notes + time_notes(table, reading)})


def _role_columns(profile: Profile, options: ReadingOptions) -> list[ColumnProfile]:
    """An object, whose members stand in for it, and a receipt's stamps get a role only if named."""
    named = {name.casefold() for _, names in options.roles for name in names or []}
    return [
        column
        for column in profile.columns_and_paths
        if column.name.casefold() in named
        or not (
            column.name in (RECEIPT_ID, RECEIVED_AT)
            or (column.literals and 2 * column.literals.objects > column.given)
        )
    ]


def _plan_moment(moment: Moment | None, context: Context) -> MomentReading | None:
    if moment is None:
        return None
    format, years = DateFormat(), None
    if moment.day_in_parts:
        format = parts_format(moment.day[0], context)
    elif moment.day:
        beside = year_column(moment, context.columns)
        format = role_format(moment.day[0], beside, context)
        if moment.day[0].dates.short_year or format.pattern or format.yearless:
            years = beside
    return MomentReading(
        day=fields(moment.day),
        clock=fields(moment.clock),
        day_in_parts=moment.day_in_parts,
        clock_in_parts=moment.clock_in_parts,
        clock_in_digits=any(not (c.dates.times_only or c.numbers.decimals) for c in moment.clock),
        format=format,
        years=years.field if years else None,
    )
