import math
import sqlite3

import dagster as dg
import pytest

from timetiles_dagster.stages import steps
from timetiles_dagster.stages.events.withdrawal import repair
from timetiles_dagster.state import attempts, transitions
from timetiles_dagster.store.events import EventTable
from timetiles_dagster.store.tables import now
from timetiles_dagster_tests.readers.books import xlsx
from timetiles_dagster_tests.support import graphql
from timetiles_dagster_tests.support.home import UserHome, kill_group
from timetiles_dagster_tests.support.postgres import Postgres
from timetiles_dagster_tests.support.servers import wait_until

pytestmark = pytest.mark.slow

HEALTHY = "date,title\n2024-03-01,Fair\n"


def feed(start, rows, status):
    lines = (f"{n},2024-03-01,{status if n % 3 else 'same'}\n" for n in range(start, start + rows))
    return "id,date,status\n" + "".join(lines) + "x,2024-02-30,bad\n"


def partly_loaded(home):
    return home.sql("SELECT 1 FROM ingest_jobs WHERE rows_written > 0")


def test_under_the_daemon_five_attempts_end_in_a_letter_and_an_alert(postgresql_home, web):
    home = postgresql_home
    home.configure(settle_time=1, retry_delay=2, alerts={"urls": [f"json://{web.address}/"]})
    home.allow_faults()
    with home.up():
        for fault in ("throw", "kill"):
            home.drop(f"date,{fault}\n2024-03-01,x\n", f"{fault}.csv")
        wait_until(lambda: len(home.faults()) >= 2)
        home.drop(HEALTHY)
        wait_until(home.events)
        assert home.letters() == []
        wait_until(lambda: len(web.requests) == 2, 300)
        with home.instance() as instance:

            def shown_as_open():
                latest = instance.get_latest_materialization_event(dg.AssetKey("dead_letters"))
                return latest and latest.asset_materialization.metadata["open"].value

            wait_until(lambda: shown_as_open() == 2)
    assert sorted(home.faults()) == ["kill"] * 5 + ["throw"] * 5
    assert [(letter.kind, letter.attempts) for letter in home.letters()] == [("file", 5)] * 2
    assert {request.json()["title"] for request in web.requests} == {
        "TimeTiles: throw.csv was set aside",
        "TimeTiles: kill.csv was set aside",
    }


def test_a_run_can_be_cancelled_from_the_ui(sqlite_home):
    home = sqlite_home
    home.configure(settle_time=0, retry_delay=600)
    home.allow_faults()
    home.drop("date,hang\n2024-03-01,x\n")
    with home.up() as service, home.instance() as instance:
        wait_until(home.faults)
        [run] = instance.get_runs()
        cancel = "mutation($id: String!) { terminateRun(runId: $id) { __typename } }"
        graphql.ask(service.port, cancel, id=run.run_id)
        wait_until(lambda: instance.get_run_by_id(run.run_id).is_finished, 60)
        assert instance.get_run_by_id(run.run_id).status is dg.DagsterRunStatus.CANCELED


def test_from_the_cli_a_sheet_that_kills_the_process_costs_that_sheet(sqlite_home):
    home = sqlite_home
    home.allow_faults()
    book = xlsx(A=[["date", "kill"], ["2024-03-01", 1]], B=[["date", "n"], ["2024-03-01", 1]])
    [report] = home.json("ingest", home.write(book, "things.xlsx"), status=1)["files"]
    assert [sheet["status"] for sheet in report["sheets"]] == ["dead_lettered", "completed"]
    [letter] = home.letters()
    assert (letter.kind, letter.attempts, home.faults()) == ("sheet", 5, ["kill"] * 5)
    assert "SIGKILL" in letter.message
    assert letter.message.endswith(f"timetiles dead-letters replay --file {letter.file_key}")


def test_a_hung_process_is_ended_and_counted(sqlite_home):
    home = sqlite_home
    home.configure(stall_timeout=3)
    home.allow_faults()
    key = home.receive("date,hang\n2024-03-01,x\n")
    with home.project() as project:
        project.files.set_state(1, attempts=4)
    [report] = home.json("ingest", home.folder / "things.csv", status=1)["files"]
    assert (report["key"], report["reason"]) == (key, "attempts_exhausted")
    assert "made no progress" in report["message"]


@pytest.mark.parametrize("late", [False, True], ids=["newest file", "late file"])
def test_kills_in_the_middle_of_a_load_end_as_a_clean_run_does(new_home, late):
    clean, killed = new_home(), new_home()
    dataset = {"id": "id", "on_existing": "version"}
    for home in (clean, killed):
        home.configure(dataset)
        home.ingest(feed(0, 100, "open"))
        home.configure(dataset | {"review": {"rejected_rows": 0, "rejected_share": 0}})
        paused = home.ingest(feed(50, 100, "closed"))
        home.configure(dataset, batch_size=10)
        if late:
            home.ingest(feed(140, 20, "done"))
    expected = clean.approve(paused).sheets[0].rows.model_dump()
    killed.allow_faults(kill_at=["insert:3", "commit:3", "landing"])
    [report] = killed.json("review", "approve", paused.sheets[0].job_id)["files"]
    assert killed.sql("SELECT max(crashes) FROM ingest_jobs") == [(3,)]
    assert report["sheets"][0]["rows"] == expected
    for earlier in (False, True):
        assert killed.events(earlier=earlier) == clean.events(earlier=earlier)
    assert len(killed.letters()) == len(clean.letters())


