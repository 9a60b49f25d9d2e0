"""A day and a month with no year: `13.03.`, `13/03`, `13 March`, `Mar 13`."""

import re

import polars as pl

from timetiles_dagster.domain.dates.facts import DateFacts, examine_written

_MONTH_AND_NUMBER = re.compile(
    "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)([-/ ])([0-9]{2})", re.IGNORECASE
)


def month_and_number(samples: list[str]) -> tuple[str, set[str]] | None:
    """For a column of `Mar-24`: the pattern that reads its numbers as years, and those numbers."""
    found = [match for sample in samples if (match := _MONTH_AND_NUMBER.fullmatch(sample.strip()))]
    if 2 * len(found) <= len(samples):
        return None
    return f"%b{found[0][1]}%y", {match[2] for match in found}


def examine_yearless(samples: list[str]) -> DateFacts | None:
    """The facts of samples that are mostly dates but for their year, or else None."""
    cells = pl.Series(samples, dtype=pl.String)
    # 1.5 is a number, where 1.5. and 1.05 may be days.
    facts = examine_written(
        cells.filter(~cells.str.contains(r"^[0-9]+(?:\.[0-9])?$")), yearless=True
    )
    with_years = sum((facts.years | facts.short_years).values())
    return facts if 2 * (facts.readable - with_years) > len(samples) else None
