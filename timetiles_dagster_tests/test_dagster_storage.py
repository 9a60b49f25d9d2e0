"""A home's instance keeps its connections open, and is otherwise Dagster's own."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import dagster as dg
import psutil
import sqlalchemy as sa

from timetiles_dagster.orchestration.internals import event_index, event_log_files
from timetiles_dagster_tests.support.servers import wait_until

ROWS = "date,title\n2024-03-01,Fair\n"


@dg.asset
def thing():
    return None


def run_on(instance):
    return dg.materialize([thing], instance=instance).run_id


def stock(home):
    folder = str(home.root / "dagster")
    return dg.DagsterInstance.local_temp(folder, {"storage": {"sqlite": {"base_dir": folder}}})


def layout(path):
    with closing(sqlite3.connect(path)) as db:
        queries = "SELECT sql FROM sqlite_master", "SELECT * FROM alembic_version"
        return [set(db.execute(each)) for each in (*queries, "PRAGMA journal_mode")]


def test_stock_dagster_and_ours_read_each_others_history(sqlite_home):
    (sqlite_home.root / "dagster").mkdir(parents=True)
    with stock(sqlite_home) as instance:
        runs = [run_on(instance)]
    with sqlite_home.instance() as instance:
        runs.append(run_on(instance))
    for opened in (sqlite_home.instance(), stock(sqlite_home)):
        with opened as instance:
            assert instance.get_run_ids() == runs[::-1]
            assert [instance.get_run_stats(run).materializations for run in runs] == [1, 1]
            assert len(instance.fetch_materializations(thing.key, 10).records) == 2
            theirs, ours = (layout(event_log_files(instance, run)[0]) for run in runs)
            assert ours == theirs


def test_a_files_run_makes_a_few_connections_and_not_one_for_each_statement(home):
    home.materialize(home.receive(ROWS))
    key, made = home.receive(ROWS + "2024-03-02,Flood\n"), []

    def note(*_):
        made.append(1)

    sa.event.listen(sa.Pool, "connect", note)
    try:
        assert home.materialize(key).success
    finally:
        sa.event.remove(sa.Pool, "connect", note)
    assert 0 < len(made) < 25


def test_the_ui_hears_of_an_event_while_the_runs_log_is_still_open(sqlite_home):
    heard = []
    with sqlite_home.instance() as instance:
        run = instance.get_run_by_id(run_on(instance))
        instance.watch_event_logs(run.run_id, None, lambda event, _: heard.append(event.message))
        instance.report_engine_event("Still here.", run)
        assert wait_until(lambda: "Still here." in heard, 60)


def test_a_half_read_result_hides_no_later_write(sqlite_home):
    with sqlite_home.instance() as instance:
        instance.add_dynamic_partitions("files", ["a", "b", "c"])
        with event_index(instance) as connection:
            half_read = connection.exec_driver_sql("SELECT * FROM dynamic_partitions")
            half_read.fetchone()
        with stock(sqlite_home) as other:
            other.add_dynamic_partitions("files", ["d"])
        assert instance.get_dynamic_partitions("files") == list("abcd")


def test_several_may_be_the_first_to_open_a_runs_log(sqlite_home):
    with sqlite_home.instance() as instance:
        reference = instance.get_ref()

    def read(number):
        with dg.DagsterInstance.from_ref(reference) as own:
            return own.all_logs(f"run-{number // 4}")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read, range(40))) == [[]] * 40


def test_a_closed_instance_holds_no_file_open(sqlite_home):
    with sqlite_home.instance() as instance:
        run_on(instance)
        instance.all_instigator_state()
    held = [file.path for file in psutil.Process().open_files()]
    assert [path for path in held if path.startswith(str(sqlite_home.root))] == []
