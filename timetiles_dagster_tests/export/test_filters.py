from datetime import date, datetime, timedelta, timezone

import pytest
import sqlalchemy as sa

from timetiles_dagster.api import UsageError
from timetiles_dagster.domain.events.event_filter import EventFilter
from timetiles_dagster_tests.export.taking import frame

TIMES = """name,date,end
ancient,0987-01-23,
year,2024,
month,2024-03,
before,2024-02-29T23:30:00,2024-03-02
before-utc,2024-02-29T23:30:00Z,
day,2024-03-01,
noon,2024-03-31T12:00:00Z,
quarter,2024-03-31T12:00:00.250Z,
last,2024-03-31T23:59:59.999999,
april,2024-04-01T00:00:00Z,
undated,,
"""
RANGES = [
    ("2024-03", "2024-03", "month day noon quarter last"),
    ("2024-03-31", "2024-03-31", "noon quarter last"),
    (date(2024, 3, 31), date(2024, 3, 31), "noon quarter last"),
    (2024, "2024-02", "year before before-utc"),
    (None, "2023", "ancient"),
    ("0987-01-23", "0987-1-23", "ancient"),
    ("2024-04", "9999", "april"),
    ("2024-03-31 12:00", "2024-03-31 12:00", "noon quarter"),
    (datetime(2024, 3, 31, 12), datetime(2024, 3, 31, 12), "noon"),
    ("2024-03-31T12:00:00.25Z", "2024-03-31T12:00:00.250000Z", "quarter"),
    ("2024-03-31T12:00:00.250001", "2024-03-31T23:59:59.999998", ""),
    ("2024-03-31T23:59:59.999999", None, "last april"),
    # Events with no zone are held against the clock time, and the others against UTC.
    ("2024-03-01T00:00+01:00", "2024-03-01T23:59+01:00", "month before-utc day"),
    ("2024-03-31T13:00-0500", "2024-03-31T19:00-05", "april"),
    (datetime(2024, 4, 1, 2, tzinfo=timezone(timedelta(hours=2))), None, "april"),
]
PLACES = """name,date,lat,lon
berlin,2024-03-01,52.5,13.4
lima,2024-03-01,-12.05,-77.04
suva,2024-03-01,-18.14,178.44
apia,2024-04-01,-13.83,-171.76
nowhere,2024-03-01,,
"""


def test_a_range_takes_the_events_that_start_in_all_that_its_bounds_name(home):
    home.configure({"roles": {"occurred_at": "date", "ended_at": "end"}, "calendar": "gregorian"})
    home.ingest(TIMES)
    assert frame(home).height == 11
    for since, until, names in RANGES:
        assert list(frame(home, since=since, until=until)["name"]) == names.split(), (since, until)


def test_a_local_day_is_the_one_on_each_events_own_clocks(home):
    times = [
        "2024-02-29T23:30+01:00",
        "2024-03-01T00:30+14:00",
        "2024-03-01T23:30-12:00",
        "2024-03-01",
    ]
    times += ["2024-03-02T00:00+01:00"]
    home.ingest("\n".join(["date", *times]))
    assert (
        list(frame(home, since="2024-03-01", until="2024-03-01", local=True)["date"]) == times[1:4]
    )
    assert frame(home, since="0001", until="9999", local=True).height == len(times)


def test_a_box_holds_its_edges_and_may_cross_the_180th_meridian(home):
    home.ingest(PLACES)
    for box, names in {
        "-180,-90,180,90": "berlin lima suva apia",
        "13.4, 52.5, 13.4, 52.5": "berlin",
        (-80, -20, -70, 0): "lima",
        "170,-20,-170,-10": "suva apia",
    }.items():
        assert list(frame(home, bbox=box)["name"]) == names.split(), box
    assert list(frame(home, bbox="170,-20,-170,-10", since="2024-04")["name"]) == ["apia"]


def test_an_event_without_a_date_cannot_be_asked_for_in_a_range():
    with pytest.raises(UsageError, match="in no time range"):
        EventFilter.parse("2024", None, None, dated=False)


def test_earlier_versions_are_filtered_too(sqlite_home):
    sqlite_home.configure({"id": ["key"], "on_existing": "version"})
    for month in "123":
        sqlite_home.ingest(f"key,date\na,2024-0{month}-01\n")
    assert list(frame(sqlite_home, earlier_versions=True, since="2024-02")["date"]) == [
        "2024-02-01"
    ]


def test_sqlite_finds_a_range_by_the_time_index(sqlite_home):
    sqlite_home.ingest(PLACES)
    plans = []

    def explain(connection, cursor, statement, parameters, *_):
        if "occurred_at >=" in statement:
            plans.extend(cursor.execute(f"EXPLAIN QUERY PLAN {statement}", parameters))

    sa.event.listen(sa.Engine, "before_cursor_execute", explain)
    try:
        frame(sqlite_home, since="2024-03-01T00:00+01:00", until="2024-03", bbox="0,0,20,60")
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", explain)
    assert "(dataset_id=? AND occurred_at>? AND occurred_at<?)" in str(plans)
    assert "SCAN events" not in str(plans)


@pytest.mark.parametrize(
    ("since", "until", "box", "message"),
    [
        ("03/04/2024", None, None, "Write the year first"),
        ("", None, None, "cannot be read as a time"),
        (None, "2023-02-29", None, "no such time"),
        (None, "2024-13", None, "no such time"),
        (None, "0000", None, "no such time"),
        ("0001-01-01T00:00+01:00", None, None, "no such time"),
        ("2024-03-01T00:00+25:00", None, None, "under 24 hours"),
        ("2024-04", "2024-03-31", None, "Swap them"),
        (None, None, "1,2,3", "not four numbers"),
        (None, None, "a,b,c,d", "not four numbers"),
        (None, None, "nan,0,1,1", "longitude outside"),
        (None, None, "0,0,181,1", "longitude outside"),
        (None, None, "37,-123,38,-122", "latitude outside"),
        (None, None, "13,53,14,52", "south and north swapped"),
        (None, None, "14,52,13,53", "west and east swapped"),
        (None, None, "0.3,51,-0.5,52", "west and east swapped"),
    ],
)
def test_a_wrong_filter_says_what_is_wrong(since, until, box, message):
    with pytest.raises(UsageError, match=message):
        EventFilter.parse(since, until, box)
