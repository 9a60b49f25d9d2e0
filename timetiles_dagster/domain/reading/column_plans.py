"""How each column is read: as which type, and with which decimal mark and date format."""

from collections.abc import Mapping

from timetiles_dagster.domain.columns.column_type import NUMERIC, ColumnType
from timetiles_dagster.domain.columns.profile import ColumnProfile, Profile
from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.reading.date_formats import other_format
from timetiles_dagster.domain.reading.decisions import MomentReading
from timetiles_dagster.domain.roles.context import Context
from timetiles_dagster.domain.values.columns import ColumnReading


def plan_columns(
    profile: Profile,
    types: Mapping[str, ColumnType],
    start: MomentReading | None,
    end: MomentReading | None,
    context: Context,
) -> tuple[list[ColumnReading], list[ColumnReading]]:
    """Those of the columns, and those of the paths."""
    dated = {m.day[0]: m for m in (end, start) if m and m.day and not m.day_in_parts}
    imposed = dict(types)
    for column in profile.columns_and_paths:
        # Rows whose date cannot be read are rejected, so what is left of the column is dates.
        if start and dated.get(column.field) is start and column.type is ColumnType.TEXT:
            imposed.setdefault(column.name, ColumnType.DATE)
    columns, paths = (
        [_plan_column(c, imposed.get(c.name), dated.get(c.field), context) for c in some]
        for some in (profile.columns, profile.paths)
    )
    return columns, paths


def _plan_column(
    column: ColumnProfile, imposed: ColumnType | None, role: MomentReading | None, context: Context
) -> ColumnReading:
    set_type = context.options.for_column(column.name).type or column.cast_to
    kind = set_type or imposed or column.type or ColumnType.TEXT
    is_mixed_text = kind is ColumnType.MIXED and column.literals is None
    if (kind in NUMERIC or is_mixed_text) and column.numbers.undecided:
        explain_mark(column, context)
    dates = None
    if kind is ColumnType.DATE or (
        kind in (ColumnType.TEXT, ColumnType.MIXED) and column.dates.readable
    ):
        numeric = set_type is ColumnType.DATE
        dates = role.format if role else other_format(column, context, numeric)
        is_open = not (role or dates.order or dates.pattern) and column.dates.ambiguous
        if kind is ColumnType.DATE and is_open:
            context.notes.append(
                f'column "{column.name}": {column.dates.ambiguous} can be either of two days, so '
                "it is kept as written, and is null in the view. The setting date_order settles it."
            )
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
                choices={
                    f"decimal_mark={mark}": f"{as_decimal}, with decimals"
                    if mark in sample
                    else f"{as_grouped}, a whole number"
                    for mark in ".,"
                },
            )
        )
    elif column.mark_guessed_from:
        read_as = as_decimal if column.decimal_mark in sample else as_grouped
        context.notes.append(
            f'column "{column.name}": {sample} is read as {read_as}, going by '
            f"{column.mark_guessed_from}. The setting decimal_mark overrides that."
        )