def test_a_file_gets_five_attempts_whatever_is_to_blame_for_each(sqlite_home):
    home = sqlite_home
    home.allow_faults(kill_at=["listing", "reading", "between", "between:2", "insert", "insert"])
    [report] = home.json("ingest", home.write(HEALTHY), status=1)["files"]
    assert (home.folder / "kill-at").read_text() == "insert"
    assert ("It failed 5 times" in report["message"], home.letters()[0].attempts) == (True, 5)


def test_the_waits_between_attempts_double_up_to_sixteen_seconds(sqlite_home):
    sqlite_home.configure(retry_delay=2)
    sqlite_home.receive(HEALTHY)
    waits = []
    with sqlite_home.project() as project:
        transitions.add_sheets(project, project.files.get(1), [None], 0)
        for blamed in (None, 1, None, 1, 1):
            before = now()
            due_at = attempts.end(project, 1, {blamed: "a fault"}).due_at
            waits.append(due_at and 2 ** int(math.log2((due_at - before).total_seconds())))
    assert waits == [2, 4, 8, 16, None]


def test_a_restart_of_postgresql_in_the_middle_of_a_load_costs_no_attempt(tmp_path):
    server = Postgres()
    try:
        clean, home = (UserHome(tmp_path / name, server.new_database()) for name in "ab")
        home.configure({"id": "id"}, batch_size=20)
        clean.configure({"id": "id"})
        expected = clean.ingest(feed(0, 6000, "open")).sheets[0].rows
        home.project().close()
        loading = home.start("ingest", home.write(feed(0, 6000, "open")))
        wait_until(lambda: partly_loaded(home))
        server.stop()
        server.start()
        assert (loading.communicate()[1], loading.returncode) == ("", 0)
        assert home.events() == clean.events()
        with home.project() as project:
            [job], [file] = project.jobs.where(), project.files.where()
        assert (job.counts, file.attempts, file.outages) == (expected, 0, 1)
    finally:
        server.remove()


def test_after_the_whole_service_is_killed_up_finishes_its_runs(home):
    home.configure({"id": "id"}, batch_size=20, settle_time=0, concurrent_runs=1)
    home.drop(feed(0, 6000, "open"))
    with home.up() as service:
        wait_until(lambda: partly_loaded(home))
        kill_group(service)
    assert 0 < len(home.events()) < 6000
    home.configure({"id": "id"}, settle_time=0, concurrent_runs=1)
    home.drop(HEALTHY, "other.csv")
    with home.up(), home.instance() as instance:
        wait_until(lambda: home.sql("SELECT status FROM ingest_files") == [("completed",)] * 2)
        oldest = instance.get_runs(ascending=True)[0]
    assert oldest.status is dg.DagsterRunStatus.FAILURE
    assert home.sql("SELECT rows_created FROM ingest_jobs ORDER BY id") == [(6000,), (1,)]


def test_a_sheet_that_fails_for_good_half_way_leaves_no_events(home, monkeypatch):
    home.configure({"id": "id"}, batch_size=2)
    home.ingest(feed(0, 4, "open"))
    before, insert = home.events(), EventTable.insert

    def choke_on_a_row(self, rows, revision, **links):
        if "5" in rows["id"]:
            raise ValueError("malformed account id")
        insert(self, rows, revision, **links)

    monkeypatch.setattr(EventTable, "insert", choke_on_a_row)
    assert home.ingest(feed(0, 8, "closed")).reason == "attempts_exhausted"
    with home.project() as project:
        repair(project)
    assert home.events() == before


def test_a_full_database_is_no_fault_of_the_file_but_is_reported(sqlite_home, monkeypatch):
    def full(*_, **__):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorname = "SQLITE_FULL"
        raise error

    key = sqlite_home.receive(HEALTHY)
    with monkeypatch.context() as patched:
        patched.setattr(EventTable, "insert", full)
        with sqlite_home.project() as project:
            project.files.set_state(1, outages=4)
        assert not sqlite_home.materialize(key, tags={"timetiles/lane": "retry"}).success
    assert sqlite_home.sql("SELECT title FROM alerts") == [("The disk is full",)]
    assert (sqlite_home.letters(), sqlite_home.run(key).status) == ([], "completed")


def test_an_earlier_file_that_kills_the_process_is_blamed_and_not_dagster(sqlite_home):
    home = sqlite_home
    home.allow_faults()
    earlier = home.receive("date,kill\n2024-03-01,x\n")
    [report] = home.json("ingest", home.write(HEALTHY))["files"]
    assert (report["status"], home.report(earlier).reason) == ("completed", "attempts_exhausted")


def test_a_fault_after_a_sheet_has_completed_costs_no_attempt(sqlite_home, monkeypatch):
    land = steps.change_events

    def land_and_fail(*args, **options):
        land(*args, **options)
        raise RuntimeError("The scratch folder cannot be removed.")

    monkeypatch.setattr(steps, "change_events", land_and_fail)
    assert (sqlite_home.ingest(HEALTHY).status, len(sqlite_home.events())) == ("completed", 1)
    assert sqlite_home.sql("SELECT attempts, run_id FROM ingest_files") == [(0, None)]
