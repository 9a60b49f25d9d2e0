import shutil

import pytest

from timetiles_dagster.domain.events import rows
from timetiles_dagster.review import decisions as review
from timetiles_dagster.stages import stored
from timetiles_dagster.store.blobs import Blobs
from timetiles_dagster.store.events import EventTable
from timetiles_dagster_tests.readers.books import xlsx

FIRST = "id,date,status\n1,2024-03-01,open\n"
MISTAKE = "id,date,status,extra\n1,2024-03-01,closed,x\n2,2024-03-01,open,x\n3,2024-02-30,open,x\n"


@pytest.mark.slow
def test_undo_leaves_the_dataset_as_if_the_file_had_never_come(home):
    home.configure({"id": "id", "on_existing": "version"})
    home.ingest(FIRST)
    before = home.events()
    mistake = home.ingest(MISTAKE)
    assert "Events in things: 1" in home.cli("undo", mistake.key).stdout
    assert home.materialize(mistake.key).success
    assert (home.events(), home.events(earlier=True), home.letters()) == (before, [], [])
    assert home.sql("SELECT version FROM dataset_schemas") == [(1,)]
    assert home.ingest(FIRST.replace("open", "done")).status == "completed"


def test_an_event_that_a_later_file_also_holds_survives(home):
    first = home.ingest(FIRST, "things (1).csv")
    home.ingest(FIRST + "2,2024-03-01,open\n", "things (2).csv")
    assert home.launch("undo", file_key=first.key).success
    assert [event["file"] for event in home.events()] == ["things (2).csv"] * 2
    assert home.sql("SELECT job_id FROM dataset_schemas") == [(2,)]
    assert "1 to 2" in home.cli("schema", "show", "things", 1).stdout


def test_later_files_lose_the_type_that_the_undone_one_imposed(home):
    codes = home.ingest("date,room\n2024-03-01,007\n")
    home.ingest("date,room\n2024-03-02,8\n")
    assert home.values("room") == ["007", "8"]
    with home.project() as project:
        review.undo(project, [codes.key], "me")
    assert home.values("room") == [8]


@pytest.mark.slow
def test_an_undo_that_was_cut_off_is_finished_by_the_next(sqlite_home, monkeypatch):
    key = sqlite_home.ingest(FIRST).key
    with (
        monkeypatch.context() as patched,
        pytest.raises(AttributeError),
        sqlite_home.project() as project,
    ):
        patched.delattr(EventTable, "delete")
        review.undo(project, [key], "me")
    assert "being worked out again" in sqlite_home.cli("export", "things", status=2).stderr
    assert "Events in things: 0" in sqlite_home.cli("undo", key).stdout
    assert sqlite_home.sql("SELECT action FROM decisions") == [("undo",)]


def test_an_undone_file_can_be_ingested_again(home):
    first = home.ingest(FIRST)
    with home.project() as project:
        review.undo(project, [first.key], "me")
    assert home.events() == []
    assert home.ingest(FIRST).sheets[0].rows.created == 1


@pytest.mark.slow
def test_with_two_copies_missing_doctor_and_undo_give_one_way_out(home):
    keys = [home.ingest(f"date,n\n2024-03-01,{n}\n").key for n in range(4)]
    for (sha256,) in home.sql("SELECT sha256 FROM ingest_files WHERE id IN (1, 3)"):
        (home.root / "files" / sha256[:2] / sha256).unlink()
    shutil.rmtree(home.root / "row_keys")
    assert f"timetiles undo {keys[0]} {keys[2]}\n" in home.cli("doctor", status=2).stdout
    refusal = home.cli("undo", keys[2], status=1).stderr
    assert len(home.events()) == 4
    home.cli(*refusal.rpartition("timetiles ")[2].split())
    assert (home.values("n"), home.json("doctor")["ok"]) == ([1, 3], True)


def daily(day, status="open"):
    return f"id,date,status\n{day},2024-03-01,{status}\n"


