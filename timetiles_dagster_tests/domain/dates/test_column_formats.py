"""What is decided for a whole column: the order, the kind of number, a given pattern."""

import pytest

from timetiles_dagster.domain.dates import parse_dates
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster_tests.domain import tables
from timetiles_dagster_tests.domain.dates.cells import UNREADABLE, column, read, settle, texts


def test_one_value_settles_the_order_for_all():
    assert read(["03/04/2024", "25/04/2024"]) == ["2024-04-03", "2024-04-25"]
    assert read(["03/04/2024", "04/25/2024"]) == ["2024-03-04", "2024-04-25"]


@pytest.mark.parametrize("cell", ["03/04/2024", "14:30 3-4-24", "Wed 3 / 4 / 2024", "3–4-2024"])
def test_an_open_order_is_asked(cell):
    question = settle([cell, "2024-04-25", "05/05/2024"])
    assert question.reason == "ambiguous_date_order"
    assert question.text == (
        f'column "Datum": {cell} can be 3 April or 4 March, and no value in the column settles it.'
    )
    assert question.answers == ["date_order=dmy", "date_order=mdy"]
    assert not question.can_accept


def test_an_order_that_makes_no_difference_is_not_asked():
    assert read(["05/05/2024"]) == ["2024-05-05"]


def test_an_impossible_date_proves_no_order():
    assert settle(["03/04/2024", "31/04/2024"]).reason == "ambiguous_date_order"


def test_both_orders_are_asked_and_the_answer_rejects_the_other():
    cells = ["25/03/2024", "03/26/2024", "04/05/2024"]
    assert "25/03/2024 has the day first and 03/26/2024 the month" in settle(cells).text
    assert read(cells, order="dmy") == ["2024-03-25", UNREADABLE, "2024-05-04"]


def test_an_order_against_the_evidence_is_asked_and_accepting_keeps_it():
    cells = ["03/26/2024", "04/05/2024"]
    assert settle(cells, order="dmy").can_accept
    kept = tables.read("date\n" + "\n".join(cells), date_order="dmy").reading.start.format
    assert texts(parse_dates(column(cells), kept)) == [UNREADABLE, "2024-05-04"]


def test_dots_mean_day_first_unless_the_column_proves_otherwise():
    assert read(["03.04.2024"]) == ["2024-04-03"]
    assert read(["03.04.2024", "03.25.2024"]) == ["2024-03-04", "2024-03-25"]
    assert settle(["03.04.2024", "03/04/2024"]).reason == "ambiguous_date_order"


def test_a_short_year_that_may_come_first_is_asked():
    cells = ["24-03-13", "24-03-14", "24-04-02"]
    assert settle(cells).answers == ["date_order=dmy", "columns.Datum.date_format=%y-%m-%d"]
    assert read(cells, pattern="%y-%m-%d")[0] == "2024-03-13"
    assert read(["13-03-24", "14-03-24"]) == ["2024-03-13", "2024-03-14"]


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("25/03/2024", "day first, as 25/03/2024 shows"),
        ("03.04.2024", "with dots"),
        ("4 May 99", "1950 to 2049"),
        ("45364", "day numbers"),
        ("2024-03-13 14:30 IST", "zone name"),
    ],
)
def test_each_guess_is_noted(cell, words):
    (note,) = settle([cell], numeric=True).notes
    assert words in note


@pytest.mark.parametrize(
    "expected",
    [
        {"1883": "1883", "1980.0": "1980", "856": "0856", "12": UNREADABLE, "9999": UNREADABLE},
        {"20240313": "2024-03-13", "202403": "2024-03", "20240230": UNREADABLE, "1898": "1898"},
        {"202403131430": "2024-03-13T14:30:00", "20240313143005": "2024-03-13T14:30:05"},
        {"2024031314": "2024-03-13T14:00:00", "2024031315": "2024-03-13T15:00:00"}
        | {"2024031399": UNREADABLE},
        {"45364": "2024-03-13", "45364.604166667": "2024-03-13T14:30:00", "0": UNREADABLE},
        {"45364": "2024-03-13", "2024-03-14": "2024-03-14", "2024": UNREADABLE}
        | {"45365": "2024-03-14"},
        {"1710336600": "2024-03-13T13:30:00Z", "1710336600.25": "2024-03-13T13:30:00.250Z"}
        | {"0": UNREADABLE, "-9999": UNREADABLE, "1710336600000": UNREADABLE},
        {"1710336600000": "2024-03-13T13:30:00Z", "-2208988800000": "1900-01-01T00:00:00Z"}
        | {"86400000": "1970-01-02T00:00:00Z", "1710336600": UNREADABLE, "inf": UNREADABLE},
        {"1710336600000001": "2024-03-13T13:30:00.000001Z"},
        {"1710336600000001999": "2024-03-13T13:30:00.000001Z"},
    ],
)
def test_numbers_in_a_date_column_are_all_of_one_kind(expected):
    assert read(list(expected), numeric=True) == list(expected.values())


@pytest.mark.parametrize(
    ("pattern", "cell", "expected"),
    [
        ("%d%m%Y", "03042024", "2024-04-03"),
        ("%Y-%d-%m", "2024-03-04", "2024-04-03"),
        ("%b-%y", "Mar-55", "1955-03"),
        ("FY%Y", "FY2024", "2024"),
        ("%Y-%j", "2024-073", "2024-03-13"),
        ("%G-W%V-%u", "2024-W11-3", "2024-03-13"),
        ("%d/%m/%Y %Hh", "03/04/2024 14h", "2024-04-03T14:00:00"),
        ("%d/%m/%Y %I:%M %p", "3/4/2024 2:30 PM", "2024-04-03T14:30:00"),
        ("%Y-%m-%d %H:%M:%S.%f", "2024-04-03 14:30:00.25", "2024-04-03T14:30:00.250"),
        ("%Y-%m-%d %H:%M%z", "2024-04-03 14:30+02:00", "2024-04-03T12:30:00Z"),
        ("%Y-%m-%d %H:%M %Z", "2024-04-03 14:30 EDT", "2024-04-03T18:30:00Z"),
        ("%Y-%m-%d %H:%M %Z", "2024-04-03 14:30 IST", UNREADABLE),
        ("%Y-%m-%d %H:%M IST", "2024-04-03 14:30 IST", "2024-04-03T14:30:00"),
        ("%s", "1710336600", "2024-03-13T13:30:00Z"),
        ("%d/%m/%Y", "3/4/24", UNREADABLE),
        ("%d/%m/%Y", "2024-04-03", UNREADABLE),
        ("%d/%m/%Y", "NA", None),
    ],
)
def test_a_given_pattern_is_followed(pattern, cell, expected):
    assert read([cell], pattern=pattern) == [expected]


@pytest.mark.parametrize(
    "pattern", ["DD/MM/YYYY", "%d/%m", "%Y-%Q", "%Y%", "%Y %I:%M", "%Y %d", "%Y-%m %H:%M", "%Y-%W"]
)
def test_a_pattern_that_cannot_give_a_date_is_refused(pattern):
    with pytest.raises(UsageError, match="The date format"):
        settle(["2024"], pattern=pattern)
