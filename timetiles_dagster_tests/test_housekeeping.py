import fcntl
import os
import time
from datetime import timedelta

import dagster as dg
import pytest

from timetiles_dagster.definitions import defs
from timetiles_dagster.defs.ingest.partitions import FILES, file_partitions
from timetiles_dagster.defs.maintenance.leftovers import clear_leftovers
from timetiles_dagster.domain.status import Status
from timetiles_dagster.geocoders.gazetteer.index_file import index_path
from timetiles_dagster.project import file_lock
from timetiles_dagster.store import tables
from timetiles_dagster.store.sources import SourceRecord

pytestmark = pytest.mark.slow


def rows(title):
    return f"title,date,latitude,longitude\n{title},2024-05-13,52.5,13.4\n"


def sweep(home):
    home.extra_env["XDG_CACHE_HOME"] = str(home.folder / "user-cache")
    assert home.launch("housekeeping").success
    del home.extra_env["XDG_CACHE_HOME"]


def partitions(home):
    with home.instance() as instance:
        return instance.get_dynamic_partitions(FILES)


def shown_as_loaded(home):
    with home.instance() as instance:
        keys = instance.get_dynamic_partitions(FILES)
        found = instance.get_status_by_partition(dg.AssetKey("sheet_events"), keys, file_partitions)
    return {key for key, status in found.items() if status and status.value == "MATERIALIZED"}


def age(path, days):
    os.utime(path, (time.time() - days * 86400,) * 2)
    return path


def test_old_partitions_and_runs_go_and_a_file_can_be_brought_back(home):
    @dg.op
    def own_step():
        pass

    @dg.job
    def own_job():
        own_step()

    home.configure(housekeeping={"keep_files": 1, "keep_runs": 0})
    with home.instance() as instance:
        own = own_job.execute_in_process(instance=instance).run_id
    old, new = home.receive(rows("a")), home.receive(rows("b"))
    runs = [home.materialize(key).run_id for key in (old, new, new)]
    events = home.events()

    sweep(home)

    assert partitions(home) == [new]
    assert shown_as_loaded(home) == {new}
    with home.instance() as instance:
        assert {*runs, own} & set(instance.get_run_ids()) == {runs[2], own}
    assert not list(home.root.rglob(f"{runs[0]}*"))
    assert home.events() == events and len(events) == 2

    assert home.launch("restore", file_key=old).success
    home.materialize(newest := home.receive(rows("c")))
    sweep(home)

    assert set(partitions(home)) == shown_as_loaded(home) == {old, newest}


def test_unfinished_files_and_young_runs_stay(home):
    home.configure(housekeeping={"keep_files": 1})
    done = home.receive(rows("a"))
    run = home.materialize(done).run_id
    broken = home.ingest(b"PK\x03\x04broken", "broken.xlsx")
    paused = home.ingest(rows("b").replace("2024-05-13", "03/04/2024"), "other.csv")
    assert (broken.status, paused.status) == (Status.DEAD_LETTERED, Status.NEEDS_REVIEW)
    kept = [broken.key, paused.key, home.receive(rows("c")), home.receive(rows("d"))]
    with home.instance() as instance:
        instance.add_dynamic_partitions(FILES, kept)
    home.materialize(kept[-1])

    sweep(home)

    assert set(partitions(home)) == set(kept)
    with home.instance() as instance:
        assert instance.has_run(run)


def test_leftovers_go_and_live_work_stays(home, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(home.folder / "user-cache"))
    index = index_path(None)
    live = ["cache/file.1/part", "cache/scratch.a/part", "files/.receiving-a", "locks/up"]
    dead = [
        "cache/file.2/part",
        "cache/dataset.1/part",
        "cache/scratch.b/part",
        "files/.receiving-b",
    ]
    stay, go = ([home.write("", name, home.root) for name in names] for names in (live, dead))
    stay.append(age(home.write("", index.name, index.parent), 8))
    go.append(home.write("", "gazetteer-0.sqlite", index.parent))
    for path in go[3:]:
        age(path, 8)

    with home.project() as worker, home.project() as project:
        worker.locks.take(file_lock(1))
        worker.locks.take("scratch.a")
        long_ago, source = tables.now() - timedelta(31), SourceRecord(project.db, "hook")
        source.add_deliveries(["old"])
        project.db.execute(tables.deliveries.update().values(received_at=long_ago))
        source.add_deliveries(["new"])

        clear_leftovers(project)

        assert not project.locks.is_free(file_lock(1))
        assert source.known_deliveries(["old", "new"]) == {"new"}
    assert [path for path in stay + go if path.exists()] == stay
    assert len(list((home.root / "locks").iterdir())) == (1 if home.database_url else 3)


def test_a_lock_has_one_holder_though_its_file_is_cleared_as_it_is_taken(sqlite_home, monkeypatch):
    with sqlite_home.project() as first, sqlite_home.project() as second:

        def clear_then_lock(handle, how):
            monkeypatch.undo()
            assert second.locks.clear_unused()
            fcntl.flock(handle, how)

        monkeypatch.setattr(fcntl, "flock", clear_then_lock)
        assert first.locks.try_take("work")
        assert not second.locks.try_take("work")


def test_the_restore_command_adds_the_partition(sqlite_home):
    key = sqlite_home.ingest(rows("a")).key
    sqlite_home.cli("restore", key)
    assert shown_as_loaded(sqlite_home) == {key}


def test_housekeeping_is_on_by_default():
    schedule = defs.resolve_schedule_def("housekeeping_schedule")
    assert schedule.default_status is dg.DefaultScheduleStatus.RUNNING
