"""Values that mean something else without the column, or the rows, beside them."""

import pytest

from timetiles_dagster_tests.domain.tables import read


@pytest.mark.parametrize(
    ("header", "evening", "night"),
    [
        ("time,AM/PM", "7:30,PM", "12:05,AM"),
        ("time,ampm", "730,pm", "1205,am"),
        ("hora,meridiem", "7.30,p.m.", "12.05,a.m."),
        ("hour,minute,AM/PM", "7,30,PM", "12,5,AM"),
    ],
)
def test_am_and_pm_in_their_own_column_count_in_every_file(header, evening, night):
    text = f"date,{header}\n2024-03-15,{evening}\n2024-03-16,{night}"
    first = read(text)
    assert first.starts == ["2024-03-15T19:30:00", "2024-03-16T00:05:00"]
    assert read(text, known=first.roles).starts == first.starts


def test_a_shift_is_not_the_half_of_the_day():
    assert read("date,time,shift\n2024-03-15,01:30,PM").starts == ["2024-03-15T01:30:00"]


def test_seasons_are_dated_by_their_first_year():
    result = read("date\n2010-11\n2011-12\n2012-13")
    assert result.starts == ["2010", "2011", "2012"]
    assert "first year" in result.notes


def test_months_that_look_like_seasons_stay_months():
    assert read("date\n2010-11\n2011-12\n2011-11").starts == ["2010-11", "2011-12", "2011-11"]
