"""A correction outlasts whatever files do."""

import json

import pytest

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.review.corrections import list_corrections

HEADER = "id,name,date,time,city,guests\n"
FIRST = HEADER + "a,Fiar,24.05.2024,20:00,Berlin,10\nb,Talk,25.05.2024,18:00,Bonn,20\n"


@pytest.fixture
def fairs(sqlite_home):
    sqlite_home.configure({"id": "id", "timezone": "Europe/Berlin"})
    sqlite_home.ingest(FIRST)
    return sqlite_home


def listed(home, **how):
    with home.project() as project:
        return list_corrections(project, "things", **({"cleared_too": False} | how))


def test_it_outlasts_later_files_backfills_undos_and_rebuilds_until_it_is_cleared(home):
    home.configure({"id": "id", "on_existing": "version"})
    first = home.ingest(FIRST)
    home.correct("a", {"name": "Fair"})
    home.correct("b", hide=True)
    second = home.ingest(FIRST.replace(",10", ",11").replace(",20\n", ",21\n"))
    assert second.sheets[0].rows.updated == 2
    for step in (list, lambda: home.run(first.key, rerun=True), home.rebuild):
        step()
        assert [(e["title"], e["data"]["name"], e["data"]["guests"]) for e in home.events()] == [
            ("Fair", "Fair", 11)
        ]
    assert home.values("name", earlier=True) == ["Fiar", "Talk"]
    home.undo(second.key)
    assert home.sql("SELECT name, guests FROM events_things") == [("Fair", 10)]
    home.correct("a", clear=True)
    home.correct("b", clear=True)
    assert home.values("name") == ["Fiar", "Talk"]
    assert home.sql("SELECT count(*) FROM event_originals") == [(0,)]


def test_it_holds_again_when_a_removed_event_comes_back(fairs):
    fairs.configure({"id": "id", "snapshot": "all"})
    fairs.correct("a", {"guests": "99"})
    fairs.ingest(HEADER + FIRST.splitlines()[2])
    assert (fairs.ids(), listed(fairs)[0]["has_event"]) == (["b"], False)
    fairs.ingest(FIRST)
    assert fairs.event("a")["data"]["guests"] == 99


def test_it_goes_with_its_row_when_a_rebuild_gives_other_ids(sqlite_home):
    sqlite_home.ingest(FIRST)
    sqlite_home.correct(sqlite_home.events()[1]["id"], hide=True)
    sqlite_home.configure({"id": "id"})
    sqlite_home.rebuild()
    assert (sqlite_home.ids(), [each["id"] for each in listed(sqlite_home)]) == (["a"], ["b"])


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"time": "21:30"}, {"occurred_at": "2024-05-24T19:30:00Z"}),
        ({"Date": "1 December 2024"}, {"occurred_at": "2024-12-01T19:00:00Z"}),
        ({"occurred_at": "2024-07-01 10:00"}, {"occurred_at": "2024-07-01T08:00:00Z"}),
        ({"ended_at": "2024-05-26"}, {"ended_at": "2024-05-26"}),
        ({"occurred_at": "", "title": ""}, {"occurred_at": None, "title": None}),
        ({"title": "=1+1"}, {"title": "=1+1"}),
        (
            {"city": "Hamburg"},
            {"latitude": pytest.approx(53.55, abs=0.1), "location_precision": "city"},
        ),
        (
            {"latitude": "52.5", "longitude": "-13"},
            {"longitude": -13, "location_source": "correction"},
        ),
    ],
)
def test_the_fields_follow_their_columns_or_are_set_themselves(fairs, values, expected):
    before = fairs.event("a")
    fairs.correct("a", values)
    after = fairs.event("a")
    assert {name: after[name] for name in expected} == expected
    assert after["occurred_at"] == expected.get("occurred_at", before["occurred_at"])


def test_a_corrected_time_goes_with_the_day_that_a_later_file_brings(fairs):
    fairs.correct("a", {"time": "21:30"})
    fairs.ingest(FIRST.replace("24.05", "28.05"))
    [(day, local)] = fairs.sql("SELECT date, occurred_local FROM events_things WHERE id = 'a'")
    assert (day, local) == ("2024-05-28", "2024-05-28 21:30:00")


