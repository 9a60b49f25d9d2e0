import subprocess
from unittest import mock

import dagster as dg
import pytest

from timetiles_dagster.defs.removal.history import History
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.status import Status
from timetiles_dagster.intake.uploads import take_uploads
from timetiles_dagster.review.alerts import announce
from timetiles_dagster.review.removal import deletion, purge
from timetiles_dagster.review.schemas import roll_back
from timetiles_dagster.review.weekly_review import review_open_items
from timetiles_dagster.store.erasure import Erasure
from timetiles_dagster_tests.readers.books import xlsx
from timetiles_dagster_tests.support import providers
from timetiles_dagster_tests.support.consumer import Consumer
from timetiles_dagster_tests.support.traces import traces

HEADER = "id,title,date,city\n"
PUBLIC = HEADER + "1,Fair,2024-03-01,Berlin\n2,Market,2024-03-02,Hamburg\n"
PRIVATE = HEADER + "1,Zorbaq,1987-06-15,Paris\n7,Zorbaq,1987-06-16,Zorbaqville\n8,x,zorbaq,Rome\n"
DOUBTFUL = HEADER + "5,Zorbaq,03/04/1987,Berlin\n"
CELLS = "zorbaq", "1987-06-1", "03/04/1987"
WORKBOOK = xlsx(
    Fairs=[["date", "title"], ["1987-06-15", "Zorbaq"]],
    Stalls=[["day", "stall", "rent"], ["2024-03-01", "Bread", 5]],
)


def purged(home, *keys):
    """Where Dagster has never run."""
    with home.project() as project:
        return purge.purge(project, keys, lambda *_: no_page_could_quote_them(home))


def no_page_could_quote_them(home):
    """A daemon may list the recent alerts at any time."""
    assert "zorbaq" not in home.alert_texts().lower()


def deleted(home, name):
    with home.project() as project:
        return deletion.delete_dataset(project, name, lambda *_: None)


def test_no_cell_is_left_of_files_that_landed_waited_failed_or_were_undone(home):
    home.configure({"id": ["id"]})
    landed, kept = home.ingest(PRIVATE), home.ingest(PUBLIC)
    with home.project() as project:
        roll_back(project, "things", 1, "me")
    undone = home.ingest(PRIVATE + "9,Zorbaq,1987-06-17,Rome\n")
    home.undo(undone.key)
    paused, broken = home.ingest(DOUBTFUL), home.ingest('{"zorbaq": zorbaq', "things.json")
    pending = home.receive(PRIVATE + "10,Zorbaq,1987-06-18,Rome\n")
    assert (paused.status, broken.status) == (Status.NEEDS_REVIEW, Status.DEAD_LETTERED)
    with home.project() as project:
        announce(project)
        review_open_items(project)
    home.write("Zorbaq", "rows.arrow", home.root / "cache/scratch.crashed")
    home.write("Zorbaq", "rows.arrow", home.root / "cache/file.1")
    home.write("Zorbaq", "up.log", home.root)
    assert purged(home, landed.key, undone.key, paused.key, broken.key, pending) == []
    assert traces(home, *CELLS) == []
    assert home.values("title") == ["Fair", "Market"]
    assert home.sql("SELECT key FROM ingest_files") == [(kept.key,)]
    assert home.rebuild().events_after == 2


def test_no_id_is_left_either_and_yet_each_consumer_learns_to_delete_it(home):
    home.configure({"id": ["title"]})
    home.ingest(PUBLIC)
    first, second = home.ingest(PRIVATE), home.ingest(HEADER + "3,Zorbaq II,1987-06-18,Rome\n")
    home.correct("Zorbaq", {"city": "Zorbaqtown"})
    home.correct("Fair", {"city": "Bonn"})
    prompt, slow = Consumer(home), Consumer(home)
    assert prompt.follow() == slow.follow()
    home.undo(first.key)
    assert prompt.follow() == [("delete", "Zorbaq")]
    purged(home, first.key)
    assert prompt.follow() == []
    purged(home, second.key)
    assert (traces(home, *CELLS), home.event("Fair")["data"]["city"]) == ([], "Bonn")
    assert prompt.follow() == [("delete", "Zorbaq II")]
    assert slow.follow(most=1) + slow.follow() == [("delete", "Zorbaq"), ("delete", "Zorbaq II")]
    assert (slow.is_up_to_date(), slow.follow()) == (True, [])
    assert home.sql("SELECT id FROM event_changes WHERE change = 'purge'") == [(None,), (None,)]


