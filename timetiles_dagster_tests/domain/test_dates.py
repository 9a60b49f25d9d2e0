"""Each way to write a date, read as a column of its own."""

import polars as pl
import pytest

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


def settle(cells, order=None, pattern=None, numeric=False, **options):
    facts = examine_dates(column(cells))
    return settle_format(facts, "Datum", order=order, pattern=pattern, numeric=numeric, **options)


def texts(parsed):
    text = iso_text(pl.col("at"), pl.col("precision"), pl.col("utc"))
    shown = pl.when("unreadable").then(pl.lit(UNREADABLE)).otherwise(text)
    return parsed.select(shown).to_series().to_list()


def read(cells, **settings):
    format = settle(cells, **settings)
    assert isinstance(format, DateFormat), format
    return texts(parse_dates(column(cells), format))


SPELLINGS = {
    "2024-03-13": [
        *("2024-03-13", " 2024-3-13 ", "2024/03/13", "2024.03.13", "2024. 03. 13.", "2024 03 13"),
        *("13/03/2024", "3/13/24", "13-03-2024", "13.3.24", "13. 3. 2024", "13 / 03 / 2024"),
        *("2024–03–13", "2024年3月13日", "2024-03-13Z", "2024-03-13+01:00", "'2024-03-13"),
        *("March 13, 2024", "Mar. 13th, 2024", "13 Mar 2024", "13-MAR-24", "13MAR2024"),
        *("Wednesday, the 13th of March 2024", "2024-Mar-13", "13 Mar ’24", "March 13,2024"),
        *("Mi., 13.03.24", "Mittwoch, den 13. März 2024", "13. Maerz 2024", "13. Mrz 24"),
        *("13 de marzo de 2024", "mercredi 13 mars 2024", "mercoledì 13 marzo 2024"),
        *("woensdag 13 maart 2024", "13 mrt. 2024", "quarta-feira, 13 de março de 2024"),
        *("13\u00a0MÄRZ\u00a02024", "13/mar/2024", "Wed 3/13/2024", "13.März.2024"),
    ],
    "2024-03-01": ["1er mars 2024", "1º de março de 2024", "1° marzo 2024", "1.º de marzo de 2024"],
    "2024-03-19": ["mar. 19 mars 2024", "mar, 19 mar 2024", "mar 19/03/2024", "Mar 19 2024"],
    "2024-08-15": ["15 août 2024", "15 aout 2024", "15 ago 2024", "August 15 2024"],
    "2024-12-15": ["15dec2024", "15 déc. 2024", "15 de dic. de 2024", "15 Dez 2024"],
    "2024-03": ["2024-03", "2024/03", "03/2024", "03.2024", "March 2024", "marzo de 2024"],
    "2024-03-13T14:30:00": [
        *("2024-03-13T14:30", "2024-03-13 14:30:00", "2024-03-13T14:30:00.000", "20240313T1430"),
        *("3/13/2024 2:30 PM", "3/13/2024, 2:30:00\u202fpm", "March 13, 2024 at 2:30 p.m."),
        *("13 mars 2024 à 14h30", "13. März 2024, 14.30 Uhr", "13.03.2024 um 14:30 Uhr"),
        *("13.03.2024 14.30", "13/03/2024 - 14:30", "14:30 13/03/2024", "13 maart 2024 om 14u30"),
        *("Wed Mar 13 14:30:00 2024", "2024:03:13 14:30:00", "13MAR2024:14:30:00"),
        *("13-MAR-24 02.30.00.000000000 PM", "2024-03-13-14.30.00.000000", "20240313 143000"),
        *("13 de marzo de 2024 a las 2:30 p. m.", "Mar 13 2024  2:30PM", "2024-03-13 1430"),
        *("13 March 2024 2.30pm", "2:30 PM, March 13, 2024", "14.30 Uhr, 13.03.2024"),
        "2024-03-13_14-30-00",
    ],
    "2024-03-13T14:00:00": ["13 March 2024 2pm", "13.03.2024 14 Uhr", "2024-03-13T14"],
    "2024-03-13T13:30:00Z": [
        *("2024-03-13T13:30:00Z", "2024-03-13T14:30+01:00", "2024-03-13 14:30:00+01"),
        *("2024-03-13T19:00:00+0530", "2024-03-13T10:00:00-03:30", "2024-03-13 13:30:00 UTC"),
        *("2024-03-13t13:30:00z", "20240313T133000Z", "2024-03-13 13:30:00 +0000 UTC"),
        *("Wed, 13 Mar 2024 13:30:00 GMT", "Wed, 13 Mar 2024 14:30:00 +0100 (CET)"),
        *("Wed, 13 Mar 2024 07:30:00 CST", "Wed Mar 13 13:30:00 +0000 2024"),
        "Wed Mar 13 2024 14:30:00 GMT+0100 (Central European Standard Time)",
        *("2024-03-13T14:30:00+01:00[Europe/Berlin]", "13/Mar/2024:06:30:00 -0700"),
        *("3/13/2024 9:30 AM EDT", "13.03.2024 14:30 Uhr MEZ", "2024-03-13 15:30 UTC+2"),
        *("2024-03-13T08:30-05:00", "2024-03-13 08:30 -05:00", "2024-03-13 08:30-0500"),
        *("2024-03-13 13:30 (UTC)", "Wed Mar 13 14:30:00 CET 2024", "2024-03-13 13:30:00 Z"),
    ],
    "2024-03-13T14:30:05.250": ["2024-03-13T14:30:05.25", "13.03.2024 14:30:05,250"],
    "2024-03-13T13:30:05.123456Z": ["2024-03-13T14:30:05.123456789+01:00"],
    "2024-03-13T00:05:00": ["3/13/2024 12:05 AM", "13/03/2024 0:05"],
    "2024-03-13T12:05:00": ["3/13/2024 12:05 PM"],
    "2024-03-14T00:00:00": ["2024-03-13 24:00", "2024-03-13T24:00:00"],
    "2017-01-01T00:00:00Z": ["2016-12-31T23:59:60Z"],
    "1556-01-23": ["1556-01-23", "23 January 1556", "23/01/1556"],
    "0079-08-24": ["0079-08-24"],
    "9999-12-31": ["9999-12-31", "12/31/9999"],
    "1950-01-31": ["1/31/50"],
    "2049-01-31": ["1/31/49"],
    "2000-02-29": ["2000-02-29", "29.02.00"],
}