def test_coordinates_and_nested_places_can_be_corrected(sqlite_home):
    sqlite_home.configure({"id": "id"})
    record = {"id": "a", "date": "2024-03-01", "title": "x", "venue": {"lat": 52.5, "lon": 13.4}}
    sqlite_home.ingest(json.dumps([record]), "things.json")
    sqlite_home.correct("a", {"venue": '{"lat": 48.1, "lon": 11.5}', "title": "y"})
    event = sqlite_home.event("a")
    assert (event["latitude"], event["title"], event["data"]["title"]) == (48.1, "y", "y")


def test_the_view_holds_it_when_the_file_that_gave_its_column_that_type_is_undone(home):
    home.configure({"id": "id", "schema": "flexible"})
    home.ingest("id,date,n,free\na,2024-03-01,1,true\n")
    wider = home.ingest("id,date,n,free,due\nb,2024-03-01,1.5,maybe,2024-04-01\n")
    home.correct("a", {"n": "2.5", "free": "maybe", "due": "2 May 2024"})
    home.undo(wider.key)
    [row] = home.sql("SELECT n, free, due FROM events_things")
    assert list(map(str, row)) == ["2.5", "maybe", "2024-05-02"]


def test_it_says_when_the_event_now_ends_before_it_starts(fairs):
    assert fairs.correct("a", {"ended_at": "2024-05-24"}) == ["Corrected a."]
    assert fairs.correct("a", {"date": "2024-06-01"})[1] == "It now ends before it starts."


def test_who_and_when_is_kept_also_once_it_is_taken_back(fairs):
    fairs.correct("a", {"guests": "12", "title": "Fair"})
    fairs.correct("a", clear=True)
    [found] = listed(fairs, cleared_too=True)
    assert (listed(fairs), found["set"]) == ([], {"title": "Fair", "guests": 12})
    assert (found["corrected_by"], found["cleared_by"]) == ("me", "me")
    assert found["corrected_at"] < found["cleared_at"]


@pytest.mark.slow
def test_the_command_and_the_form_correct_and_the_asset_and_the_feed_hear_of_it(fairs):
    cursor = fairs.changes()[-1]["cursor"]
    fairs.cli("correct", "things", "a", "--set", "name=Fair", "--by", "Robin")
    assert fairs.launch("correct", dataset="things", event_id="b", hide=True, by="Kim").success
    _, page = fairs.shown(["datasets", "things"])
    assert [page[name] for name in ("dagster/row_count", "upserts", "deletes")] == [1, 0, 1]
    assert page["dagster/table_name"] == "events_things"
    assert [each["corrected_by"] for each in fairs.json("corrections", "things")] == [
        "Robin",
        "Kim",
    ]
    lines = fairs.cli("changes", "things", "--after", cursor).stdout.splitlines()
    upsert, delete = map(json.loads, lines)
    assert (upsert["event"], delete.keys()) == (fairs.event("a"), {"cursor", "change", "id"})


def test_what_cannot_be_done_is_refused_and_leaves_nothing(fairs):
    before = fairs.events()
    for event_id, values, how, cause in [
        ("x", {"name": "y"}, {}, "no event with the id"),
        ("a", {"nmae": "y"}, {}, 'no column "nmae"'),
        ("a", {"id": "y"}, {}, "says which event"),
        ("a", {"guests": "many"}, {}, "a whole number"),
        ("a", {"date": "03/04/2024"}, {}, "a date, such as"),
        ("a", {"time": "25:70"}, {}, "a time of day"),
        ("a", {"latitude": "91"}, {}, "degrees from -90"),
        ("a", {"name": "a\udc80"}, {}, "cannot be stored"),
        ("a", {}, {"clear": True}, "has no correction"),
        ("a", {"name": "y"}, {"hide": True}, "one of these"),
    ]:
        with pytest.raises(UsageError, match=cause):
            fairs.correct(event_id, values, **how)
    assert (fairs.events(), listed(fairs, cleared_too=True)) == (before, [])