def test_a_deleted_dataset_takes_its_view_along_unless_a_users_rests_on_it(home):
    home.ingest(PUBLIC)
    home.ingest(PUBLIC, "others.csv")
    cursor = home.changes()[-1]["cursor"]
    home.sql("CREATE VIEW mine AS SELECT * FROM events_others")
    assert [deleted(home, "things"), deleted(home, "others")][1] == [
        "The view events_others stays, empty, as a view of yours rests on it."
    ]
    home.ingest(PUBLIC + "3,Race,2024-03-03,Bonn\n")
    assert (len(home.sql("SELECT * FROM events_things")), home.sql("SELECT * FROM mine")) == (3, [])
    with pytest.raises(UsageError, match="start with no cursor"):
        home.changes(cursor)


def test_the_original_goes_from_the_upload_folder_and_comes_back_only_if_dropped_again(sqlite_home):
    home = sqlite_home
    home.configure(settle_time=0)

    def take():
        with home.project() as project:
            return [receipt.file.key for receipt in take_uploads(project).receipts]

    other = home.drop(PUBLIC, "other.csv")
    assert len(take()) == 1
    home.drop(PRIVATE)
    purged(home, *take())
    assert (traces(home, *CELLS), other.exists(), take()) == ([], True, [])
    home.drop(PRIVATE)
    assert len(take()) == 1


def test_bytes_that_came_twice_stay_for_the_receipt_that_counts_and_that_is_said(sqlite_home):
    home = sqlite_home
    undone = home.receive(PRIVATE)
    home.undo(undone)
    second = home.receive(PRIVATE)
    home.receive(PUBLIC)
    third = home.receive(PRIVATE)
    [note] = purged(home, second)
    assert third in note
    home.receive(PUBLIC)
    later = [home.receive(content) for content in (PRIVATE, PUBLIC, PRIVATE, PUBLIC, PRIVATE)]
    assert len(set(later)) == 5
    assert home.run(third).status is Status.COMPLETED
    purged(home, third, *later[::2])
    assert traces(home, *CELLS) == []


def test_an_answer_that_later_files_rest_on_outlives_the_purge_of_its_file(sqlite_home):
    home = sqlite_home
    first = home.approve(home.ingest(DOUBTFUL), "date_order=dmy")
    home.ingest(HEADER + "6,Fair,05/06/2024,Berlin\n")
    third = home.ingest(PUBLIC)
    purged(home, first.key)
    home.undo(third.key)
    assert home.ingest(HEADER + "7,Fair,07/08/2024,Berlin\n").status is Status.COMPLETED
    assert traces(home, *CELLS) == []


def test_a_purge_forgets_where_its_addresses_lie_but_not_those_of_other_files(sqlite_home, web):
    home = sqlite_home
    providers.use(home, web, "photon")
    web.answer = lambda _: providers.hit("photon", lat=52.51 + len(web.requests) / 1000)
    private = home.ingest(providers.file(1, 2))
    home.ingest(providers.file(2, day=2))
    purged(home, private.key)
    [event] = home.events()
    [(points,)] = home.sql("SELECT points FROM geocodes")
    assert str(event["latitude"]) in points


def test_a_purge_reaches_the_store_that_workers_share(postgresql_home):
    home = postgresql_home
    shared = home.root / "shared"
    home.configure(workers={"broker": "redis://127.0.0.1:1", "files": shared.as_uri()})
    key = home.ingest(PRIVATE).key
    assert any(place.startswith("shared/") for place in traces(home, *CELLS))
    purged(home, key)
    assert (traces(home, *CELLS), list(shared.glob("row_keys/*"))) == ([], [])


def test_deleting_a_dataset_leaves_no_cell_and_frees_its_name(home):
    home.configure({"id": ["id"], "on_existing": "version"})
    home.ingest(PRIVATE)
    home.ingest(PRIVATE.replace("Paris", "Lyon"))
    home.ingest(DOUBTFUL)
    home.receive(PRIVATE + "9,Zorbaq,1987-06-17,Rome\n")
    home.ingest(PUBLIC, "others.csv")
    others = home.events("others")
    assert deleted(home, "things") == ["timetiles.yaml still has settings for things."]
    assert (traces(home, *CELLS), home.events("others")) == ([], others)
    assert home.sql("SELECT name FROM datasets") == [("others",)]
    assert home.ingest(PRIVATE).sheets[0].rows.created == 2


