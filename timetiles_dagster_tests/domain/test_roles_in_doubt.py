"""Files whose names alone would give a wrong date or a wrong dot."""

from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from timetiles_dagster.domain.columns.profile import profile_table
from timetiles_dagster.domain.files.reading_options import ReadingOptions
from timetiles_dagster.domain.place import NO_ATLAS, Location, Unresolved
from timetiles_dagster.domain.reading import plan_reading
from timetiles_dagster_tests.domain.tables import ListTable, read

TOWNS = {"Berlin": (52.5, 13.4), "Lyon": (45.7, 4.8), "Porto": (41.1, -8.6)}


def locate(place):
    point = TOWNS.get(place.city or place.text)
    return Location(*point, "city", "test") if point else Unresolved()


def plan(header, *rows, locate=locate, **settings):
    table = ListTable(["date", *header], [["2024-03-13", *row] for row in rows])
    options = ReadingOptions(**settings)
    return plan_reading(
        table, profile_table(table, options), options, {}, {}, NO_ATLAS._replace(locate=locate)
    )


@pytest.mark.parametrize(("pair", "turned"), [("52.51, 13.39", False), ("13.39, 52.51", True)])
def test_a_town_settles_the_order_of_a_pair(pair, turned):
    reading = plan(["city", "coords"], ["Berlin", pair])
    assert (reading.points.longitude_first, reading.questions) == (turned, [])
    assert "Berlin" in reading.notes[0]


def test_a_town_far_from_both_readings_settles_nothing():
    assert plan(["city", "coords"], ["Porto", "52.51, 13.39"]).questions


def test_named_axes_that_fit_their_towns_only_exchanged_are_asked_about():
    table = ["city", "lat", "lon"], ["Berlin", "13.39", "52.51"]
    assert [q.reason for q in plan(*table).questions] == ["ambiguous_coordinate_order"]
    assert plan(*table, coordinate_order="lon-lat").roles["latitude"] == ["lon"]
    assert not plan(*table, coordinate_order="lat-lon").questions


def test_the_gazetteer_is_asked_about_a_few_places_only():
    asked = []
    rows = [[f"Town {letter}", "52.51", "13.39"] for letter in "abcdefghijklmnopqrst"]
    plan(["city", "lat", "lon"], *rows, locate=lambda place: asked.append(place) or Unresolved())
    assert 0 < len(asked) <= 8


@pytest.mark.parametrize(
    ("name", "values", "found"),
    [
        ("column_2", TOWNS, True),
        ("column_2", ["Germany", "Peru", "Frankreich"], True),
        ("column_2", ["Berlin", "Miller", "Smith"], False),
        ("column_2", ["Berlin"], False),
        ("surname", TOWNS, False),
        ("product", TOWNS, False),
        ("status", TOWNS, False),
    ],
)
def test_places_are_found_by_content_only_where_little_else_fits(name, values, found):
    assert ("place" in plan([name], *([value] for value in values)).roles) is found


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("Start\n45364", ["2024-03-13"]),
        ("start,date\n45000,2024-03-13", ["2024-03-13"]),
        ("date,year\n13.03.,2024\n1.4.,2023", ["2024-03-13", "2023-04-01"]),
        ("Tag,Jahr\n13. März,2024", ["2024-03-13"]),
        ("date,year\nMar-13,2024", ["2024-03-13"]),
        ("month\nMar-99\nJan-01", ["1999-03", "2001-01"]),
        ("date\n13032024\n1042024", ["2024-03-13", "2024-04-01"]),
        ("date\n03132024", ["2024-03-13"]),
        ("date\n13 03 2024", ["2024-03-13"]),
        ("week\n2024-W11\n2020-W53-7\nKW 1/2025", ["2024-03-11", "2021-01-03", "2024-12-30"]),
        ("quarter\nQ2 2024\n2024-Q4", ["2024-04", "2024-10"]),
        ("quarter,paid\n2024-Q1,2024-03-13", ["2024-03-13"]),
        ("year,month,day\n79,8,24\n1631,12,16", ["0079-08-24", "1631-12-16"]),
        ("Expiration Date,Issued Date\n2025-03-13,2024-03-13", ["2024-03-13"]),
        ("Data scadenza,Data rilascio\n2025-03-13,2024-03-13", ["2024-03-13"]),
        ("Vervaldatum,Datum afgifte\n2025-03-13,2024-03-13", ["2024-03-13"]),
        ("RPT_DT,CMPLNT_FR_DT\n2024-03-20,2024-03-13", ["2024-03-13"]),
        ("dropoff_date,pickup_date\n2024-03-14,2024-03-13", ["2024-03-13"]),
        ("user.created_at,created_at\n2010-01-01,2024-03-13", ["2024-03-13"]),
        ("properties.updated,properties.day\n2025-01-01,2024-03-13", ["2024-03-13"]),
    ],
)
def test_dates_that_their_table_settles_are_read(text, starts):
    assert read(text).starts == starts


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("date\nMar-24", "a month and its year"),
        ("date\n03042024", "day or the month first"),
        ("date\n13 March", "has no year"),
        ("date,year\n03/04,2024", "3 April or 4 March"),
    ],
)
def test_dates_that_nothing_settles_are_asked_about(text, cause):
    [question] = read(text).reading.questions
    assert cause in question.text


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("start,end\n2024-03-13,tbd\n2024-03-13,2024-03-14", "has no end"),
        ("start,end\n2024-03-13 10:00,2024-03-13\n2024-03-13,2024-03-12", "as written: row 3."),
        ("date,time\n2024-03-13,25:70\n2024-03-13,noon\n2024-03-13,10:00", "row 2 and 1 more"),
        ("date,time\n2024-03-13,morning", "not read as the time of day"),
        ("year,month,day\n79,8,24", "Two-digit years"),
        ("date,easting,northing\n2024-03-13,391000,5820000", "not degrees"),
    ],
)
def test_what_is_odd_or_left_unused_is_mentioned(text, note):
    assert note in read(text).notes


