"""`on_existing: merge`, and the question that leads there."""

import json

import pytest

from timetiles_dagster.domain.errors import TimeTilesError

MERGE = {"id": "id", "on_existing": "merge"}
FAIR = {
    "id": "a",
    "title": "Fair",
    "date": "24.05.2024",
    "time": "20:00",
    "city": "Paris",
    "country": "France",
    "status": "open",
}


def send(home, *records):
    return home.ingest("".join(f"{json.dumps(each)}\n" for each in records), "things.jsonl")


def values(event):
    return {name: value for name, value in event.items() if name not in ("file", "row")}


def test_a_row_changes_only_the_columns_that_it_has(home):
    home.configure(MERGE)
    send(home, FAIR)
    before = values(home.event("a"))
    patch = send(home, {"id": "a", "status": "cancelled"})
    [sheet] = patch.sheets
    assert (sheet.rows.updated, sheet.figures["undated"], sheet.notes) == (1, 0, [])
    assert values(home.event("a")) == before | {"data": FAIR | {"status": "cancelled"}}
    assert [str(day) for (day,) in home.sql("SELECT date FROM events_things")] == ["2024-05-24"]
    assert send(home, {"status": "cancelled", "id": "a"}, {"id": "b"}).sheets[0].rows.unchanged == 1
    after = home.events()
    home.rebuild()
    assert home.events() == after
    home.undo(patch.key)
    assert home.event("a")["data"]["status"] == "cancelled"


def test_a_table_with_few_columns_asks_nothing_and_its_empty_cells_change_nothing(sqlite_home):
    sqlite_home.configure(MERGE)
    send(sqlite_home, FAIR)
    report = sqlite_home.ingest("id,status,city,description\na,sold out,,Long text\n")
    event = sqlite_home.event("a")
    assert (report.status, event["title"], event["occurred_at"]) == (
        "completed",
        "Fair",
        "2024-05-24T20:00:00",
    )
    assert event["data"] == FAIR | {"status": "sold out", "description": "Long text"}


def test_a_null_empties_its_column_where_an_absent_key_does_not(sqlite_home):
    sqlite_home.configure(MERGE)
    send(sqlite_home, FAIR, FAIR | {"id": "b"})
    send(sqlite_home, {"id": "a", "title": None}, {"id": "b", "status": None})
    assert [(e["title"], e["data"]["status"]) for e in sqlite_home.events()] == [
        (None, "open"),
        ("Fair", None),
    ]


@pytest.mark.parametrize(
    "patch",
    [
        {"time": "21:30"},
        {"date": "2024-06-01"},
        {"city": "Lyon"},
        {"country": "Texas, US"},
        {"date": "25.05.2024", "time": "09:00"},
    ],
)
def test_the_event_is_what_one_whole_row_would_have_made(sqlite_home, patch):
    sqlite_home.configure(
        MERGE | {"timezone": "from-location"}, defaults={"id": "id", "timezone": "from-location"}
    )
    send(sqlite_home, FAIR)
    send(sqlite_home, {"id": "a"} | patch)
    sqlite_home.ingest(json.dumps([FAIR | patch]), "whole.json")
    assert values(sqlite_home.event("a")) == values(sqlite_home.events("whole")[0])
    assert sqlite_home.sql("SELECT count(*) FROM dataset_schemas") == [(2,)]


def test_rows_for_one_event_in_one_file_all_count(sqlite_home):
    sqlite_home.configure(MERGE)
    report = send(sqlite_home, FAIR, {"id": "a", "status": "moved"}, {"id": "a", "time": "18:00"})
    assert (report.sheets[0].rows.created, report.sheets[0].rows.duplicate) == (1, 2)
    event = sqlite_home.event("a")
    assert (event["data"]["status"], event["occurred_at"]) == ("moved", "2024-05-24T18:00:00")
    assert round(event["latitude"]) == 49


def test_an_undo_takes_one_files_columns_out_from_under_later_ones(sqlite_home):
    sqlite_home.configure(MERGE)
    send(sqlite_home, FAIR)
    wrong = send(sqlite_home, {"id": "a", "title": "Typo"})
    send(sqlite_home, {"id": "a", "status": "closed"})
    sqlite_home.undo(wrong.key)
    event = sqlite_home.event("a")
    assert (event["title"], event["data"]) == ("Fair", FAIR | {"status": "closed"})


def test_partial_rows_outlast_the_undo_of_the_whole_ones_and_take_no_stamp_for_the_date(
    sqlite_home,
):
    home = sqlite_home
    home.configure(MERGE)
    first = send(home, FAIR)
    patch = send(home, {"id": "a", "updated_at": "2026-01-01T10:00:00Z", "description": "Off."})
    send(home, FAIR | {"id": "c"})
    whole = values(home.event("c"))
    assert home.event("a")["occurred_at"] == whole["occurred_at"]
    home.undo(first.key)
    for step in (list, lambda: home.run(patch.key, rerun=True), home.rebuild):
        step()
        assert home.report(patch.key).status == "completed"
        assert (home.event("a")["occurred_at"], home.event("a")["title"]) == (None, None)
        assert values(home.event("c")) == whole


def test_a_stamp_that_lands_first_does_not_take_the_dates_of_later_files(sqlite_home):
    sqlite_home.configure(MERGE)
    late = sqlite_home.hold_back('[{"id": "a", "updated_at": "2026-01-01"}]', "things.json")
    send(sqlite_home, FAIR | {"id": "c"})
    sqlite_home.run(late, rerun=True)
    assert sqlite_home.event("c")["occurred_at"] == "2024-05-24T20:00:00"


def test_with_merge_turned_off_no_rebuild_or_undo_blanks_what_was_merged(sqlite_home):
    sqlite_home.configure(MERGE)
    send(sqlite_home, FAIR)
    patch = send(sqlite_home, {"id": "a", "status": "cancelled"})
    other = send(sqlite_home, FAIR | {"id": "b"})
    sqlite_home.configure({"id": "id"})
    for step in (sqlite_home.rebuild, lambda: sqlite_home.undo(other.key)):
        with pytest.raises(TimeTilesError, match=f"was merged.* undo {patch.key}"):
            step()
    assert [event["title"] for event in sqlite_home.events()] == ["Fair", "Fair"]
    sqlite_home.undo(patch.key)
    assert sqlite_home.event("a")["data"] == FAIR


@pytest.mark.parametrize(("answers", "title"), [(["on_existing=merge"], "Fair"), ([], None)])
def test_a_file_that_would_blank_dates_asks_first(sqlite_home, answers, title):
    sqlite_home.configure({"id": "id"})
    send(sqlite_home, FAIR)
    report = send(sqlite_home, {"id": "new"}, {"id": "a", "status": "cancelled"})
    assert (report.reason, sqlite_home.ids()) == ("dates_blanked", ["a"])
    assert "1, such as row 2" in report.message
    assert sqlite_home.approve(report, *answers).status == "completed"
    event = sqlite_home.event("a")
    assert (event["title"], event["data"]["status"]) == (title, "cancelled")


def test_a_late_file_is_asked_about_the_dates_that_there_were_in_its_turn(sqlite_home):
    sqlite_home.configure({"id": "id"})
    send(sqlite_home, FAIR)
    late = [sqlite_home.hold_back(json.dumps([{"id": each}]), "things.json") for each in "ab"]
    send(sqlite_home, FAIR | {"id": "b"})
    assert [sqlite_home.run(key, rerun=True).reason for key in late] == ["dates_blanked", None]
