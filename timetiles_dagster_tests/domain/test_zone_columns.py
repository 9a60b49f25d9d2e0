"""A column that names each row's time zone."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from timetiles_dagster_tests.domain.tables import ListTable, Result, read

NOON = "2024-07-01 12:00"


def noon_in(name, *cells, **settings):
    return Result(ListTable(["time", name], [[NOON, cell] for cell in cells]), **settings)


def clocks(result):
    return [start[11:] for start in result.starts]


@pytest.mark.parametrize(
    ("name", "cell", "clock"),
    [
        ("timezone", "Europe/Berlin", "10:00"),
        ("Time Zone", " america/new york ", "16:00"),
        ("tz", "PDT", "19:00"),
        ("tz", "Z", "12:00"),
        ("Zeitzone", "UTC+2", "10:00"),
        ("zona horaria", "-03:30", "15:30"),
        ("fuseau horaire", "+0545", "06:15"),
        ("location.timeZoneId", "Asia/Tokyo", "03:00"),
        ("zone", "Asia/Tokyo", "03:00"),
        ("offset", "+02:00", "10:00"),
        ("timezone", "-5", "17:00"),
        ("timezone", "5.5", "06:30"),
        ("UTC offset", "2", "10:00"),
        ("utc_offset_minutes", "-300", "17:00"),
        ("utc_offset_seconds", "-3600", "13:00"),
    ],
)
def test_a_time_takes_the_zone_beside_it(name, cell, clock):
    result = noon_in(name, cell)
    assert clocks(result) == [f"{clock}:00Z"]
    assert f'take it from "{name}"' in result.notes
    assert result.roles == {"occurred_at": ["time"]}


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("tz", ["IST"]),
        ("tz", ["Mars/Olympus"]),
        ("tz", ["(UTC+01:00) Amsterdam, Berlin"]),
        ("tz", ["-300", "0"]),
        ("tz", ["+5.30"]),
        ("timezone_id", ["1", "2"]),
        ("timezoneOffset", ["-120"]),
        ("user.time_zone", ["Asia/Tokyo"]),
        ("server_tz", ["Asia/Tokyo"]),
    ],
)
def test_a_zone_in_doubt_is_noted_and_not_applied(name, cells):
    result = noon_in(name, *cells)
    assert set(clocks(result)) == {"12:00:00"}
    assert f'"{name}"' in result.notes


@pytest.mark.parametrize("names", [["time_utc"], ["created_at"], ["time", "local_time"]])
def test_a_time_that_is_hardly_local_is_left_alone(names):
    result = Result(ListTable([*names, "tz"], [[NOON] * len(names) + ["Asia/Tokyo"]]))
    assert clocks(result) == ["12:00:00"]
    assert "not applied" in result.notes


@pytest.mark.parametrize("zone", ["Asia/Tokyo", "-480", "+09:00"])
@pytest.mark.parametrize("time", ["1719835200000", "2024-07-01T12:00:00+02:00", "2024-07-01"])
def test_a_zone_changes_nothing_beside_a_time_that_needs_none(time, zone):
    beside, alone = read(f"time,tz\n{time},{zone}"), read(f"time\n{time}")
    assert (beside.starts, beside.notes) == (alone.starts, alone.notes)


@pytest.mark.parametrize(("name", "cell"), [("zone", "West"), ("zone", "A/B"), ("offset", "-5")])
def test_other_zones_and_offsets_are_no_time_zones(name, cell):
    result = noon_in(name, cell)
    assert (clocks(result), result.notes) == (["12:00:00"], "")


def test_the_datasets_zone_serves_the_rows_that_name_none():
    result = noon_in("tz", "Asia/Tokyo", "", "-01:00", "IST", timezone="Europe/Berlin")
    assert clocks(result) == ["03:00:00Z", "10:00:00Z", "13:00:00Z", "10:00:00Z"]
    assert "without it: row 5." in result.notes


def test_a_zones_name_beats_its_winter_offset():
    assert clocks(read(f"time,utc_offset,tz\n{NOON},1,Europe/Berlin")) == ["10:00:00Z"]


@pytest.mark.parametrize(
    ("text", "end"),
    [
        (f"start,end,tz\n{NOON},2024-07-01 13:00,+02:00", "11:00:00Z"),
        (f"start,end,start_tz,end_tz\n{NOON},2024-07-01 11:00,+02:00,-04:00", "15:00:00Z"),
        (f"start,end,start_tz\n{NOON},2024-07-01 13:00,+02:00", "13:00:00"),
        ("date,start,end,start_tz\n2024-07-01,12:00,13:00,+02:00", "11:00:00Z"),
        ("date,start,end,tz,end_tz\n2024-07-01,12:00,11:00,+02:00,-04:00", "15:00:00Z"),
    ],
)
def test_an_end_has_the_rows_zone_or_its_own(text, end):
    result = read(text)
    assert (result.starts, result.ends) == (["2024-07-01T10:00:00Z"], [f"2024-07-01T{end}"])
    assert "before the start" not in result.notes


def test_a_repeated_hour_is_noted():
    assert "clock change" in read("time,tz\n2024-10-27 02:30,Europe/Berlin").notes


ZONES = ["Europe/Berlin", "America/Sao_Paulo", "Australia/Lord_Howe", "Asia/Kathmandu", "UTC"]
moments = st.datetimes(datetime(1980, 1, 1), datetime(2060, 1, 1)).map(
    lambda at: at.replace(fold=0)
)


@settings(max_examples=15)
@given(st.lists(st.tuples(moments, st.sampled_from(ZONES)), min_size=1, max_size=12))
def test_each_rows_time_agrees_with_the_standard_library(rows):
    table = ListTable(["time", "tz"], [[str(at), zone] for at, zone in rows], batch_size=5)
    assert [at.replace(tzinfo=UTC) for at in Result(table).field("occurred_at")] == [
        at.replace(tzinfo=ZoneInfo(zone)).astimezone(UTC) for at, zone in rows
    ]
