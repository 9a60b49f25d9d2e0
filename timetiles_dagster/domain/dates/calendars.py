"""Years that are counted otherwise than the Gregorian calendar counts them."""

import re
from collections.abc import Mapping
from datetime import date
from functools import partial

import polars as pl

from timetiles_dagster.domain.dates.gregorian import full_year
from timetiles_dagster.domain.dates.subsets import on_distinct
from timetiles_dagster.domain.files.reading_options import Calendar
from timetiles_dagster.domain.folding import fold

IN_WORDS: dict[Calendar, str] = {
    "gregorian": "Gregorian, as written",
    "buddhist": "Buddhist, in which 2567 is 2024",
    "minguo": "Taiwanese (Minguo), in which 113 is 2024",
    "persian": "Persian, in which 1403 starts in March 2024",
    "hijri": "Hijri (Umm al-Qura), in which 1446 starts in July 2024",
}
_YEARS: dict[Calendar, range] = {
    "buddhist": range(2400, 2700),
    "minguo": range(1, 150),
    "persian": range(1300, 1500),
    "hijri": range(1300, 1500),
}
"""In a column of each calendar, any other year is Gregorian."""

_AHEAD: dict[Calendar, int] = {"buddhist": 543, "minguo": -1911}
_NAMES: dict[Calendar, str] = {
    "gregorian": r"gregorian|ميلادي|ค\.ศ|西元|西暦",
    "buddhist": r"buddhist|พ\.? ?ศ|\bb\.?e\b",
    "minguo": r"minguo|\broc\b|民國|民国",
    "persian": r"jalali|shamsi|persian|solar|شمسي|خورشيدي|ه\.? ?ش",
    "hijri": r"hijr|islamic|هجري|قمري|\ba\.?h\b|[0-9] ?ه\b",
}
_SCRIPTS: dict[Calendar, str] = {
    "buddhist": "[\u0e01-\u0e4e]",
    "minguo": "[\u4e00-\u9fff]",
    "persian": "[پچژگکی۰-۹]",
    "hijri": "[\u0621-\u064a]",
}
_LAST_PERSIAN_YEAR = 1420
"""It starts in 2041, and the Hijri year of that number in 1999."""

_NEAR_YEARS = 10


def likely_calendars(
    years: Mapping[int, int], short_years: Mapping[int, int], own_text: str, table_text: str
) -> list[Calendar]:
    """The calendars that a column may be in: one if its years, words and script settle it."""
    fitting = [each for each, span in _YEARS.items() if _fits(years, span)]
    named = [each for each, words in _NAMES.items() if re.search(words, fold(own_text))]
    scripts = [each for each, letters in _SCRIPTS.items() if re.search(letters, table_text)]
    if "gregorian" in named[-1:]:
        return ["gregorian"]
    if found := [each for each in named if each in fitting or (short_years and not years)]:
        return found[:1]
    if mixed := [each for each in _AHEAD if _is_among_gregorian(years, each)]:
        return mixed[:1]
    if "buddhist" in scripts and short_years and not years:
        # 67 is 2024 in Thailand, but 24 may be too.
        return ["buddhist"] if min(short_years) >= 50 else ["buddhist", "gregorian"]
    if "persian" in fitting and "hijri" in scripts:
        if max(year for year in years if year in _YEARS["hijri"]) > _LAST_PERSIAN_YEAR:
            return ["hijri"]
        return ["persian"] if "persian" in scripts else ["hijri", "persian"]
    return [each for each in fitting if each in scripts] or [*fitting, "gregorian"]


def may_be_bikram_sambat(years: Mapping[int, int], table_text: str) -> bool:
    """Nepal's calendar, in which 2081 starts in April 2024. Its months follow no rule."""
    return _fits(years, range(2050, 2110)) and bool(re.search("[\u0900-\u097f]", table_text))


def _fits(years: Mapping[int, int], span: range) -> bool:
    return 2 * sum(count for year, count in years.items() if year in span) > sum(years.values())


def _is_among_gregorian(years: Mapping[int, int], calendar: Calendar) -> bool:
    shifted = [year - _AHEAD[calendar] for year in years if year in _YEARS[calendar]]
    return bool(shifted) and all(
        any(abs(year - other) <= _NEAR_YEARS for other in years) for year in shifted
    )


def as_gregorian(days: pl.DataFrame, calendar: Calendar, pivot: int) -> pl.DataFrame:
    """`year`, `month` and `day` made Gregorian. `days` also has `short_year` and a `near` year."""
    year, short = pl.col("year"), pl.col("short_year")
    whole = {
        "gregorian": full_year(year, pl.col("near"), pivot),
        "buddhist": year + 2500,
        "minguo": year,
        "persian": year + pl.when(year < 50).then(1400).otherwise(1300),
        "hijri": year + 1400,
    }
    days = days.with_columns(year=pl.when(short).then(whole[calendar]).otherwise(year))
    if calendar == "gregorian":
        return days
    is_own = year.is_between(_YEARS[calendar].start, _YEARS[calendar].stop, closed="left")
    if calendar in _AHEAD:
        return days.with_columns(year=pl.when(is_own).then(year - _AHEAD[calendar]).otherwise(year))
    numbers = days.select(
        pl.when(is_own).then(year * 10_000 + pl.col("month") * 100 + pl.col("day"))
    )
    found = pl.lit(on_distinct(numbers.to_series(), partial(_converted, calendar))["date"])
    parts = {"year": found.dt.year(), "month": found.dt.month(), "day": found.dt.day()}
    return days.with_columns(
        pl.when(is_own).then(part.cast(pl.Int32)).otherwise(name).alias(name)
        for name, part in parts.items()
    )


def _converted(calendar: Calendar, numbers: pl.Series) -> pl.DataFrame:
    import hijridate
    import jdatetime

    def convert(year: int, month: int, day: int) -> date | None:
        try:
            if calendar == "persian":
                return date.fromordinal(jdatetime.date(year, month, day).togregorian().toordinal())
            return date.fromordinal(hijridate.Hijri(year, month, day).to_gregorian().toordinal())
        except (ValueError, OverflowError):
            return None

    found = [convert(number // 10_000, number // 100 % 100, number % 100) for number in numbers]
    return pl.DataFrame({"date": pl.Series(found, dtype=pl.Date)})
