import io
import json
from functools import partial

import polars as pl
import pytest

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.events.export_format import ExportFormat
from timetiles_dagster.outputs.export import export_events
from timetiles_dagster.outputs.export.selection import Selection
from timetiles_dagster.outputs.unresolved import open_places
from timetiles_dagster.review.removal.deletion import delete_dataset
from timetiles_dagster.review.removal.purge import purge
from timetiles_dagster.review.schemas import find_version, schema_history
from timetiles_dagster.stages.combining import building
from timetiles_dagster.stages.events.withdrawal import repair
from timetiles_dagster_tests.combining.conftest import Calendar
from timetiles_dagster_tests.support.consumer import Consumer
from timetiles_dagster_tests.support.traces import traces

HALL = 'Tempodrom,"Berlin, Germany"'
MODERAT = f"1,Moderat,2031-05-05 20:00,,{HALL}"
LIVE = f"1,MODERAT (live),2031-05-05 20:00,,{HALL}"
EARLY = f"1,Moderat,2031-05-05 18:00,,{HALL}"
SECRET = f"7,Quaggafest,2031-06-01 20:00,,{HALL}"
APPARAT = f"2,Apparat,2031-05-09 20:00,,{HALL}"


def test_each_field_is_the_most_trusted_and_a_more_exact_time_or_place_wins(calendar):
    header = "id,Title,begins,ends,lat,lon,Price,members,sale\n"
    row = (
        "7,MODERAT (live),2031-05-05T20:00+02:00,2031-05-05T23:00+02:00,52.5,13.38,45,3,31.01.2031"
    )
    calendar.add("b", row, header=header)
    calendar.add(
        "a", '1,Moderat,2031-05-05,"Berlin, Germany",', header="id,title,date,city,price\n"
    )
    [event] = calendar.events().values()
    assert event["members"] == [{"dataset": "a", "id": "1"}, {"dataset": "b", "id": "7"}]
    assert [event[name] for name in ("title", "occurred_at", "ended_at", "latitude", "file")] == [
        *("Moderat", "2031-05-05T18:00:00Z", "2031-05-05T21:00:00Z", 52.5, "a.csv")
    ]
    [(price, sale, band, members)] = calendar.home.sql(
        "SELECT price + 1, sale, data_members, CAST(members AS TEXT) FROM events_calendar"
    )
    assert (price, str(sale), band, json.loads(members)) == (46, "2031-01-31", 3, event["members"])
    parquet = io.BytesIO()
    with calendar.home.project() as project:
        selection = Selection(project, project.datasets.by_name("calendar"))
        export_events(selection, ExportFormat.PARQUET, parquet)
    flat = pl.read_parquet(parquet.getvalue()).row(0, named=True)
    assert (json.loads(flat["members"]), flat["price"]) == (event["members"], 45)


def test_the_trusted_time_and_place_stay_where_a_more_exact_one_disagrees(sqlite_calendar):
    sqlite_calendar.add("a", f"1,Moderat,2031-05-05,,{HALL}")
    row = "1,Moderat,2031-04-05 20:00,2031-04-05 22:00,48.1,11.6"
    sqlite_calendar.add("b", row, header="id,title,start,end,lat,lon\n")
    sqlite_calendar.rule("a:1", "b:1", joins=True)
    event = sqlite_calendar.events()["a1 b1"]
    found = event["occurred_at"], event["ended_at"], round(event["latitude"])
    assert found == ("2031-05-05", None, 53)


def test_an_event_keeps_its_id_and_its_correction_while_suppliers_come_and_go(calendar):
    consumer, first = Consumer(calendar.home, "calendar"), calendar.add("b", LIVE)
    [event_id] = calendar.home.ids(dataset="calendar")
    calendar.home.correct(event_id, {"start": "2031-05-05 21:00"}, "calendar")
    consumer.follow()
    second = calendar.add("a", "1,Moderat,2031-05-05,Berlin", header="id,name,day,city\n")
    assert calendar.events()["a1 b1"]["occurred_at"] == "2031-05-05T21:00:00"
    calendar.home.undo(first.key)
    assert calendar.groups() == ["a1"]
    assert consumer.follow() == [("upsert", event_id)]
    calendar.home.undo(second.key)
    assert consumer.follow() == [("delete", event_id)]


def test_a_members_correction_reaches_it_and_a_hidden_event_stays_hidden(calendar):
    calendar.add("a", MODERAT, APPARAT)
    calendar.home.correct(calendar.events()["a2"]["id"], dataset="calendar", hide=True)
    calendar.add("b", EARLY, APPARAT)
    assert calendar.groups() == ["a1", "b1"]
    calendar.home.correct("1", {"start": "2031-05-05 20:00"}, "b")
    assert calendar.groups() == ["a1 b1"]
    calendar.home.correct("1", dataset="a", hide=True)
    assert calendar.groups() == ["b1"]