def test_a_file_that_feeds_another_dataset_keeps_its_copy_and_no_rerun_brings_the_sheet_back(
    sqlite_home,
):
    home = sqlite_home
    key = home.ingest(WORKBOOK, "things.xlsx").key
    stalls = home.events("things-stalls")
    [note] = deleted(home, "things")
    assert key in note
    assert [place[:6] for place in traces(home, *CELLS)] == ["files/"]
    assert home.run(key, rerun=True).status is Status.COMPLETED
    assert (home.events(), home.events("things-stalls")) == ([], stalls)
    home.ingest(WORKBOOK, "things.xlsx")
    assert home.values("title") == ["Zorbaq"]
    deleted(home, "things")
    deleted(home, "things-stalls")
    assert traces(home, *CELLS, "Bread") == []


@pytest.mark.slow
@pytest.mark.parametrize("step", ["empty_file", "finish"])
def test_a_purge_or_a_delete_that_was_cut_off_is_finished_by_running_it_again(sqlite_home, step):
    home = sqlite_home
    key = home.ingest(PRIVATE, "others.csv").key
    home.ingest(PRIVATE + "9,Zorbaq,1987-06-17,Rome\n")
    for remove, what in ((purged, key), (deleted, "things")):
        with mock.patch.object(Erasure, step, side_effect=SystemExit), pytest.raises(SystemExit):
            remove(home, what)
        remove(home, what)
        with pytest.raises(UsageError, match=what):
            remove(home, what)
    assert traces(home, *CELLS) == []


@pytest.mark.slow
def test_dagster_forgets_a_purged_file_and_keeps_the_rest_of_its_history(home):
    private, public = home.receive(PRIVATE), home.receive(PUBLIC)
    home.materialize(private)
    home.materialize(public)
    home.launch("undo", file_key="no-such-file")
    home.launch("weekly_review")
    home.launch("undo", file_key=private)
    pages, versions = home.shown("sheet_events", public), home.shown(["datasets", "things"])
    assert not home.launch("purge", file_key=private).success
    assert len(traces(home, *CELLS)) > 3
    assert home.launch("purge", file_key=private, confirm=True).success
    assert traces(home, *CELLS) == []
    assert home.shown("sheet_events", public) == pages
    after = home.shown(["datasets", "things"])
    assert [page["dagster/row_count"] for page in after] == [2, 4, 2]
    assert after[-1] == versions[-1]
    with home.instance() as instance:
        assert instance.get_dynamic_partitions("ingest_files") == [public]
        assert [run.job_name for run in instance.get_runs()] == ["purge", "undo", "ingest"]
        latest = instance.get_latest_materialization_event(dg.AssetKey("sheet_events"))
        assert latest.asset_materialization.partition == public
    with home.instance() as instance, home.project() as project:
        instance.report_runless_asset_event(dg.AssetObservation(["datasets", "things"]))
        passed_by_sensors = instance.event_log_storage.get_maximum_record_id()
        deletion.delete_dataset(project, "things", History(project, instance).erase)
        assert dg.AssetKey(["datasets", "things"]) not in instance.all_asset_keys()
        instance.report_runless_asset_event(dg.AssetObservation("theirs"))
        assert instance.event_log_storage.get_maximum_record_id() > passed_by_sensors
    assert traces(home, "Market", "2024-03-02") == []


@pytest.mark.slow
def test_the_commands_ask_first_and_take_no_silence_for_a_yes(sqlite_home):
    home = sqlite_home
    key = home.ingest(PRIVATE).key

    def answering(answer, *command):
        process = home.start(*command, stdin=subprocess.PIPE)
        return process.communicate(answer)[1], process.returncode

    for answer, command in (("", ["purge", key]), ("no\n", ["datasets", "delete", "things"])):
        question, status = answering(answer, *command)
        assert (status, key in question, len(home.events())) == (2, True, 2)
    assert answering("y\n", "purge", key)[1] == 0
    assert traces(home, *CELLS) == []
