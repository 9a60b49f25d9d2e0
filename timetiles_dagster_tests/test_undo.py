import pytest

from timetiles_dagster.pipeline import review
from timetiles_dagster.store.events import Events

FIRST = "id,date,status\n1,2024-03-01,open\n"
MISTAKE = "id,date,status,extra\n1,2024-03-01,closed,x\n2,2024-03-01,open,x\n3,2024-02-30,open,x\n"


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


def test_an_undo_that_was_cut_off_is_finished_by_the_next(sqlite_home, monkeypatch):
    key = sqlite_home.ingest(FIRST).key
    with (
        monkeypatch.context() as patched,
        pytest.raises(AttributeError),
        sqlite_home.project() as project,
    ):
        patched.delattr(Events, "delete")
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


def test_with_two_copies_missing_doctor_and_undo_give_one_way_out(home):
    keys = [home.ingest(f"date,n\n2024-03-01,{n}\n").key for n in range(4)]
    for (sha256,) in home.sql("SELECT sha256 FROM ingest_files WHERE id IN (1, 3)"):
        (home.root / "files" / sha256[:2] / sha256).unlink()
    assert f"timetiles undo {keys[0]} {keys[2]}\n" in home.cli("doctor", status=2).stdout
    refusal = home.cli("undo", keys[2], status=1).stderr
    assert len(home.events()) == 4
    home.cli(*refusal.rpartition("timetiles ")[2].split())
    assert (home.values("n"), home.json("doctor")["ok"]) == ([1, 3], True)