def test_a_join_and_a_parting_outlast_files_and_rebuilds_and_the_later_holds(calendar):
    calendar.add("a", MODERAT, APPARAT)
    calendar.add("b", EARLY, APPARAT)
    before = calendar.events()
    assert calendar.doubts() == ["time"]
    calendar.rule(before["a1"]["id"], before["b1"]["id"], joins=True)
    calendar.rule("b:2", before["a2 b2"]["id"], joins=False)
    calendar.add("b", f"1,Quite another name,2031-06-01,,{HALL}")
    for name in ("b", "calendar"):
        calendar.home.rebuild(name)
    assert (calendar.groups(), calendar.doubts()) == (["a1 b1", "a2", "b2"], [])
    assert calendar.events()["a2"]["id"] == before["a2 b2"]["id"]
    calendar.rule("a:1", "b:1", joins=False)
    assert {each: calendar.events()[each]["id"] for each in ("a1", "b1")} == {
        each: before[each]["id"] for each in ("a1", "b1")
    }


@pytest.mark.parametrize("taking_back", [False, None])
def test_a_mistaken_join_is_taken_back_whole(sqlite_calendar, taking_back):
    sqlite_calendar.add("a", MODERAT, APPARAT)
    sqlite_calendar.add("b", LIVE, APPARAT)
    before = sqlite_calendar.events()
    sqlite_calendar.rule("a:1", "a:2", joins=True)
    assert sqlite_calendar.groups() == ["a1 a2 b1 b2"]
    sqlite_calendar.rule("a:2", "a:1", joins=taking_back)
    assert sqlite_calendar.events() == before


def test_when_a_supplier_moves_an_event_the_rest_keeps_its_id_and_all_stays_hidden(sqlite_calendar):
    home = sqlite_calendar.home
    sqlite_calendar.add("b", MODERAT, APPARAT)
    sqlite_calendar.add("a", MODERAT, APPARAT)
    before = sqlite_calendar.events()
    home.correct(before["a1 b1"]["id"], dataset="calendar", hide=True)
    sqlite_calendar.add("b", EARLY, APPARAT.replace("05-09", "05-19"))
    assert (sqlite_calendar.groups(), sqlite_calendar.doubts()) == (["a2", "b2"], [])
    assert sqlite_calendar.events()["a2"]["id"] == before["a2 b2"]["id"]


@pytest.mark.parametrize(
    ("one", "other", "message"),
    [("a:1", "a:1", "same event"), ("a:1", "b:9", 'no event "b:9"'), ("x", "\0", 'no event "x"')],
)
def test_a_ruling_on_no_two_events_is_refused(sqlite_calendar, one, other, message):
    sqlite_calendar.add("a", MODERAT)
    with pytest.raises(UsageError, match=message):
        sqlite_calendar.rule(one, other, joins=True)


def test_files_that_run_in_another_order_give_the_same_events(new_home):
    results = []
    for order in ((0, 1, 2), (2, 1, 0)):
        calendar = Calendar(new_home())
        files = zip("abc", (MODERAT, LIVE, f"1,Moderat,2031-05-05,,{HALL}"), strict=True)
        header = "id,title,start,end,venue,city\n"
        keys = [calendar.home.receive(header + row, f"{name}.csv") for name, row in files]
        for at in order:
            calendar.home.run(keys[at])
        results.append(calendar.events()["a1 b1 c1"] | {"id": None})
    assert results[0] == results[1]


def test_a_crash_between_batches_costs_no_file_and_no_id(calendar, monkeypatch):
    calendar.add("b", LIVE, APPARAT)
    ids, build, calls = calendar.home.ids(dataset="calendar"), building.combined_events, []

    def fail_second(*arguments):
        calls.append(arguments)
        return build(*arguments) if len(calls) != 2 else 1 / 0

    monkeypatch.setattr(building, "EVENTS_PER_BATCH", 1)
    monkeypatch.setattr(building, "combined_events", fail_second)
    calendar.add("a", MODERAT, APPARAT)
    assert calendar.home.alerts() == ["calendar is behind its members"]
    assert calendar.groups() in (["a1 b1", "b2"], ["a2 b2", "b1"])
    with calendar.home.project() as project:
        repair(project)
    assert (calendar.groups(), calendar.home.ids(dataset="calendar")) == (["a1 b1", "a2 b2"], ids)


def test_a_small_file_reads_and_writes_only_the_events_that_it_concerns(
    sqlite_calendar, monkeypatch
):
    sqlite_calendar.add("a", MODERAT, *(f"{n},Act {n},2031-07-{n},,{HALL}" for n in range(10, 30)))
    sqlite_calendar.add("b", APPARAT)
    build, built = building.combined_events, []
    monkeypatch.setattr(
        building, "combined_events", lambda *each: built.append(each[-1].height) or build(*each)
    )
    sqlite_calendar.add("b", LIVE)
    assert built == [2]