@pytest.mark.parametrize(
    ("cell", "expected"), [(cell, iso) for iso, cells in SPELLINGS.items() for cell in cells]
)
def test_a_date_is_recognised_and_read(cell, expected):
    assert examine_dates(column([cell])).readable == 1
    assert read([cell]) == [expected]


def test_spellings_can_share_a_column():
    pairs = [(cell, iso) for iso, cells in SPELLINGS.items() for cell in cells]
    cells, expected = zip(*pairs, strict=True)
    assert texts(parse_dates(column(cells), DateFormat())) == list(expected)


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-02-30", "2023-02-29", "1900-02-29", "31/04/2024", "13/13/2024", "2024-13-01"),
        *("2024-03-13 25:00", "2024-03-13 24:01", "2024-03-13T14:60:00", "3/13/2024 14:30 AM"),
        *("2024-03-13T14:30:00+25:00", "2024-03-13 14:30 IST", "2024-03-13 14:30 CST"),
        *("2024-03-13 14:30-16:00", "13/03/2024 10:00-12:00", "13.03.2024 10:00 - 12:00"),
        *("2024-03-13 10:00-12:00", "March 13, 2024 2pm-4pm"),
        *("2024-03-13/2024-03-15", "13-15 March 2024", "before 13 March 2024", "March 2024 14:30"),
        *("March 13", "Mar-24", "13/03", "14:30", "soon", "Mayor 2024", "0000-01-01", "2024-03-00"),
        *("1.2.3", "10.0.12", "192.168.1.1", "10.1.12.13", "555-12-3456", "03-12-3456", "3/4"),
        *("+49 30 1234567", "01.23.45.67.89", "16:9", "3.2024", "2024.03", "2023-24", "١٣/٠٣/٢٠٢٤"),
        *("9999-12-31 24:00", "12 May Street", "550e8400-e29b-41d4-a716-446655440000", "45364"),
    ],
)
def test_what_is_no_date_is_unreadable(cell):
    assert examine_dates(column([cell])).readable == 0
    assert read(["2024-03-13T14:30:00", cell]) == ["2024-03-13T14:30:00", UNREADABLE]


def test_missing_markers_are_empty():
    cells = ["NA", "n/a", "-", "NULL", "NaN", "0000-00-00", None]
    assert examine_dates(column(cells)).values == 0
    assert read(cells) == [None] * len(cells)


def test_an_empty_batch_has_the_same_columns():
    empty = parse_dates(column([]), DateFormat())
    assert empty.is_empty()
    assert empty.schema == parse_dates(column(["4 May 2024"]), DateFormat()).schema


def test_versions_and_ratios_are_dates_only_by_their_column():
    versions = examine_dates(column(["3.11.12", "1.2.10", "2024.1.3", "1/2000", "12.2024"]))
    assert (versions.readable, versions.readable_if_named) == (0, 5)
    assert examine_dates(column(["3.11.12", "25.11.12"])).readable == 2


def test_times_of_day_are_counted_apart():
    facts = examine_dates(column(["14:30", "2:30 PM", "14h30", "14.30 Uhr", "14.30", "25:00"]))
    assert (facts.values, facts.readable, facts.times_only) == (6, 0, 4)


def test_only_names_and_a_leading_year_make_a_date_unmistakable():
    assert examine_dates(column(["2024-03-13", "4 May 2024", "13/03/2024"])).dated_by_text == 2


def test_a_year_among_dates_stays_a_year():
    assert read(["2024-03-13", "1898", "2024-03"]) == ["2024-03-13", "1898", "2024-03"]
