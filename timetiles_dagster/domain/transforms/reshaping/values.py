"""Read a column's numbers and dates by the rules that hold for every other column."""

from collections.abc import Callable, Iterator

import polars as pl

from timetiles_dagster.domain.columns.column_type import NUMERIC, ColumnType
from timetiles_dagster.domain.columns.profile import ColumnProfile, profile_table
from timetiles_dagster.domain.dates import DateFormat, parse_dates
from timetiles_dagster.domain.files.reading_options import ColumnOptions, ReadingOptions
from timetiles_dagster.domain.files.table import Column, Origin
from timetiles_dagster.domain.place import NO_ATLAS
from timetiles_dagster.domain.reading.column_plans import explain_mark
from timetiles_dagster.domain.reading.date_formats import role_format
from timetiles_dagster.domain.roles.context import Context
from timetiles_dagster.domain.transforms.reshaping.draft import Draft
from timetiles_dagster.domain.transforms.step import Step, Transformed, Unplannable
from timetiles_dagster.domain.values.markers import given
from timetiles_dagster.domain.values.numbers import exact, read_numbers


def holds_numbers(column: Column, draft: Draft) -> bool:
    """Whether it holds numbers, stray words aside. Codes such as 007 and quoted digits are text."""
    for profile, _ in _surveys(column, draft, draft.step_input.options):
        declared = draft.step_input.options.for_column(column.name).type
        if declared:
            return declared in NUMERIC
        if profile.literals is not None:
            return profile.literals.numbers > 0
        return profile.numbers.numbers > 0 and not profile.numbers.codes
    return False


def holds_strings(column: Column, draft: Draft) -> bool:
    """Whether a cast or the file's format says that its values are text."""
    if column.origin is not Origin.TYPED:
        return False
    profile, _ = next(_surveys(column, draft, draft.step_input.options))
    return profile.given > 0 and not (profile.literals and profile.literals.total)


def profile_of(column: Column, draft: Draft) -> ColumnProfile | None:
    """The column's profile, or None if it is an absent key."""
    return next((each for each, _ in _surveys(column, draft, draft.step_input.options)), None)


def number_reader(column: Column, draft: Draft) -> Callable[[pl.Series], pl.Series]:
    """A function that gives each number in plain digits, and null for any other cell."""
    surveyed = None
    for surveyed in _surveys(column, draft, draft.step_input.options):
        if not surveyed[0].numbers.undecided:
            break
    else:
        if surveyed:
            explain_mark(*surveyed)
            _conclude(surveyed[1], draft)
    mark = (surveyed[0].decimal_mark if surveyed else None) or "."
    return lambda cells: exact(read_numbers(given(cells), mark, codes=True))


def date_reader(
    column: Column, pattern: str | None, draft: Draft
) -> Callable[[pl.Series], pl.DataFrame]:
    format = date_format(column, pattern, draft)
    return lambda cells: parse_dates(cells.str.strip_chars(), format)


def date_format(column: Column, pattern: str | None, draft: Draft) -> DateFormat:
    own = {column.name: ColumnOptions(type=ColumnType.DATE, date_format=pattern)}
    options = draft.step_input.options.model_copy(update={"columns": own})
    format, context = DateFormat(), None
    for profile, context in _surveys(column, draft, options):
        format = role_format(profile, None, context)
        if not context.questions:
            break
    if context:
        _conclude(context, draft, " A `parse-date` transform with a `format` settles it.")
    return format


def _surveys(
    column: Column, draft: Draft, options: ReadingOptions
) -> Iterator[tuple[ColumnProfile, Context]]:
    """The column's profile alone, then the slower one among the others. Empty if it is absent."""
    table = draft.step_input.table
    if column not in table.layout.columns:
        return
    for view in (Transformed(table, Step([column], lambda batch: batch)), table):
        profile = profile_table(view, options)
        columns = profile.columns_and_paths
        [own] = (each for each in columns if each.field == column.field)
        yield own, Context(columns, options, {}, NO_ATLAS)


def _conclude(context: Context, draft: Draft, advice: str = "") -> None:
    for question in context.questions:
        # Settings for roles and columns apply after the transforms, so they answer nothing here.
        choices = {
            answer: label
            for answer, label in question.choices.items()
            if not answer.startswith(("roles", "columns"))
        }
        text = question.text.partition(" Accepting keeps")[0] + advice
        changes = {"text": text, "choices": choices, "acceptance": None}
        raise Unplannable(question.model_copy(update=changes))
    draft.notes += context.notes
