"""Keep or drop rows. A faulty row always stays, so that it is reported."""

import operator
from collections.abc import Callable, Sequence
from datetime import datetime

import polars as pl

from timetiles_dagster.domain.dates.moments import wall_clock
from timetiles_dagster.domain.files.table import FAULT, Column
from timetiles_dagster.domain.transforms.reshaping.draft import (
    NOT_A_DATE,
    NOT_A_NUMBER,
    Draft,
    reject_cells,
)
from timetiles_dagster.domain.transforms.reshaping.values import (
    date_reader,
    holds_numbers,
    number_reader,
)
from timetiles_dagster.domain.transforms.reshaping_checks import read_bound
from timetiles_dagster.domain.transforms.reshaping_options import Filter
from timetiles_dagster.domain.values.markers import given
from timetiles_dagster.domain.values.numbers import PLAIN, exact, read_numbers

_COMPARE = {
    "above": operator.gt,
    "at_least": operator.ge,
    "below": operator.lt,
    "at_most": operator.le,
}
Measure = Callable[[pl.DataFrame], tuple[pl.Series, pl.Series]]
"""Gives each cell's value, and whether it is unreadable."""


def filter_rows(transform: Filter, draft: Draft) -> None:
    source = draft.read(transform.column)
    cells = pl.col(source.field).str.strip_chars()
    tests = [pl.lit(True)]
    choices = filter(None, [transform.equals and [transform.equals], transform.one_of])
    matchers = [_matcher(source, values, draft) for values in choices]
    if transform.pattern:
        tests.append(cells.str.contains(transform.pattern))
    if transform.empty is not None:
        tests.append(cells.is_null() == transform.empty)
    bounds = {_COMPARE[name]: read_bound(text) for name, text in transform.bounds.items()}
    of_numbers = any(isinstance(bound, float) for bound in bounds.values())
    measure = (_numbers if of_numbers else _moments)(source, draft) if bounds else None
    fault = NOT_A_NUMBER if of_numbers else NOT_A_DATE

    def apply(batch: pl.DataFrame) -> pl.DataFrame:
        met = pl.all_horizontal(*tests, *(pl.lit(matches(batch)) for matches in matchers))
        if measure:
            values, unreadable = measure(batch)
            batch = reject_cells(batch, batch.select(met & unreadable).to_series(), source, *fault)
            for compare, bound in bounds.items():
                # A bound without a time stands for its whole day.
                exactly = isinstance(bound, float | datetime)
                met &= compare(pl.lit(values if exactly else values.dt.date()), bound)
        stays = met.fill_null(False) == (transform.action == "keep")
        return batch.filter(stays | pl.col(FAULT).is_not_null())

    draft.operations.append(apply)
    draft.filters = True


def _matcher(
    source: Column, values: Sequence[str], draft: Draft
) -> Callable[[pl.DataFrame], pl.Series]:
    """A test for cells that are among the values: numbers by value, and all else as written."""
    texts = pl.Series(values).str.strip_chars()
    numbers = exact(read_numbers(texts.filter(texts.str.contains(PLAIN)), ".")).to_list()
    written = texts.to_list()
    read = number_reader(source, draft) if numbers and holds_numbers(source, draft) else None

    def matches(batch: pl.DataFrame) -> pl.Series:
        cells = batch[source.field].str.strip_chars()
        same = cells.is_in(written)
        return same | read(cells).is_in(numbers).fill_null(False) if read else same

    return matches


def _numbers(source: Column, draft: Draft) -> Measure:
    read = number_reader(source, draft)

    def measure(batch: pl.DataFrame) -> tuple[pl.Series, pl.Series]:
        values = read(batch[source.field]).cast(pl.Float64, strict=False)
        return values, values.is_null() & given(batch[source.field]).is_not_null()

    return measure


def _moments(source: Column, draft: Draft) -> Measure:
    """A measure of the column's dates, as the clocks of the dataset's zone show them."""
    options = draft.step_input.options
    read = date_reader(source, options.for_column(source.name).date_format, draft)
    zone = options.fixed_zone or "UTC"

    def measure(batch: pl.DataFrame) -> tuple[pl.Series, pl.Series]:
        dates = read(batch[source.field])
        return dates.select(wall_clock(zone)).to_series(), dates["unreadable"]

    return measure
