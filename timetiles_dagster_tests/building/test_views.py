"""Each dataset's view, as a data engineer uses it."""

import csv
import io
import json
import shutil
import subprocess
from contextlib import closing
from datetime import date, datetime
from decimal import Decimal

import psycopg2
import pytest

from timetiles_dagster.outputs.overview import overview
from timetiles_dagster_tests.support.servers import require


def columns_of(home, view="events_things"):
    with home.project() as project:
        return list(project.db.connection.exec_driver_sql(f'SELECT * FROM "{view}"').keys())


def as_text(rows):
    return [tuple(value if value is None else str(value) for value in row) for row in rows]


def test_each_column_has_its_type_and_rows_can_be_compared(home):
    records = [
        {
            "date": "24.05.2024",
            "paid": "2024-05-01T10:00:00+02:00",
            "n": 2,
            "fee": 1.5,
            "free": True,
            "tags": ["a"],
            "zip": "01067",
            "title": "x",
        },
        {
            "date": "2024-06-01",
            "paid": "2024-05-02 09:30:00.250",
            "n": 10,
            "fee": 2,
            "free": False,
            "tags": None,
            "zip": "10115",
            "title": None,
        },
    ]
    home.ingest(json.dumps(records), "things.json")
    query = "SELECT date, paid, n, fee, free, tags, zip, data_title FROM events_things"
    first, second = home.sql(f"{query} ORDER BY n")
    if home.database_url:
        assert first == (
            date(2024, 5, 24),
            datetime(2024, 5, 1, 8),
            2,
            Decimal("1.5"),
            True,
            ["a"],
            "01067",
            "x",
        )
        assert second[1] == datetime(2024, 5, 2, 9, 30, 0, 250_000)
    else:
        assert first == ("2024-05-24", "2024-05-01 08:00:00", 2, 1.5, 1, '["a"]', "01067", "x")
        assert second[1] == "2024-05-02 09:30:00.250"
    assert home.sql("SELECT n FROM events_things WHERE tags IS NULL AND date > '2024-05-31'") == [
        (10,)
    ]
    both = "SELECT DISTINCT * FROM events_things UNION SELECT * FROM events_things"
    assert len(home.sql(both)) == 2


def test_it_follows_each_change_of_the_columns_and_its_undo(home):
    home.configure({"schema": "flexible"})
    home.ingest("date,n\n2024-03-01,1\n")
    home.ingest("date,n,hall\n2024-03-02 10:00,2.5,east\n")
    assert as_text(home.sql("SELECT sum(n), max(date), max(hall) FROM events_things")) == [
        ("3.5", "2024-03-02 10:00:00", "east")
    ]
    last = home.ingest("date,n,new\n2024-03-03,none at all,x\n")
    assert home.sql("SELECT n FROM events_things ORDER BY date") == [
        ("1",),
        ("2.5",),
        ("none at all",),
    ]
    home.undo(last.key)
    assert columns_of(home)[-3:] == ["date", "n", "hall"]


def test_a_users_view_on_it_stops_nothing_and_goes_on_working(home):
    home.configure({"schema": "flexible"})
    home.ingest("date,n\n2024-03-01,1\n")
    wider = home.ingest("date,n,hall\n2024-03-02,2,east\n")
    home.sql("CREATE VIEW mine AS SELECT date, n, hall FROM events_things")
    home.undo(wider.key)
    assert home.ingest("date,n,more\n2024-03-03,3,x\n").status == "completed"
    assert (home.sql("SELECT sum(n), max(hall) FROM mine"), home.alerts()) == ([(4, None)], [])
    assert home.ingest("date,n\n2024-03-04,unknown so far\n").status == "completed"
    assert len(home.sql("SELECT * FROM mine")) == 3
    assert home.sql("SELECT max(n) FROM events_things") == [("unknown so far",)]
    if home.database_url:
        assert home.alerts() == ["Create your views on events_things again"]
        home.sql("DROP VIEW mine")
        home.ingest("date,n\n2024-03-05,x\n")
        assert home.sql("SELECT viewname FROM pg_views WHERE viewname LIKE 'events%'") == [
            ("events_things",)
        ]


