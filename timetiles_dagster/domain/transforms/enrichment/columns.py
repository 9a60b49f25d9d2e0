"""Read the columns that an enrichment starts from, and make the ones that it adds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.columns.profile import profile_table
from timetiles_dagster.domain.dates.moments import HAS_DAY, wall_clock
from timetiles_dagster.domain.files.reading_options import RoleOptions
from timetiles_dagster.domain.files.table import ROW, Column, Origin, literal_field
from timetiles_dagster.domain.reading import Reading, plan_reading
from timetiles_dagster.domain.reading.event_times import read_moments
from timetiles_dagster.domain.transforms.step import StepInput, Unplannable, cannot
from timetiles_dagster.domain.values.columns import read_column
from timetiles_dagster.domain.values.markers import given
from timetiles_dagster.domain.values.numbers import exact, read_numbers


@dataclass(frozen=True)
class Values:
    """Numbers and days, read as they will be when the table becomes events."""

    reading: Reading

    def numbers(self, batch: pl.DataFrame, column: Column) -> pl.Series:
        """The column's numbers, as plain digits with a point."""
        planned = self.reading.columns_and_paths
        mark = next(each.decimal_mark for each in planned if each.field == column.field)
        return exact(read_numbers(given(batch[column.field]), mark, codes=True))

    def days(self, batch: pl.DataFrame) -> pl.Series:
        """Each row's day. A time with an offset counts in the dataset's zone, or else in UTC."""
        assert self.reading.start
        fields = self.reading.start.fields
        planned = self.reading.columns_and_paths
        columns = {each.field: read_column(batch, each) for each in planned if each.field in fields}
        start, _, _ = read_moments(batch, columns, self.reading.model_copy(update={"end": None}))
        day = wall_clock(self.reading.timezone or "UTC").dt.date()
        return start.select(day=pl.when(HAS_DAY).then(day)).to_series()


def plan_values(
    step_input: StepInput, numbers: Sequence[Column], date: list[str] | None = None, *, dated: bool
) -> Values:
    """Plan how these columns are read. It asks about no others, which later steps may change."""
    own = {"occurred_at": (date or step_input.options.roles.occurred_at) if dated else []}
    roles = RoleOptions.model_validate({role: [] for role in RoleOptions.model_fields} | own)
    options = step_input.options.model_copy(update={"roles": roles})
    types = {column.name: ColumnType.NUMBER for column in numbers}
    reading = plan_reading(
        step_input.table, profile_table(step_input.table, options), options, types, {}
    )
    about_numbers = tuple(f'column "{name}":' for name in types)
    for question in reading.questions:
        is_about_mark = question.reason == "ambiguous_decimal_mark"
        if question.text.startswith(about_numbers) if is_about_mark else dated:
            raise Unplannable(question)
    return Values(reading)


def new_columns(step_input: StepInput, origins: Iterable[tuple[str, Origin]]) -> list[Column]:
    added: list[Column] = []
    for name, origin in origins:
        if any(
            c.name.casefold() == name.casefold() for c in step_input.table.layout.columns + added
        ):
            text = f'A transform adds the column "{name}", which is there already. Rename one.'
            raise cannot("column_exists", text)
        added.append(
            step_input.new_column(name, besides=added).model_copy(update={"origin": origin})
        )
    return added


def as_numbers(column: Column, digits: pl.Series) -> list[pl.Series]:
    """A typed column's cells and flags, so that 1.085 is never 1085 and sways no other column."""
    return [digits.alias(column.field), digits.is_not_null().alias(literal_field(column.field))]


class CountingNote:
    """A note with a number of rows, which stays right however often a batch comes by."""

    def __init__(self, notes: list[str], text: str) -> None:
        self._notes, self._others, self._text = notes, list(notes), text
        self._counts: dict[int, int] = {}

    def count(self, batch: pl.DataFrame, where: pl.Series) -> None:
        if rows := int(where.sum()):
            self._counts[batch[ROW][0]] = rows
            self._notes[:] = [*self._others, f"{self._text}: {sum(self._counts.values()):,}."]