def test_an_undo_parses_only_the_files_whose_rows_come_back(home, parsed):
    home.configure({"id": "id"})
    keys = [home.ingest(daily(day)).key for day in range(5)]
    mistake = home.ingest(daily(2, "closed")).key
    parsed.clear()
    home.undo(keys[4])
    assert parsed == []
    home.undo(mistake)
    assert (parsed, home.values("status")) == ([daily(2)], ["open"] * 4)


def test_a_late_approval_parses_no_other_file(home, parsed):
    home.configure({"id": "id"})
    home.ingest(daily(1))
    paused = home.ingest(unclear := daily(2).replace("2024-03-01", "03/04/2024"))
    home.ingest(daily(3))
    parsed.clear()
    home.approve(paused, "date_order=dmy")
    assert (parsed, home.values("id")) == ([unclear], [1, 2, 3])


def test_a_renamed_column_costs_a_later_undo_nothing(sqlite_home, parsed):
    sqlite_home.ingest("date,guests\n2024-03-01,4\n")
    sqlite_home.approve(sqlite_home.ingest("date,guest_count\n2024-03-02,5\n"))
    newest = sqlite_home.ingest("date,guest_count\n2024-03-03,6\n")
    parsed.clear()
    sqlite_home.undo(newest.key)
    assert (parsed, sqlite_home.values("guests")) == ([], [4, 5])


@pytest.mark.parametrize("fault", ["no results", "no keys", "damaged keys", "another shape"])
def test_results_that_are_lost_are_worked_out_again(home, fault):
    home.configure({"id": "id"})
    home.ingest(FIRST)
    before, mistake = home.events(), home.ingest(MISTAKE)
    if fault == "no results":
        home.sql("DELETE FROM stage_results")
    if fault == "another shape":
        home.sql("UPDATE stage_results SET result = '{}'")
    for path in (home.root / "row_keys").iterdir():
        if fault == "no keys":
            path.unlink()
        if fault == "damaged keys":
            path.write_bytes(path.read_bytes().replace(b"PAR1", b"PAR2"))
    home.undo(mistake.key)
    assert home.events() == before


def test_stored_keys_that_a_file_no_longer_gives_are_not_believed(sqlite_home, monkeypatch):
    home = sqlite_home
    home.configure({"id": "id"})
    home.ingest(daily("a") + "b,2024-03-01,open\n")
    mistake, column_ids = home.ingest(daily("a", "closed")), rows.column_ids
    monkeypatch.setattr(rows, "column_ids", lambda parts: column_ids(parts).str.to_uppercase())
    home.undo(mistake.key)
    assert [event["id"] for event in home.events()] == ["A", "B"]


def test_an_undone_file_has_no_say_in_where_a_later_sheet_goes(new_home):
    costs, fairs = [["day", "sum"], ["2024-03-01", 1]], [["date", "title"], ["2024-03-01", "Fair"]]
    clean, undone = new_home(), new_home()
    undone.undo(undone.ingest(xlsx(Costs=costs, Fairs=fairs), "things.xlsx").key)
    for home in (clean, undone):
        report = home.ingest(xlsx(Fairs=fairs, Costs=costs), "things.xlsx")
        assert [sheet.dataset for sheet in report.sheets] == ["things", "things-costs"]


def test_an_undo_that_was_cut_off_between_two_datasets_is_finished(sqlite_home, monkeypatch):
    home = sqlite_home
    book = xlsx(A=[["date", "n"], ["2024-03-01", 1]], Costs=[["day", "sum"], ["2024-03-01", 1]])
    home.materialize(key := home.receive(book, "things.xlsx"))
    with monkeypatch.context() as patched, pytest.raises(AttributeError):
        patched.delattr(Blobs, "delete_row_keys")
        home.undo(key)
    assert (home.tick("stale_pages"), home.tick("pending_files")) == ([], [None])
    assert home.shown("sheet_events", key)[-1]["verdict"].startswith("**Undone, in part.**")
    assert home.launch("repair").success
    assert (home.report(key).status, home.events("things-costs")) == ("undone", [])
    assert home.sql("SELECT decided_by FROM decisions") == [("me",)]