def test_a_nested_persons_place_and_name_are_not_the_events():
    result = read("date,author.city,author.name\n2024-03-13,Paris,Bo")
    assert result.roles == {"occurred_at": ["date"]}


@pytest.mark.parametrize("axes", ["geoBreite,geoLaenge", "YGCSWGS84,XGCSWGS84"])
def test_stand_ins_do_not_hide_oddly_named_coordinates(axes):
    result = read(f"date,{axes}\n2024-03-13,52.5123,13.4123\n2024-03-14,-999,-999")
    assert result.points == [(52.5123, 13.4123), None]


@settings(max_examples=25, deadline=None)
@given(st.dates(date(2090, 1, 1), date(9000, 1, 1)))
def test_summer_time_holds_far_in_the_future(day):
    noon = datetime(day.year, day.month, day.day, 12, tzinfo=ZoneInfo("Europe/Berlin"))
    expected = f"{noon.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
    result = read(f"date\n{day} 12:00", timezone="Europe/Berlin", calendar="gregorian")
    assert result.starts == [expected]


JUNK = ["n/a", "tbd", "0", "#REF!", "???", "online", "12345", "http://x.y/z"]


@given(st.permutations([*JUNK, *map(str, range(1, 25)), *["Berlin"] * 12]))
@settings(max_examples=10)
def test_a_city_column_keeps_its_role_wherever_its_junk_stands(cells):
    reading = plan(["city"], *([cell] for cell in cells))
    assert (reading.roles["place"], reading.notes) == (["city"], [])


@pytest.mark.parametrize(
    ("name", "cells"), [("city", JUNK), ("Ort", ["17", "23"]), ("venue", ["Olympia"])]
)
def test_a_place_column_that_is_passed_over_is_noted_until_the_role_is_set(name, cells):
    rows = [[cell] for cell in cells]
    [note] = plan([name], *rows).notes
    assert f'"{name}"' in note
    assert "roles.place" in note
    assert plan([name], *rows, roles={"place": "none"}).notes == []


def test_a_region_that_is_mostly_junk_does_not_cost_the_town_its_location():
    reading = plan(["city", "region"], *(["Lyon", each] for each in ("Rhône", "East", "0")))
    assert reading.roles["place"] == ["city"]
    assert '"region"' in reading.notes[0]


@pytest.mark.parametrize(
    ("header", "rows", "title"),
    [
        (["Festival"], [["Harbour Lights"], ["Jazz Days"]], "Festival"),
        (["Beschreibung", "Konzert"], [["Laut", "Requiem"], ["Leise", "Messias"]], "Konzert"),
        (["Festival", "name"], [["Jazz Days", "Trio"], ["Fringe", "Duo"]], "name"),
        (["Festival", "summary"], [["Fringe", "Trio"], ["Fringe", "Duo"]], "summary"),
        (["festival"], [["yes"], ["no"]], None),
        (["concert_hall"], [["Blue"], ["Red"]], None),
    ],
)
def test_a_column_named_for_a_kind_of_event_is_the_title_where_it_names_them(header, rows, title):
    assert plan(header, *rows).roles.get("title") == (title and [title])