def test_names_of_any_kind_stay_text(home):
    names = [
        'a"; DROP TABLE events; --',
        "it's 5% :x",
        "back\\slash",
        "a.b[0]",
        "ü" * 40,
        "ü" * 41,
        "select",
        "%(x)s",
    ]
    text = io.StringIO()
    csv.writer(text).writerows([["date", *names], ["2024-03-01", *range(len(names))]])
    assert home.ingest(text.getvalue()).status == "completed"
    assert home.sql("SELECT * FROM events_things")[0][-len(names) :] == tuple(range(len(names)))
    assert columns_of(home)[-len(names) :] == [*names[:4], "ü" * 31, "ü" * 30 + "_2", *names[6:]]


def test_no_value_that_json_allows_makes_it_fail(home):
    cells = r'"text": "a\u0000b\ud800", "nested": {"k\u0000": ["\udc00", 1e999999]}'
    numbers = ["-0.5E-7", str(2**70)]
    lines = [f'{{"date": "2024-03-01", "n": {number}, {cells}}}' for number in numbers]
    assert home.ingest("\n".join(lines), "things.jsonl").status == "completed"
    assert len(home.sql("SELECT DISTINCT * FROM events_things")) == len(numbers)


def test_a_date_that_can_be_two_days_is_not_guessed_and_that_is_said(sqlite_home):
    [sheet] = sqlite_home.ingest("date,due\n2025-05-16,03/04/2025\n").sheets
    assert any("03/04/2025 can be either" in note for note in sheet.notes)
    assert sqlite_home.sql("SELECT due FROM events_things") == [(None,)]
    sqlite_home.configure({"date_order": "dmy"})
    sqlite_home.rebuild()
    assert sqlite_home.sql("SELECT due FROM events_things") == [("2025-04-03",)]


def test_status_shows_the_name_where_the_usual_one_is_taken_or_too_long(home):
    home.sql("CREATE TABLE events_mine (x int)")
    for name in ("a-b", "a_b", "mine", "l" * 60):
        home.ingest("date\n2024-03-01\n", f"{name}.csv")
    with home.project() as project:
        views = [dataset["view"] for dataset in overview(project)["datasets"]]
    assert views == ["events_a_b", "events_a_b_2", "events_mine_2", "events_" + "l" * 56]
    assert [home.sql(f"SELECT count(*) FROM {view}") for view in views] == [[(1,)]] * 4


@pytest.mark.parametrize(
    ("zone", "table", "expected"),
    [
        (
            "Europe/Berlin",
            "start\n2024-03-01 00:30",
            ("2024-02-29 23:30:00", "2024-03-01 00:30:00", "Europe/Berlin"),
        ),
        (
            "Europe/Berlin",
            "start\n2150-07-01T22:30Z",
            ("2150-07-01 22:30:00", "2150-07-02 00:30:00", "Europe/Berlin"),
        ),
        (
            "Europe/Berlin",
            "start\n2024-03-01",
            ("2024-03-01 00:00:00", "2024-03-01 00:00:00", None),
        ),
        (
            "Europe/Berlin",
            "start,timezone\n2024-03-01 08:00,Asia/Tokyo",
            ("2024-02-29 23:00:00", "2024-03-01 08:00:00", "Asia/Tokyo"),
        ),
        (
            None,
            "start,utc_offset\n2024-03-01 08:00,-03:30",
            ("2024-03-01 11:30:00", "2024-03-01 08:00:00", "-03:30"),
        ),
        (
            None,
            "start\n2024-03-01T00:30:00+05:45",
            ("2024-02-29 18:45:00", "2024-03-01 00:30:00", "+05:45"),
        ),
        (
            None,
            "date,time\n1 March 2024,9:15 pm EST",
            ("2024-03-02 02:15:00", "2024-03-01 21:15:00", "-05:00"),
        ),
        (
            None,
            "start\n2024-03-01T00:30:00Z",
            ("2024-03-01 00:30:00", "2024-03-01 00:30:00", "UTC"),
        ),
        (None, "start\n2024-03-01 00:30", ("2024-03-01 00:30:00", "2024-03-01 00:30:00", None)),
        (
            "from-location",
            "start,lat,lon\n2024-03-01T23:30Z,52.5,13.4",
            ("2024-03-01 23:30:00", "2024-03-02 00:30:00", "Europe/Berlin"),
        ),
    ],
)
def test_the_local_time_and_its_zone_stand_beside_utc(sqlite_home, zone, table, expected):
    sqlite_home.configure({"timezone": zone})
    sqlite_home.ingest(table + "\n")
    assert sqlite_home.sql(
        "SELECT occurred_at, occurred_local, occurred_zone FROM events_things"
    ) == [expected]