@pytest.mark.parametrize("has_results", [True, False], ids=["with results", "without"])
def test_an_undo_brings_no_new_setting_into_the_other_files(home, has_results):
    home.ingest(daily(1) + "1,2024-03-01 12:00,closed\n")
    before, mistake = home.events(), home.ingest(daily(2))
    home.configure({"id": "id", "timezone": "Europe/Berlin"})
    if not has_results:
        home.sql("DELETE FROM stage_results")
    assert (home.undo(mistake.key), home.events()) == ([], before)
    assert home.ingest(daily(3)).reason == "identity_changed"


def test_nor_a_new_look_up_table_unless_rows_must_be_read_again_and_then_it_says_so(sqlite_home):
    home, lookup = sqlite_home, {"type": "lookup", "column": "id", "file": "t.csv", "add": "fee"}
    home.configure({"id": "id", "transforms": [lookup]})
    home.write("id,fee\n1,5\n2,6\n", "t.csv", home.root)
    _, other, over = (home.ingest(each) for each in (daily(1), daily(2), daily(1, "closed")))
    home.write("id,fee\n1,9\n2,6\n", "t.csv", home.root)
    assert (home.undo(other.key), home.values("fee")) == ([], [5])
    [note] = home.undo(over.key)
    assert ("today's look-up tables" in note, home.values("fee")) == (True, [9])


def test_an_upgrade_costs_an_undo_nothing(sqlite_home, parsed, monkeypatch):
    keys = [sqlite_home.ingest(daily(day)).key for day in range(3)]
    monkeypatch.setattr(stored, "stages_version", lambda: "the next")
    sqlite_home.undo(keys[1])
    assert (len(parsed), sqlite_home.values("id")) == (3, [0, 2])


def test_counts_stay_true_when_a_file_that_landed_under_another_rule_is_undone(sqlite_home):
    reports = []
    for rule, content in (
        ("update", daily(1)),
        ("skip", daily(1, "closed")),
        ("update", daily(1, "closed") + "\n"),
    ):
        sqlite_home.configure({"id": "id", "on_existing": rule})
        reports.append(sqlite_home.ingest(content))
    sqlite_home.undo(reports[1].key)
    rows = sqlite_home.report(reports[2].key).sheets[0].rows
    assert (rows.updated, rows.unchanged) == (1, 0)


def test_a_dataset_that_cannot_be_repaired_keeps_no_other_from_it(sqlite_home):
    home = sqlite_home
    home.ingest(daily(1))
    [lost] = (home.root / "files").glob("*/*")
    home.ingest(daily(2), "other.csv")
    lost.unlink()
    for statement in ("DELETE FROM events", "UPDATE datasets SET rework_pending = true"):
        home.sql(statement)
    assert not home.launch("repair").success
    assert home.values("id", dataset="other") == [2]


@pytest.mark.slow
def test_a_question_that_came_of_the_undone_file_goes_with_it(sqlite_home):
    home = sqlite_home
    mistake, paused = home.ingest(MISTAKE), home.ingest(FIRST)
    unclear = home.ingest("date\n03/04/2024\n", "other.csv")
    assert paused.reason == "schema_change"
    assert "things.csv runs again" in home.cli("undo", mistake.key).stdout
    assert [home.report(each.key).status for each in (paused, unclear)] == [
        "completed",
        "needs_review",
    ]


def test_a_sheet_that_somebody_rejects_meanwhile_is_not_asked_again(sqlite_home, monkeypatch):
    home = sqlite_home
    mistake, paused = home.ingest(MISTAKE), home.ingest(FIRST)

    def reject_meanwhile(project, job):
        review.reject(project, [job.id], "somebody")

    monkeypatch.setattr(review, "known_schema", reject_meanwhile)
    assert home.undo(mistake.key) == []
    assert (home.report(paused.key).status, home.report(paused.key).reason) == ("rejected", None)
