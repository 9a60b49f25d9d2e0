"""Databases as hosts set them up."""

import sqlite3
from urllib.parse import quote

import pytest

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster_tests.support.pgbouncer import pgbouncer

ROWS = "date,title\n2024-03-01,Fair\n"


def test_a_server_that_rounds_doubles_loses_no_correction_and_no_digit(postgresql_home):
    home = postgresql_home
    home.sql(f"ALTER DATABASE {home.database_url.rpartition('/')[2]} SET extra_float_digits = 0")
    home.configure({"id": "id", "newest_by": "changed"})
    rows = "id,date,changed,lat,lon,status\n1,2024-03-01,2024-03-01T10:00:00.123456Z,{},13.4,{}\n"
    home.ingest(rows.format(52.12345678901234, "open"))
    assert home.ingest(rows.format(52.12345678901234, "closed")).sheets[0].rows.updated == 1
    assert [(e["data"]["status"], e["latitude"]) for e in home.events()] == [
        ("closed", 52.12345678901234)
    ]


@pytest.mark.parametrize(
    "options",
    [
        {"pool_mode": "transaction"},
        {"pool_mode": "transaction", "default_pool_size": 1},
        {"pool_mode": "transaction", "server_round_robin": 1, "min_pool_size": 5},
    ],
    ids=str,
)
def test_a_pooler_that_shares_sessions_is_refused(postgresql_home, postgres, options):
    home = postgresql_home
    with pgbouncer(postgres, home.database_url, **options) as home.database_url:
        assert "session mode" in home.cli("ingest", home.write(ROWS), status=2).stderr
        assert "session mode" in home.cli("doctor", status=2).stdout
        for _ in range(20):
            with pytest.raises(UsageError, match="locks do not lock"):
                home.project()


def test_a_pooler_in_session_mode_works(postgresql_home, postgres):
    home = postgresql_home
    with pgbouncer(postgres, home.database_url, pool_mode="session") as home.database_url:
        home.cli("ingest", home.write(ROWS))
        assert home.values("title") == ["Fair"]


def test_a_socket_is_named_as_libpq_names_it(postgresql_home, postgres):
    home = postgresql_home
    home.database_url = home.database_url.replace(
        "127.0.0.1", quote(str(postgres.socket_folder), safe="")
    )
    home.cli("ingest", home.write(ROWS))
    assert home.sql("SELECT inet_client_addr(), count(*) FROM events") == [(None, 1)]
    assert home.sql("SELECT status FROM runs") == [("SUCCESS",)]


def test_a_sqlite_that_is_too_old_is_named(sqlite_home, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(UsageError, match=r"SQLite 3\.31\.1, which is too old.* 3\.35 or later"):
        sqlite_home.project()