def test_events_from_before_views_get_their_types_with_the_next_file(home):
    home.configure({"timezone": "Europe/Berlin"})
    home.ingest("date,paid\n24.05.2024 00:30,20.05.2024\n")
    home.sql("UPDATE events SET typed_dates = NULL, occurred_local = NULL, occurred_zone = NULL")
    home.sql("UPDATE ingest_jobs SET timed_columns = NULL, code_version = NULL, fingerprint = NULL")
    home.sql("UPDATE datasets SET view_is_stale = true")
    query = "SELECT paid, occurred_local, occurred_zone FROM events_things ORDER BY occurred_at"
    assert as_text(home.sql(query)) == [("20.05.2024", "2024-05-23 22:30:00", "UTC")]
    [before] = home.changes()
    home.ingest("date,paid\n25.05.2024 10:00,\n")
    assert as_text(home.sql(query))[0] == ("2024-05-20", "2024-05-24 00:30:00", "Europe/Berlin")
    assert len(home.changes(before["cursor"])) == 1


def test_a_reader_that_holds_it_open_stops_no_ingest_and_rights_outlast_a_change(postgresql_home):
    home = postgresql_home
    home.ingest("date,n\n2024-03-01,1\n")
    home.sql("GRANT SELECT ON events_things TO pg_monitor")
    with closing(psycopg2.connect(home.database_url)) as reader:
        reader.cursor().execute("SELECT * FROM events_things")
        assert home.ingest("date,n\n2024-03-02,2.5\n").status == "completed"
        assert home.alerts() == ["The view of things lags behind its columns"]
    assert home.sql("SELECT sum(n) FROM events_things") == [(Decimal("3.5"),)]
    assert home.sql("SELECT has_table_privilege('pg_monitor', 'events_things', 'SELECT')") == [
        (True,)
    ]


def test_with_postgis_it_is_a_layer_of_points_that_an_index_serves(postgresql_home):
    home = postgresql_home
    require(home.sql("SELECT 1 FROM pg_available_extensions WHERE name = 'postgis'"), "PostGIS")
    home.ingest("date,lat,lon\n2024-03-01,,\n")
    home.sql("CREATE EXTENSION postgis")
    rows = "".join(f"2024-03-01,{n / 100},{n / 50}\n" for n in range(1, 3000))
    home.ingest("date,lat,lon\n" + rows)
    home.sql("ANALYZE events")
    box = "ST_MakeEnvelope(19.99, 9.99, 20.01, 10.005, 4326)"
    query = f"SELECT ST_AsEWKT(geometry) FROM events_things WHERE ST_Intersects(geometry, {box})"
    assert home.sql(query) == [("SRID=4326;POINT(20 10)",)]
    assert "ix_events_geometry" in str(home.sql(f"EXPLAIN {query}"))
    ogrinfo = require(shutil.which("ogrinfo"), "GDAL")
    command = [ogrinfo, "-so", f"PG:{home.database_url}", "events_things"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert all(
        each in said for each in ("Geometry: Point", "Feature Count: 3000", "WGS 84", "date: Date")
    )


def test_an_old_view_gives_null_for_what_only_looks_like_its_type(postgresql_home):
    home, largest = postgresql_home, 2**63 - 1
    home.configure({"id": "id", "schema": "flexible", "roles": {"occurred_at": "start"}})
    home.ingest(f"id,start,n,day\n1,2024-01-01,{largest},2000-02-29\n2,2024-01-01,-7,2024-12-31\n")
    home.sql("CREATE VIEW mine AS SELECT id, n, CAST(day AS TEXT) FROM events_things")
    home.ingest(
        f"id,start,n,day\n3,2024-01-01,{largest + 1},1900-02-29\n4,2024-01-01,x,2024-04-31\n"
    )
    assert home.sql("SELECT * FROM mine ORDER BY id") == [
        ("1", largest, "2000-02-29"),
        ("2", -7, "2024-12-31"),
        ("3", None, None),
        ("4", None, None),
    ]
