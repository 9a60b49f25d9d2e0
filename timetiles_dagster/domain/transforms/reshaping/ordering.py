"""Which of a column's cells is the least or the greatest: by value, however it is spelt."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import polars as pl

from timetiles_dagster.domain.columns.column_type import NUMERIC, ColumnType
from timetiles_dagster.domain.columns.profile import ColumnProfile
from timetiles_dagster.domain.dates import DateFormat, localize, parse_dates
from timetiles_dagster.domain.dates.iso import iso_texts
from timetiles_dagster.domain.dates.moments import MOMENT
from timetiles_dagster.domain.dates.numbers import likeliest_kind
from timetiles_dagster.domain.dates.parse import range_ends
from timetiles_dagster.domain.files.table import Column, Origin
from timetiles_dagster.domain.transforms.reshaping.draft import NOT_A_DATE, NOT_A_NUMBER, Draft
from timetiles_dagster.domain.transforms.reshaping.values import (
    date_format,
    number_reader,
    profile_of,
)
from timetiles_dagster.domain.transforms.step import cannot
from timetiles_dagster.domain.values.cells import flags, only_where, quote
from timetiles_dagster.domain.values.markers import given
from timetiles_dagster.domain.values.numbers import sort_keys

_ANY_DAY = "2000-01-01 "
_ISO_TIME = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9]"


class Measured(NamedTuple):
    keys: pl.DataFrame
    """To sort by. The first is null where a cell has no value."""
    cells: pl.Series
    """Spelt so that each can be read alone: the rows that showed the format may be gone."""
    unreadable: pl.Series


class Order(NamedTuple):
    measure: Callable[[pl.Series], Measured]
    fault: tuple[str, str] = ("", "")
    """The words and the reason for a cell that is unreadable."""
    origin: Origin = Origin.TEXT
    cast_to: ColumnType | None = None
    measure_ends: Callable[[pl.Series], Measured] | None = None
    """For the greatest, where a cell may hold a range."""


def order_of(column: Column, wanted_pattern: str | None, draft: Draft) -> Order:
    """By what most of its cells are. Raises Unplannable for text that nobody has called text.

    `wanted_pattern` is the `date_format` by which the result will be read.
    """
    profile, own = profile_of(column, draft), draft.step_input.options.for_column(column.name)
    kind = own.type or column.cast_to
    if profile is None or not profile.given:
        return Order(_as_text)
    if kind is ColumnType.TEXT:
        return Order(_as_text, origin=Origin.TYPED, cast_to=ColumnType.TEXT)
    if kind is ColumnType.DATE or (kind is None and (own.date_format or _holds_dates(profile))):
        return _of_dates(column, wanted_pattern, draft)
    if kind in NUMERIC or _holds_numbers(profile):
        return _of_numbers(column, draft)
    if profile.dates.times_only * 2 >= profile.given:
        return Order(_as_times, ("is not a time of day", "wrong_type"))
    raise cannot(
        "unordered_column",
        f'The transform `group` compares the column "{column.name}", which holds neither dates '
        f"nor numbers, but {quote(profile.samples)}. Put a `parse-date` or a `cast` before it. "
        "A cast to text compares letter by letter.",
    )


def _holds_dates(profile: ColumnProfile) -> bool:
    """Whether to compare it as dates. Of bare numbers, only those like 31012024 need that."""
    is_day_first = profile.about_time and likeliest_kind(profile.dates.numbers) in ("dmy", "mdy")
    are_most = profile.dates.readable * 2 >= profile.given and not _holds_numbers(profile)
    return profile.type is ColumnType.DATE or is_day_first or are_most


def _holds_numbers(profile: ColumnProfile) -> bool:
    return (profile.numbers.numbers + profile.numbers.codes) * 2 >= profile.given


def _of_dates(column: Column, wanted_pattern: str | None, draft: Draft) -> Order:
    options = draft.step_input.options
    pattern = options.for_column(column.name).date_format
    format = date_format(column, pattern, draft)
    keeps_pattern = pattern is not None and pattern == wanted_pattern

    def measure(written: pl.Series, by_end: bool = False) -> Measured:
        # Days repeat, and reading one is slow.
        distinct = written.unique()
        rows = written.replace_strict(distinct, pl.int_range(len(distinct), eager=True))
        cells = distinct.str.strip_chars()
        dates = parse_dates(cells, format)
        if by_end and dates["is_range"].any():
            dates = _with_ends(dates, cells, format)
        # Plain ISO text would be in UTC, and so lose the local time.
        has_offset = dates["utc"] & cells.str.contains(_ISO_TIME) & ~dates["is_range"]
        as_written = dates["unreadable"] | has_offset.fill_null(False) | keeps_pattern
        spelt = cells.zip_with(as_written, iso_texts(dates))
        instants = localize(dates, options.fixed_zone) if options.fixed_zone else dates
        return Measured(instants.select("at")[rows], spelt[rows], dates["unreadable"][rows])

    by_end = partial(measure, by_end=True)
    return Order(measure, NOT_A_DATE, cast_to=ColumnType.DATE, measure_ends=by_end)


def _with_ends(dates: pl.DataFrame, cells: pl.Series, format: DateFormat) -> pl.DataFrame:
    """The dates, with each range of days replaced by its last."""
    days, clocks = range_ends(only_where(dates["is_range"], cells), format)
    ends = parse_dates(days, format, times=clocks)
    has_end = ends["at"].is_not_null()
    return dates.with_columns(ends[name].zip_with(has_end, dates[name]) for name in MOMENT)


def _of_numbers(column: Column, draft: Draft) -> Order:
    read = number_reader(column, draft)

    def measure(cells: pl.Series) -> Measured:
        numbers, cells = read(cells), given(cells)
        unreadable = numbers.is_null() & cells.is_not_null()
        return Measured(sort_keys(numbers), numbers.fill_null(cells), unreadable)

    return Order(measure, NOT_A_NUMBER, Origin.TYPED)


def _as_times(cells: pl.Series) -> Measured:
    cells = given(cells)
    times = parse_dates(_ANY_DAY + cells, DateFormat())
    return Measured(times.select("at"), cells, times["unreadable"])


def _as_text(cells: pl.Series) -> Measured:
    cells = cells.str.strip_chars()
    return Measured(cells.to_frame(), cells, flags(len(cells)))
