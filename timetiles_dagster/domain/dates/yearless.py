"""A day and a month with no year: `13.03.`, `13/03`, `13 March`, `Mar 13`."""

import re

import polars as pl

from timetiles_dagster.domain.dates.facts import DateFacts, examine_dates

_YEARLESS = (
    r"^(?:[0-9]{1,2}(?:[-/][0-9]{1,2}|\.[0-9]{1,2}\.|\.[0-9]{2})"
    r"|[0-9]{1,2}[^0-9]*\p{L}{3}\.?|\p{L}{3}[^0-9]*[0-9]{1,2}(?:st|nd|rd|th)?)$"
)
_MONTH_AND_NUMBER = re.compile(
    "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)([-/ ])([0-9]{2})", re.IGNORECASE
)
LEAP_YEAR = 2000


def month_and_number(samples: list[str]) -> tuple[str, set[str]] | None:
    """For a column of `Mar-24`: the pattern that reads its numbers as years, and those numbers."""
    found = [match for sample in samples if (match := _MONTH_AND_NUMBER.fullmatch(sample.strip()))]
    if 2 * len(found) <= len(samples):
        return None
    return f"%b{found[0][1]}%y", {match[2] for match in found}


def with_years(cells: pl.Series, years: pl.Series) -> pl.Series:
    """Each cell that lacks a year gets its row's."""
    cell = pl.col("cell")
    separator = cell.str.extract("^[0-9]+([-/.])[0-9]").fill_null(" ")
    whole = cell.str.strip_chars_end(".") + separator + pl.col("year").cast(pl.String)
    return (
        pl.DataFrame({"cell": cells.str.strip_chars(), "year": years})
        .select(pl.when(cell.str.contains(_YEARLESS)).then(whole).fill_null(cell))
        .to_series()
    )


def examine_yearless(samples: list[str]) -> DateFacts | None:
    """None unless most of the samples are dates but for their year."""
    cells = pl.Series(samples, dtype=pl.String).str.strip_chars()
    cells = cells.filter(cells.str.contains(_YEARLESS))
    if 2 * len(cells) <= len(samples):
        return None
    whole = with_years(cells, pl.Series([LEAP_YEAR] * len(cells)))
    facts = examine_dates(whole)
    if 2 * facts.readable <= len(samples):
        return None
    # A message quotes what the file says.
    written = dict(zip(whole, cells, strict=True))
    quoted = {name: written[text] for name, text in facts if isinstance(text, str)}
    return facts.model_copy(update=quoted)
