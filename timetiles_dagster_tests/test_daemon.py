import os
from contextlib import suppress

import dagster as dg
import psutil
import pytest

from timetiles_dagster.domain.status import Stage
from timetiles_dagster.orchestration.forking import PID_TAG
from timetiles_dagster_tests.readers.books import xlsx
from timetiles_dagster_tests.support import graphql
from timetiles_dagster_tests.support.servers import wait_until

pytestmark = pytest.mark.slow


def book(status):
    header = ["id", "date", "city", "country", "status"]
    return xlsx(
        North=[header, [1, "2024-03-01", "Oslo", "Norway", status]],
        South=[header, [2, "2024-03-02", "Rome", "Italy", status]],
    )


def test_a_dropped_workbook_becomes_events_and_a_backfill_keeps_newer_values(postgresql_home):
    home = postgresql_home
    home.configure({"id": "id"}, settle_time=1)
    with home.up() as service:
        for day, status in enumerate(["open", "closed"], 1):
            home.drop(book(status), f"things_2024-03-0{day}.xlsx")
            wait_until(lambda status=status: home.values("status") == [status] * 2)
        [(older,), _] = home.sql("SELECT key FROM ingest_files ORDER BY id")
        backfill = graphql.launch_backfill(service.port, [older])
        result = wait_until(lambda: graphql.backfill_result(service.port, backfill))
        assert result == "COMPLETED_SUCCESS"
        assert home.report(older).sheets[0].rows.unchanged == 1
        assert home.values("status") == ["closed"] * 2
        assert [round(event["latitude"]) for event in home.events()] == [60, 42]

        stale = """query($key: String, $assets: [AssetKeyInput!]) {
            assetNodes(assetKeys: $assets) { staleStatus(partition: $key) }
        }"""
        stages = [{"path": [stage]} for stage in Stage]
        nodes = graphql.ask(service.port, stale, key=older, assets=stages)
        assert [node["staleStatus"] for node in nodes] == ["FRESH"] * 5

        children = psutil.Process(service.pid).children()
        sockets = [found for child in children for found in child.net_connections()]
        assert {found.laddr.ip for found in sockets if found.status == "LISTEN"} == {"127.0.0.1"}
        service.terminate()
        assert service.wait(60) == 0
        assert not any(child.is_running() for child in children)


def test_a_small_file_waits_for_a_large_one_outside_any_run_and_is_then_asked(sqlite_home):
    home = sqlite_home
    home.configure(settle_time=0)
    large = "date,n,title\n" + "".join(f"2024-03-01,{n},Fair\n" for n in range(150_000))
    small = "date,n\n2024-03-02,1\n"
    for age, (name, content) in enumerate(
        {"things (1)": large, "things (2)": small, "other": small}.items()
    ):
        os.utime(home.drop(content, f"{name}.csv"), (1000 + age,) * 2)
    with home.up() as service, home.instance() as instance:
        wait_until(
            lambda: len(home.sql("SELECT 1 FROM ingest_files WHERE status <> 'pending'")) == 3
        )
        assert home.sql("SELECT reason FROM ingest_files ORDER BY id") == [
            (None,),
            ("schema_change",),
            (None,),
        ]
        of_things = dg.RunsFilter(tags={"timetiles/dataset": "things"})
        first, second = instance.get_run_records(of_things, ascending=True)
        assert first.end_time <= second.start_time

        def defined():
            nodes = graphql.ask(service.port, "{ assetNodes { assetKey { path } } }")
            return [node["assetKey"]["path"] for node in nodes]

        wait_until(lambda: ["datasets", "other"] in defined())


def test_small_files_share_a_process_until_it_dies_or_the_settings_change(sqlite_home):
    home, done = (
        sqlite_home,
        dg.RunsFilter(job_name="ingest", statuses=[dg.DagsterRunStatus.SUCCESS]),
    )
    home.configure(settle_time=0)
    with home.up(), home.instance() as instance:

        def processes_of(*days):
            before = instance.get_runs_count(done)
            for day in days:
                home.drop(f"date,title\n2024-03-0{day},Fair\n", f"things ({day}).csv")
            wait_until(lambda: instance.get_runs_count(done) == before + len(days))
            return {int(run.tags[PID_TAG]) for run in instance.get_runs(done, limit=len(days))}

        # The next run can be due a moment before the last one's process is free.
        shared = processes_of(1, 2, 3, 4)
        assert len(shared) < 4
        home.configure(settle_time=0, timezone="Europe/Berlin")
        [fresh] = processes_of(5)
        assert fresh not in shared
        with suppress(psutil.NoSuchProcess):
            psutil.Process(fresh).kill()
        assert processes_of(6) != {fresh}
    assert (len(home.events()), home.sql("SELECT max(attempts) FROM ingest_files")) == (6, [(0,)])
