"""Bare numbers as dates. One kind holds for a whole column."""

from typing import Literal

import polars as pl

from timetiles_dagster.domain.dates.gregorian import DAY, SECOND, as_datetime, midnight
from timetiles_dagster.domain.folding import with_plain_digits

NumberKind = Literal[
    "compact", "dmy", "mdy", "year", "day_number", "epoch_s", "epoch_ms", "epoch_us", "epoch_ns"
]

MEANINGS: dict[NumberKind, str] = {
    "compact": "year, month and day run together, as in 20240313",
    "dmy": "day, month and year run together, as in 13032024",
    "mdy": "month, day and year run together, as in 03132024",
    "year": "years",
    "day_number": "a spreadsheet's day numbers, in which 45364 is 13 March 2024",
    "epoch_s": "seconds since 1970, in UTC",
    "epoch_ms": "milliseconds since 1970, in UTC",
    "epoch_us": "microseconds since 1970, in UTC",
    "epoch_ns": "nanoseconds since 1970, in UTC",
}
"""In order of preference: 202403131430 fits milliseconds too, but hardly by chance."""

_PER_SECOND: dict[NumberKind, int] = {
    "epoch_s": 1,
    "epoch_ms": 10**3,
    "epoch_us": 10**6,
    "epoch_ns": 10**9,
}
_LAST_YEAR = 2199
_BUDDHIST_YEARS = (2480, 2599)
_DAY_NUMBERS = (10_000, 73_051)  # 1927 to 2099
_DAY_NUMBER_OF_1970 = 25_569
_TELLING_SECONDS = (1e8, 7.25e9)  # 1973 to 2199; nearer to 1970, a number does not show its unit
_RECENT_SECONDS = (1e9, 2.2e9)
_MONTH, _DAY = "(?:0[1-9]|1[0-2])", "(?:0[1-9]|[12][0-9]|3[01])"
_COMPACT = (
    rf"^(?:(?:1[89]|20)[0-9]{{2}}{_MONTH}|(?:1[0-9]|2[01])[0-9]{{2}}{_MONTH}{_DAY}"
    rf"|(?:19|20)[0-9]{{2}}{_MONTH}{_DAY}(?:[01][0-9]|2[0-3])(?:[0-5][0-9]){{0,2}})(?:\.0+)?$"
)
OTHER_COMPACT = rf"^(1[0-4][0-9]|1[34][0-9]{{2}}|2[456][0-9]{{2}})({_MONTH})({_DAY})$"
"""Days of other calendars."""
_ANY_COMPACT = f"{_COMPACT}|{OTHER_COMPACT}"

_YEAR_LAST: dict[NumberKind, tuple[str, str]] = {
    "dmy": (rf"^(?:{_DAY}|[1-9]){_MONTH}(?:19|20)[0-9]{{2}}$", "%d%m%Y"),
    "mdy": (rf"^(?:{_MONTH}|[1-9]){_DAY}(?:19|20)[0-9]{{2}}$", "%m%d%Y"),
}
"""Stored as a number, such a date has lost its leading zero."""
_PRECISION_BY_DIGITS = {6: "month", 8: "day", 10: "minute", 12: "minute", 14: "second"}


def count_number_kinds(cells: pl.Series, numbers: pl.Series) -> dict[NumberKind, int]:
    """How many cells would pass for each kind. `numbers` holds their values as floats."""
    number = pl.col("number")
    large = pl.DataFrame({"cell": cells, "number": numbers}).filter(number.abs() >= 1000)
    if large.is_empty():
        return {}
    fits: dict[NumberKind, pl.Expr] = {
        "compact": pl.col("cell").str.contains(_ANY_COMPACT),
        "year": (number.is_between(1000, _LAST_YEAR) | number.is_between(*_BUDDHIST_YEARS))
        & (number == number.floor()),
        "day_number": number.is_between(*_DAY_NUMBERS, closed="left"),
    }
    for kind, (regex, _) in _YEAR_LAST.items():
        fits[kind] = pl.col("cell").str.contains(regex)
    for kind, unit in _PER_SECOND.items():
        fits[kind] = (number.abs() / unit).is_between(*_TELLING_SECONDS)
    counts = large.select(fit.sum().alias(kind) for kind, fit in fits.items()).row(0)
    return {kind: count for kind, count in zip(fits, counts, strict=True) if count}


