"""Calendar arithmetic that gives null, not an error, for a day that does not exist."""

import polars as pl

SECOND = 1_000_000
MINUTE = 60 * SECOND
DAY = 24 * 60 * MINUTE

LEAP_YEAR = 2000

CENTURY_PIVOT = 50
"""Two-digit years below this are 20xx and the others 19xx, as in RFC 5322."""

YEAR_COLUMN_REACH = 10
"""A year column further than this from a date is about something else."""


def day_exists(year: pl.Expr, month: pl.Expr, day: pl.Expr) -> pl.Expr:
    leap = (year % 4 == 0) & ((year % 100 != 0) | (year % 400 == 0))
    length = pl.when(month == 2).then(28 + leap).otherwise(30 + (month + month // 8) % 2)
    exists = year.is_between(1, 9999) & month.is_between(1, 12) & day.is_between(1, length)
    return exists.fill_null(False)


def midnight(year: pl.Expr, month: pl.Expr, day: pl.Expr) -> pl.Expr:
    """Microseconds from 1970 to the start of the day."""
    known_year = pl.when(day_exists(year, month, day)).then(year)
    return pl.date(known_year, month, day).cast(pl.Int64) * DAY


def full_year(
    two_digits: pl.Expr, near: pl.Expr | None = None, pivot: int = CENTURY_PIVOT
) -> pl.Expr:
    by_rule = two_digits + pl.when(two_digits < pivot).then(2000).otherwise(1900)
    if near is None:
        return by_rule
    distance = (two_digits - near + 50) % 100 - 50
    return pl.when(distance.abs() <= YEAR_COLUMN_REACH).then(near + distance).otherwise(by_rule)


def as_datetime(microseconds: pl.Expr) -> pl.Expr:
    """Microseconds from 1970 as a datetime. Null outside 1 to 9999, which Python cannot hold."""
    in_range = microseconds.is_between(-719_162 * DAY, 2_932_897 * DAY, closed="left")
    return pl.when(in_range).then(microseconds).cast(pl.Datetime("us"))


def fraction_microseconds(digits: pl.Expr) -> pl.Expr:
    return digits.str.pad_end(6, "0").str.head(6).cast(pl.Int64, strict=False).fill_null(0)
