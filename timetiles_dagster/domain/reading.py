"""Every decision about how a table is read, as one value that can be stored."""

from collections.abc import Mapping

from timetiles_dagster.domain.column_type import ColumnType
from timetiles_dagster.domain.coordinates.choice import choose_points
from timetiles_dagster.domain.coordinates.points import PointReading
from timetiles_dagster.domain.date_formats import other_format, parts_format, role_format
from timetiles_dagster.domain.dates import DateFormat
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.place import Locate, nowhere
from timetiles_dagster.domain.profile import ColumnProfile, Profile
from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.reading_options import FROM_LOCATION, ReadingOptions, RoleOptions
from timetiles_dagster.domain.receipts import RECEIPT_ID, RECEIVED_AT
from timetiles_dagster.domain.roles.context import Context, fields, listed
from timetiles_dagster.domain.roles.moments import Moment, year_column
from timetiles_dagster.domain.roles.place import choose_place
from timetiles_dagster.domain.roles.place_text import PlaceReading
from timetiles_dagster.domain.roles.time import choose_end, choose_start
from timetiles_dagster.domain.roles.title import choose_title
from timetiles_dagster.domain.table import Table
from timetiles_dagster.domain.time_notes import time_notes
from timetiles_dagster.domain.values.columns import ColumnReading

__all__ = ["ColumnReading", "MomentReading", "Reading", "plan_reading"]

_NUMERIC = (ColumnType.INTEGER, ColumnType.NUMBER)


class MomentReading(Model):
    day: list[str]
    """The field of the date, or those of year, month and day. Empty for the start's day."""
    clock: list[str]
    """The field of the time, or those of hour, minute and second."""
    day_in_parts: bool
    clock_in_parts: bool
    clock_in_digits: bool
    """Whether times are written as 1430, so that 5 is five past midnight."""
    format: DateFormat
    years: str | None
    """The field that settles the century of two-digit years."""


class Reading(Model):
    columns: list[ColumnReading]
    paths: list[ColumnReading] = []
    """Parts of nested columns, which serve roles and ids alone."""
    start: MomentReading | None
    end: MomentReading | None
    timezone: str | None
    title: list[str]
    points: PointReading | None
    place: PlaceReading
    roles: dict[str, list[str]]
    """The names of the columns that have each role."""
    notes: list[str]
    """What was guessed, in plain words."""
    questions: list[Question]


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
    for column in (*profile.columns, *profile.paths):
        # Rows whose date cannot be read are rejected, so what is left of the column is dates.
        if start and dated.get(column.field) is start and column.type is ColumnType.TEXT:
            imposed.setdefault(column.name, ColumnType.DATE)
    columns, paths = (
        [_plan_column(c, imposed.get(c.name), dated.get(c.field), context) for c in some]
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
        for column in (*profile.columns, *profile.paths)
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


def _plan_column(
    column: ColumnProfile, imposed: ColumnType | None, role: MomentReading | None, context: Context
) -> ColumnReading:
    set_type = context.options.for_column(column.name).type
    kind = set_type or imposed or column.type or ColumnType.TEXT
    is_mixed_text = kind is ColumnType.MIXED and column.literals is None
    if (kind in _NUMERIC or is_mixed_text) and column.numbers.undecided:
        explain_mark(column, context)
    dates = None
    if kind is ColumnType.DATE or (
        kind in (ColumnType.TEXT, ColumnType.MIXED) and column.dates.readable
    ):
        numeric = set_type is ColumnType.DATE
        dates = role.format if role else other_format(column, context, numeric)
    typed = column.numbers.numbers + column.truths + column.dates.readable
    # Numbers with a stray word are still numbers, and NA among them is still missing.
    was_typed = 2 * typed > column.given or not (column.given or set_type or imposed)
    # Where a setting, a cast or JSON's quotes say text, 1.10 is not 1.1.
    is_quoted = column.literals is not None and not column.literals.numbers
    is_verbatim = kind is ColumnType.TEXT and (set_type is not None or is_quoted)
    return ColumnReading(
        name=column.name,
        field=column.field,
        type=kind,
        set_by_user=set_type is not None,
        decimal_mark=column.decimal_mark or ".",
        dates=dates,
        years=role.years if role else None,
        has_numbers=column.numbers.numbers > 0 and not is_verbatim,
        has_truths=column.truths > 0,
        has_times=column.dates.times_only > 0,
        has_missing=column.missing > 0 and (kind is not ColumnType.TEXT or was_typed),
        has_nested=column.has_nested,
        all_numbers=column.literals is not None and column.literals.numbers == column.given,
    )


def explain_mark(column: ColumnProfile, context: Context) -> None:
    sample = column.numbers.undecided or ""
    as_decimal, as_grouped = sample.replace(",", "."), sample.replace(",", "").replace(".", "")
    if column.decimal_mark is None:
        context.questions.append(
            Question(
                reason="ambiguous_decimal_mark",
                text=f'column "{column.name}": {sample} can be {as_grouped} or have decimals, '
                "and nothing in the table settles it.",
                answers=["decimal_mark=.", "decimal_mark=,"],
            )
        )
    elif column.mark_guessed_from:
        read_as = as_decimal if column.decimal_mark in sample else as_grouped
        context.notes.append(
            f'column "{column.name}": {sample} is read as {read_as}, going by '
            f"{column.mark_guessed_from}. The setting decimal_mark overrides that."
        )
