"""Many files at once: a tick and a run do a bounded share, however long the line is."""

from collections import Counter

import dagster as dg
import pytest

from timetiles_dagster.defs.datasets import reporting
from timetiles_dagster.defs.ingest import sensors
from timetiles_dagster.defs.ingest.jobs import QUEUED_PER_DATASET
from timetiles_dagster.state import turns
from timetiles_dagster.store.files import PAGE, Files
from timetiles_dagster.store.tables import ingest_files, now

ROWS = "date,title\n2024-03-01,Fair\n"


def line_up(home, datasets):
    """A due file for each of these names. Gives their keys."""
    with home.project() as project:
        first = project.files.last_id()
        alike = {"name": "a.csv", "sha256": "0", "size": 1, "source": "uploads", "due_at": now()}
        rows = [
            {**alike, "status": "pending", "key": f"{name}.{number}", "dataset": name}
            for number, name in enumerate(datasets, first)
        ]
        with project.db.transaction():
            project.db.execute(ingest_files.insert(), rows)
    return [row["key"] for row in rows]


@pytest.fixture
def fetched(monkeypatch):
    """Each file that is read from the table."""
    files, fetch = [], Files.fetch

    def spy(self, query):
        files.extend(found := fetch(self, query))
        return found

    monkeypatch.setattr(Files, "fetch", spy)
    return files


def test_a_tick_reads_the_front_of_a_long_line_and_the_dataset_behind_it(home, fetched):
    *many, other = line_up(home, ["things"] * 2000 + ["other"])
    assert home.tick("pending_files") == [*many[: 1 + turns.MOST_CLAIMS], other]
    assert len(fetched) < 2 * PAGE


def test_a_tick_asks_for_few_runs_of_many_datasets_in_order_of_arrival(home, fetched):
    keys = line_up(home, [f"set{number}" for number in range(2000)])
    assert home.tick("pending_files") == keys[: turns.MOST_CLAIMS]
    assert len(fetched) < 2 * PAGE


@pytest.mark.parametrize("datasets", [1, 5, 600])
def test_the_queue_stops_growing_while_no_run_ends(sqlite_home, datasets):
    line_up(sqlite_home, [f"set{number % datasets}" for number in range(600)])
    queued = {}
    with sqlite_home.project() as project:
        while files := turns.claim_due(project, queued, QUEUED_PER_DATASET):
            queued |= {file.key: True for file in files}
    lines = Counter(key.partition(".")[0] for key in queued)
    firsts = min(datasets, 2 + 2 * turns.MOST_CLAIMS)
    assert (len(lines), max(lines.values()) <= QUEUED_PER_DATASET) == (firsts, True)
    assert len(queued) <= firsts + turns.MOST_FOLLOWERS


def test_retries_that_wait_for_their_lane_keep_no_new_file_waiting(sqlite_home):
    retries = line_up(sqlite_home, [f"set{number}" for number in range(100)])
    sqlite_home.sql("UPDATE ingest_files SET attempts = 1")
    new = line_up(sqlite_home, ["new"])
    assert sqlite_home.tick("pending_files") == retries[: turns.MOST_CLAIMS] + new


def test_a_run_learns_of_its_turn_without_reading_the_line(home, fetched):
    *_, last, other = line_up(home, ["things"] * 2000 + ["other"])
    with home.project() as project:
        waits = [turns.must_wait(project, project.files.by_key(key)) for key in (last, other)]
    assert waits == [True, False]
    assert len(fetched) < 2 * PAGE


def test_a_tick_takes_only_so_many_uploads_and_the_next_ones_the_rest(home, monkeypatch):
    monkeypatch.setattr(sensors, "MOST_UPLOADS", 2)
    monkeypatch.setattr(sensors, "TICK_SECONDS", 3600)
    home.configure(settle_time=0)
    for number in range(5):
        home.drop(ROWS + "\n" * number, f"things ({number}).csv")
    taken = []
    for _ in range(3):
        home.tick("uploads")
        taken += home.sql("SELECT count(*) FROM ingest_files")
    assert taken == [(2,), (4,), (5,)]


def test_dagster_is_asked_only_about_the_datasets_that_may_have_changed(sqlite_home, monkeypatch):
    asked, report = [], reporting._report
    monkeypatch.setattr(reporting, "_report", lambda *args: asked.append(args[2]) or report(*args))
    for name in ("a", "b", "c"):
        sqlite_home.ingest(ROWS, f"{name}.csv")
    with sqlite_home.project() as project, sqlite_home.instance() as instance:
        out_of_time = reporting.report_changed(project, instance, None, seconds=-1)
        cursor = reporting.report_changed(project, instance, out_of_time, seconds=3600)
        assert asked == [1, 2, 3]
        sqlite_home.ingest(ROWS + "2024-03-02,Flood\n", "b.csv")
        for _ in range(2):
            cursor = reporting.report_changed(project, instance, cursor, seconds=3600)
        assert asked == [1, 2, 3, 2]
        latest = instance.get_latest_materialization_event(dg.AssetKey(["datasets", "b"]))
    assert latest.asset_materialization.metadata["dagster/row_count"].value == 2
