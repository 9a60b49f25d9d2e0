"""Dates in a strftime format that the user gave."""

import re

import polars as pl

from timetiles_dagster.domain.dates.gregorian import DAY, as_datetime, full_year, midnight
from timetiles_dagster.domain.dates.iso import offset_minutes, offset_text
from timetiles_dagster.domain.dates.moments import NO_OFFSET
from timetiles_dagster.domain.dates.vocabulary import ZONE_MINUTES
from timetiles_dagster.domain.errors import UsageError

_DIRECTIVE = re.compile("%[-_0]?[.:#]?[369]?(.?)")
_LAST_OFFSET = r"([+-][0-9]{2}(?::?[0-9]{2})?)(?: [0-9]+)?$"
_KNOWN = "YyGmbBhdejaAuwVUWHIklMSfpPzZsFDTR%"
_YEARS = "YyGFDs"
_NEEDS = {
    "de": ("month", "mbBh"),
    "VUW": ("weekday", "uwaA"),
    "HIklRTzZ": ("day", "dejFDVUW"),
    "zZ": ("time", "HIklRT"),
}
"""Codes that mean nothing without one of some other codes."""
_PRECISIONS = {"second": "STs", "minute": "HIklR", "day": "dejuwaAFD", "month": "mbBh"}


def check_pattern(pattern: str) -> None:
    letters = _DIRECTIVE.findall(pattern)
    advice = "Write it like %d/%m/%Y %H:%M."
    if unknown := [letter for letter in letters if not letter or letter not in _KNOWN]:
        raise UsageError(
            f'The date format "{pattern}" has the unknown code %{unknown[0]}. {advice}'
        )
    for codes, (missing, needed) in _NEEDS.items():
        if set(letters) & set(codes) and not set(letters) & set(needed):
            raise UsageError(f'The date format "{pattern}" has no {missing}. {advice}')
    if not set(letters) & set(_YEARS):
        raise UsageError(f'The date format "{pattern}" has no year. {advice}')
    try:
        read_pattern(pl.Series([""]), pattern, pl.Series([None], dtype=pl.Int32))
    except pl.exceptions.PolarsError as error:
        cause = str(error).splitlines()[0]
        raise UsageError(f'The date format "{pattern}" cannot be used. {cause}') from error


def read_pattern(cells: pl.Series, pattern: str, years: pl.Series) -> pl.DataFrame:
    """`at`, `precision`, `utc` and `offset`. `years` settles the century of `%y`."""
    letters = set(_DIRECTIVE.findall(pattern))
    precision = next((name for name, codes in _PRECISIONS.items() if letters & set(codes)), "year")
    cell, at = pl.col("cell").str.strip_chars(), pl.col("at")
    # Python's `.%f` is a fraction, where polars would count nanoseconds.
    pattern = pattern.replace(".%f", "%.f").replace("%z", "%#z")
    if precision == "minute" and not letters & set("MR"):
        cell, pattern = cell + " 00", pattern + " %M"
    if "Z" in letters:
        # Polars would skip the name, and so drop the zone.
        cell, pattern = _with_offsets(cell), pattern.replace("%Z", "%#z")

    parsed = cell.str.to_datetime(pattern, time_unit="us", strict=False)
    micros = at.cast(pl.Int64)
    if letters & set("yD"):
        year = full_year(at.dt.year() % 100, pl.col("near"))
        micros = midnight(year, at.dt.month(), at.dt.day()) + micros % DAY
    else:
        # `%Y` would take the 24 of 3/4/24 for the year 24.
        micros = pl.when((at.dt.year() >= 100) | cell.str.contains("00[0-9]{2}")).then(micros)
    offset = offset_minutes(cell.str.extract(_LAST_OFFSET)) if letters & set("zZ") else NO_OFFSET
    return (
        pl.DataFrame({"cell": cells, "near": years})
        .with_columns(at=parsed.dt.replace_time_zone(None))
        .select(at=as_datetime(micros), offset=offset)
        .with_columns(precision=pl.lit(precision), utc=pl.lit(bool(letters & set("zZs"))))
    )


def _with_offsets(cell: pl.Expr) -> pl.Expr:
    offsets = {
        f" {name.upper()} ": f" {offset_text(minutes).replace(':', '')} "
        for name, minutes in ZONE_MINUTES.items()
    }
    return (cell + " ").str.replace_many(offsets).str.strip_chars()
