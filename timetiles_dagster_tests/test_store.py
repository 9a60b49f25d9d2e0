from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.intake.receive import receive_path
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.migrate import VERSION_TABLE
from timetiles_dagster.store.tables import metadata


def test_the_migrations_build_the_described_tables(home):
    with home.project() as project:
        context = MigrationContext.configure(
            project.db.connection, opts={"version_table": VERSION_TABLE}
        )
        assert compare_metadata(context, metadata) == []


def test_several_processes_can_migrate_at_once(home):
    started = [home.start("status") for _ in range(4)]
    assert [(each.communicate()[1], each.returncode) for each in started] == [("", 0)] * 4


def test_a_database_from_a_newer_release_is_refused(home):
    home.sql(f"UPDATE {VERSION_TABLE} SET version_num = '9999'")
    with pytest.raises(UsageError, match="newer TimeTiles"):
        home.project()


def test_a_lock_has_one_holder_and_ends_with_it(home):
    with home.project() as second:
        with home.project() as first:
            assert first.locks.try_take("x")
            assert not second.locks.try_take("x")
            assert second.locks.try_take("y")
        assert second.locks.try_take("x")


def test_a_failed_transaction_leaves_nothing(home):
    with home.project() as project:
        with pytest.raises(ZeroDivisionError), project.db.transaction():
            with project.db.transaction():
                project.datasets.add(name="x")
            _ = 1 / 0
        assert project.datasets.where() == []


def test_the_same_bytes_received_at_once_get_one_receipt(home):
    path = home.write("date\n2024-03-01\n")
    home.project().close()

    def receive(_):
        with home.project() as project:
            return receive_path(project, path, "cli", None).file.key

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(receive, range(4)))) == 1


def test_ids_are_found_by_their_key_in_a_dataset_that_the_planner_has_not_seen(postgresql_home):
    home = postgresql_home
    home.configure({"id": "id"})
    home.ingest("id,date\n" + "".join(f"{n:040},2024-01-01\n" for n in range(30_000)), "old.csv")
    home.sql("ALTER TABLE events SET (autovacuum_enabled = false)")
    home.sql("ANALYZE events")
    home.ingest("id,date\n" + "".join(f"{n},2024-01-01\n" for n in range(200)))
    passed_over = """
        SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class
        WHERE relname = 'events' OR relname LIKE 'ix\\_events\\_%'
    """
    with home.project() as project, project.db.transaction():
        events = Events(project.db, project.datasets.by_name("things").id)
        before = project.db.execute(sa.text(passed_over)).scalar()
        assert events.look_up(pl.Series(["7", "8"])).height == 2
        events.delete(pl.Series(["7", "8"]))
        assert project.db.execute(sa.text(passed_over)).scalar() == before
