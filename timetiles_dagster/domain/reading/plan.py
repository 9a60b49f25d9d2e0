"""From a table's profile and the settings to its reading."""

from collections.abc import Mapping

from timetiles_dagster.domain.arrivals.receipts import RECEIPT_ID, RECEIVED_AT
from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.columns.profile import ColumnProfile, Profile
from timetiles_dagster.domain.coordinates.choice import choose_points
from timetiles_dagster.domain.dates import DateFormat
from timetiles_dagster.domain.files.reading_options import ReadingOptions, RoleOptions
from timetiles_dagster.domain.files.table import Table
from timetiles_dagster.domain.place import NO_ATLAS, Atlas
from timetiles_dagster.domain.reading.column_plans import plan_columns
from timetiles_dagster.domain.reading.date_formats import parts_format, role_format
from timetiles_dagster.domain.reading.decisions import MomentReading, Reading
from timetiles_dagster.domain.reading.spellings import survey_spellings
from timetiles_dagster.domain.reading.time_notes import time_notes
from timetiles_dagster.domain.reading.years import with_one_century, without_stray_years
from timetiles_dagster.domain.roles.context import Context, fields, listed
from timetiles_dagster.domain.roles.end import choose_end
from timetiles_dagster.domain.roles.moments import Moment, year_column
from timetiles_dagster.domain.roles.place import choose_place
from timetiles_dagster.domain.roles.start import choose_start
from timetiles_dagster.domain.roles.title import choose_title
from timetiles_dagster.domain.roles.words import Meaning
from timetiles_dagster.domain.roles.zone import ZoneReading, choose_zone, stated_zone, zone_columns


def plan_reading(
    table: Table,
    profile: Profile,
    options: ReadingOptions,
    types: Mapping[str, ColumnType],
    known_roles: Mapping[str, list[str]],
    atlas: Atlas = NO_ATLAS,
    *,
    merges: bool = False,
) -> Reading:
    """Decide how the table is read. The schema imposes `types`; earlier files had `known_roles`."""
    repeats = [each.field for each in table.layout.columns if each.is_repeat]
    candidates = _role_columns(profile, options, repeats)
    context = Context(candidates, options, known_roles, atlas, profile.keys_are_optional, table)
    context.expects_absences = merges
    starts = choose_start(context)
    stated = context.set_by_user("timezone")
    context.assign("timezone", stated or [])
    zone = stated_zone(table, stated or [])
    if starts and stated is None:
        zone = choose_zone(table, starts, Meaning.START, context.columns)
    start = _plan_moment(starts, zone, context)
    if start and starts:
        format = with_one_century(start.format, starts.day[0], context)
        format = without_stray_years(format, starts.day[0], context, "are rejected")
        start = start.model_copy(update={"format": format})
    ends = choose_end(context, starts)
    end_zone = zone
    if ends and stated is None:
        end_zone = choose_zone(table, ends, Meaning.END, context.columns)
    # An end that is only a time is on the start's day, and by default in its zone.
    end = _plan_moment(ends, end_zone or (zone if ends and not ends.day else None), context)
    if start and end and ends and ends.day:
        format = end.format.model_copy(update={"pivot": start.format.pivot})
        format = without_stray_years(format, ends.day[0], context, "have no end")
        end = end.model_copy(update={"format": format})
    if ends and ends.day and (facts := ends.day[0].dates).readable_if_named < facts.values:
        context.notes.append(f"Where {listed(ends.day)} holds no date, the event has no end.")
    points = choose_points(table, context)
    place = choose_place(context)
    title = choose_title(context)
    columns, paths = plan_columns(profile, types, start, end, context)
    reading = Reading(
        columns=columns,
        paths=paths,
        start=start,
        end=end,
        timezone=options.fixed_zone,
        title=fields(title),
        points=points,
        repeats=repeats,
        merges=merges,
        place=place,
        roles={
            role: context.roles[role] for role in RoleOptions.model_fields if role in context.roles
        },
        notes=context.notes,
        questions=context.questions if profile.rows else [],
    )
    zone_names = [column.name for column in zone_columns(context.columns) if stated is None]
    spellings = survey_spellings(table, profile, reading)
    notes = [*reading.notes, *time_notes(table, reading, zone_names), *spellings.notes]
    return reading.model_copy(update=spellings._asdict() | {"notes": notes})


def _role_columns(
    profile: Profile, options: ReadingOptions, repeats: list[str]
) -> list[ColumnProfile]:
    """The columns open to roles. Objects, receipts' stamps and repeated keys must be named."""
    named = {name.casefold() for _, names in options.roles for name in names or []}
    return [
        column
        for column in profile.columns_and_paths
        if column.name.casefold() in named
        or not (
            column.name in (RECEIPT_ID, RECEIVED_AT)
            or column.field in repeats
            or (column.literals and 2 * column.literals.objects > column.given)
        )
    ]


def _plan_moment(
    moment: Moment | None, zone: ZoneReading | None, context: Context
) -> MomentReading | None:
    if moment is None:
        return None
    format, years = DateFormat(), None
    if moment.day_in_parts:
        format = parts_format(moment.day, context)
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
        zone=zone,
        fallback=moment.fallback.field if moment.fallback else None,
        is_day_after=moment.is_day_after,
    )