def years_of_numbers(cells: pl.Series, numbers: pl.Series) -> pl.Series:
    """The years in the numbers that may be a year, or year, month and day run together."""
    alone = numbers.filter(numbers.is_between(100, _BUDDHIST_YEARS[1]) & (numbers % 1 == 0))
    days = numbers.filter(cells.str.len_bytes().is_between(7, 8))
    is_day = days.cast(pl.Int64, strict=False).cast(pl.String).str.contains(_ANY_COMPACT)
    return pl.concat([alone, days.filter(is_day & (days > 1e6)) // 10_000]).cast(pl.Int32)


def likeliest_kind(counts: dict[NumberKind, int]) -> NumberKind | None:
    if not counts:
        return None
    # A few impossible days must not hand a column of 202403131430 to the epoch.
    if counts.get("compact", 0) * 2 > max(counts.values()):
        return "compact"
    return max(MEANINGS, key=lambda kind: counts.get(kind, 0))


def read_date_numbers(cells: pl.Series, kind: NumberKind | None) -> pl.DataFrame:
    """`at`, `precision` and `utc`. With no kind, only a year of four digits is a date."""
    cell = pl.col("cell")
    if kind is None or kind == "year":
        micros, precision = _year(cell, fewest_digits=3 if kind else 4), pl.lit("year")
    elif kind == "compact":
        micros, precision = _compact(cell)
    elif kind in _YEAR_LAST:
        regex, pattern = _YEAR_LAST[kind]
        at = cell.str.zfill(8).str.to_datetime(pattern, time_unit="us", strict=False)
        micros, precision = pl.when(cell.str.contains(regex)).then(at.cast(pl.Int64)), pl.lit("day")
    elif kind == "day_number":
        micros, precision = _day_number(cell)
    else:
        micros, precision = _epoch(cell, _PER_SECOND[kind]), pl.lit("second")
    return (
        with_plain_digits(cells)
        .str.strip_chars()
        .str.replace(r"\.0+$", "")
        .to_frame("cell")
        .with_columns(micros=micros, precision=precision, utc=pl.lit(kind in _PER_SECOND))
        .select(as_datetime(pl.col("micros")).alias("at"), "precision", "utc")
    )


def _year(cell: pl.Expr, fewest_digits: int) -> pl.Expr:
    year = cell.cast(pl.Int32, strict=False)
    fits = cell.str.contains(f"^[0-9]{{{fewest_digits},4}}$") & (year <= _LAST_YEAR)
    return midnight(pl.when(fits).then(year), pl.lit(1), pl.lit(1))


def _compact(cell: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
    digits = cell.str.len_bytes()
    full = pl.when(digits == 6).then(cell + "01").otherwise(cell).str.pad_end(14, "0")
    at = full.str.to_datetime("%Y%m%d%H%M%S", time_unit="us", strict=False)
    micros = pl.when(cell.str.contains(_COMPACT)).then(at.cast(pl.Int64))
    precision = digits.replace_strict(_PRECISION_BY_DIGITS, default="year")
    return micros.fill_null(_year(cell, fewest_digits=4)), precision


def _day_number(cell: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
    days = cell.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    days = pl.when(days.is_between(_LAST_YEAR + 1, _DAY_NUMBERS[1], closed="left")).then(days)
    seconds = ((days - _DAY_NUMBER_OF_1970) * (DAY // SECOND)).round().cast(pl.Int64)
    precision = pl.when(days == days.floor()).then(pl.lit("day")).otherwise(pl.lit("second"))
    return seconds * SECOND, precision


def _epoch(cell: pl.Expr, per_second: int) -> pl.Expr:
    number = cell.cast(pl.Float64, strict=False)
    # Neither a placeholder such as 0 or -9999 nor a number in a coarser unit is a day in 1970.
    fits = (number.abs() >= 100_000) & (number / per_second).is_between(-7e10, _TELLING_SECONDS[1])
    for coarser in (unit for unit in _PER_SECOND.values() if unit < per_second):
        fits &= ~(number / coarser).is_between(*_RECENT_SECONDS)
    whole = cell.cast(pl.Int64, strict=False)
    exact = whole * (SECOND // per_second) if per_second <= SECOND else whole // 1000
    rounded = (number * (SECOND / per_second)).round().cast(pl.Int64, strict=False)
    return pl.when(fits).then(exact.fill_null(rounded))
