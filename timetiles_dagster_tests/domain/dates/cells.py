"""A column of cells, read as dates."""

import polars as pl

from timetiles_dagster.domain.dates import (
    DateFormat,
    examine_dates,
    iso_text,
    parse_dates,
    settle_format,
)

UNREADABLE = "unreadable"


def column(cells):
    return pl.Series(cells, dtype=pl.String)


def settle(cells, order=None, pattern=None, numeric=False):
    facts = examine_dates(column(cells))
    return settle_format(facts, "Datum", order=order, pattern=pattern, numeric=numeric)


def texts(parsed):
    text = iso_text(pl.col("at"), pl.col("precision"), pl.col("utc"))
    shown = pl.when("unreadable").then(pl.lit(UNREADABLE)).otherwise(text)
    return parsed.select(shown).to_series().to_list()


def read(cells, **settings):
    format = settle(cells, **settings)
    assert isinstance(format, DateFormat), format
    return texts(parse_dates(column(cells), format))
