"""Homes that a release wrote, by `tools/write_released_home.py`. Never write them anew."""

import hashlib
import json
import os
from contextlib import closing

import pytest
import sqlalchemy as sa

from timetiles_dagster.settings.home import Home
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.migrate import SCRIPTS
from timetiles_dagster_tests.released.restoring import restore, stored_bytes
from timetiles_dagster_tests.support.consumer import Consumer

pytestmark = pytest.mark.slow

RELEASED_MIGRATIONS = {
    "0001_initial.py": "f472fad2438cc512",
    "0002_stage_results.py": "48813042aef1f8f6",
}
UPLOADED_AT = 1_700_000_000
DATASETS = ["permits", "releases", "talks", "floods", "readings", "orders"]


@pytest.fixture
def old(home):
    kept = restore(home, "format_1")
    os.utime(home.root / "uploads/floods/today.csv", (UPLOADED_AT, UPLOADED_AT))
    home.printed = json.loads((kept / "printed.json").read_text())
    home.keys = {file["name"]: file["key"] for file in home.printed["status"]["files"]}
    return home


def as_released(now, then):
    """Without the fields that later releases have added."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_released(now[key], then[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return list(map(as_released, now, then))
    return now


def ids(events):
    return sorted(event["id"] for event in events)


def test_no_released_migration_is_edited():
    assert {
        name: hashlib.sha256((SCRIPTS / "versions" / name).read_bytes()).hexdigest()[:16]
        for name in RELEASED_MIGRATIONS
    } == RELEASED_MIGRATIONS


def test_all_that_the_release_stored_is_there(old):
    found = {
        "status": old.json("status"),
        "letters": old.json("dead-letters", "list"),
        "earlier permits": old.events("permits", earlier=True),
        **{name: old.events(name) for name in DATASETS},
    }
    assert as_released(found, old.printed) == old.printed
    assert old.json("doctor")["ok"]


def test_what_was_under_way_goes_on(old):
    [review] = old.printed["status"]["reviews"]
    old.cli("review", "approve", review["job_id"], "--set", "date_order=dmy")
    assert [event["occurred_at"] for event in old.events("markets")] == ["2024-04-03", "2024-06-05"]

    assert 0 < len(old.events("readings")) < 60
    assert old.run(old.keys["readings.csv"]).sheets[0].rows.created == 60
    assert old.values("n", dataset="readings") == list(range(60))

    assert old.pull("shop").error is None
    assert old.values("order", dataset="orders") == [1, 2, 3]
    assert old.pull("uploads") == ([], None)


def test_an_import_of_the_release_can_be_undone(old):
    old.cli("undo", old.keys["permits_2024-03-02.csv"])
    [first], [second] = old.printed["earlier permits"], old.printed["permits"][:1]
    assert as_released(old.events("permits"), [first, second]) == [first, second]
    assert (old.events("permits", earlier=True), len(old.letters())) == ([], 2)


def test_the_same_rows_again_double_nothing_and_a_rebuild_keeps_each_id(old):
    for name in ("permits_2024-03-02.csv", "releases.csv", "talks.jsonl"):
        # With one more line break it is another file, and no second run of the same.
        [sheet] = old.ingest(stored_bytes(old, name) + b"\n", name).sheets
        assert (sheet.status, sheet.rows.read, sheet.rows.created) == ("completed", 2, 0)
        before = ids(old.printed[sheet.dataset])
        assert ids(old.events(sheet.dataset)) == before
        old.cli("rebuild", sheet.dataset)
        assert ids(old.events(sheet.dataset)) == before


def test_running_the_releases_files_again_changes_no_event(old):
    revisions = "SELECT name, revision FROM datasets ORDER BY id"
    before = old.sql(revisions)
    for name in ("permits_2024-03-02.csv", "releases.csv"):
        [sheet] = old.run(old.keys[name], rerun=True).sheets
        assert (sheet.status, sheet.rows.created, sheet.rows.updated) == ("completed", 0, 0)
    assert old.sql(revisions) == before


def test_the_releases_datasets_get_a_view_and_a_feed(old):
    consumer = Consumer(old, "permits")
    for name in DATASETS:
        assert old.sql(f"SELECT count(*) FROM events_{name}") == [(len(old.printed[name]),)]
    assert len(consumer.follow(most=1) + consumer.follow()) == len(old.printed["permits"])
    assert consumer.is_up_to_date()
    old.undo(old.keys["permits_2024-03-02.csv"])
    assert consumer.follow()
    assert consumer.is_up_to_date()


def test_a_users_views_on_our_tables_outlast_the_upgrade(old):
    with closing(Database(Home(old.root, old.database_url))) as db:
        for table in ("events", "ingest_jobs", "ingest_files"):
            db.execute(sa.text(f"CREATE VIEW my_{table} AS SELECT * FROM {table}"))
    assert old.ingest("date\n2024-03-01\n").status == "completed"
    assert old.sql("SELECT count(*) FROM my_events") == old.sql("SELECT count(*) FROM events")
    assert old.sql("SELECT count(*) FROM my_ingest_jobs WHERE status = 'needs_review'") == [(1,)]