def test_a_new_order_of_trust_keeps_the_ids_and_no_setting_keeps_it_going(sqlite_calendar):
    sqlite_calendar.add("a", MODERAT)
    sqlite_calendar.add("b", LIVE)
    before = sqlite_calendar.events()["a1 b1"]
    sqlite_calendar.configure("ba")
    sqlite_calendar.home.rebuild("calendar")
    after = sqlite_calendar.events()["b1 a1"]
    assert (after["id"], after["title"]) == (before["id"], "MODERAT (live)")
    sqlite_calendar.home.configure(datasets={"a": {"id": "id"}, "b": {"id": "id"}})
    sqlite_calendar.add("a", APPARAT)
    assert sqlite_calendar.groups() == ["a2", "b1 a1"]


@pytest.mark.parametrize("mistake", [{"matching": {"km": "far"}}, {"combine": ["b", "calendar"]}])
def test_a_removal_that_cannot_reach_it_changes_nothing(sqlite_calendar, mistake):
    home = sqlite_calendar.home
    sqlite_calendar.add("a", MODERAT)
    key = sqlite_calendar.add("b", SECRET).key
    sqlite_calendar.configure(**mistake)
    for remove, what in ((purge, [key]), (delete_dataset, "b")):
        with home.project() as project, pytest.raises(UsageError, match='"calendar" would keep'):
            remove(project, what, lambda *_: None)
    assert home.ids(dataset="b") == ["7"]
    with home.project() as project:
        delete_dataset(project, "calendar", lambda *_: None)
        purge(project, [key], lambda *_: None)
    assert traces(home, "quaggafest") == []


def test_a_purge_reaches_it_where_the_settings_have_just_dropped_the_member(sqlite_calendar):
    sqlite_calendar.add("a", MODERAT)
    key = sqlite_calendar.add("b", SECRET).key
    sqlite_calendar.configure("a")
    with sqlite_calendar.home.project() as project:
        purge(project, [key], lambda *_: None)
    assert traces(sqlite_calendar.home, "quaggafest") == []


def test_it_takes_no_file(sqlite_calendar):
    sqlite_calendar.add("a", MODERAT)
    report = sqlite_calendar.home.ingest("id,date\n1,2031-01-01\n", "calendar.csv")
    assert (report.status, report.reason) == ("dead_lettered", "combined_dataset")
    sqlite_calendar.home.undo(report.key)
    assert sqlite_calendar.groups() == ["a1"]


@pytest.mark.parametrize(
    ("datasets", "message"),
    [
        ({"all": {"combine": ["things", "Things"]}}, "name each dataset once"),
        ({"all": {"combine": ["things"], "id": "id"}}, "set `id` for its members"),
        ({"all": {"combine": ["things", "all"]}}, "which is combined itself"),
        ({"all": {"combine": "things, others"}}, "list the datasets"),
        ({"all": {"matching": {"km": 3}}}, "needs `combine`"),
        ({"all": {"combine": "things", "matching": {"time": "2d"}}}, "1d at most"),
    ],
)
def test_wrong_settings_say_why_and_stop_no_member(sqlite_home, datasets, message):
    sqlite_home.configure(datasets=datasets)
    assert sqlite_home.ingest("id,date\n1,2031-01-01\n").status == "completed"
    with pytest.raises(UsageError, match=message):
        sqlite_home.rebuild("all")


def test_a_dataset_with_files_of_its_own_is_not_overwritten(sqlite_calendar):
    sqlite_calendar.add("a", MODERAT)
    sqlite_calendar.add("b", APPARAT)
    sqlite_calendar.home.configure(datasets={"a": {"combine": ["b"]}, "b": {"id": "id"}})
    sqlite_calendar.add("b", LIVE)
    assert sqlite_calendar.home.ids(dataset="a") == ["1"]
    assert "has files of its own" in sqlite_calendar.home.alert_texts()


def test_members_with_no_events_make_an_empty_dataset(calendar):
    report = calendar.add("a", MODERAT)
    calendar.home.undo(report.key)
    calendar.configure("bc")
    assert calendar.home.rebuild("calendar").events_after == 0
    assert (calendar.doubts(), calendar.home.sql("SELECT * FROM events_calendar")) == ([], [])
    calendar.add("b", "1,,,,,")
    assert calendar.groups() == ["b1"]
    assert calendar.home.alerts() == []


@pytest.mark.parametrize("ask", [open_places, schema_history, partial(find_version, number=1)])
def test_for_places_and_schema_versions_it_points_to_its_members(sqlite_calendar, ask):
    sqlite_calendar.add("a", MODERAT)
    with sqlite_calendar.home.project() as project, pytest.raises(UsageError, match="a, b, c"):
        ask(project, "calendar")
