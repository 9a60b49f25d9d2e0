"""A very large load is sorted by id, and the index on time is built after it."""

import random
from contextlib import contextmanager, suppress
from unittest import mock

import pytest
import sqlalchemy as sa

from timetiles_dagster.stages.events import batches
from timetiles_dagster.state import attempts
from timetiles_dagster.store import time_index
from timetiles_dagster.store.events import EventTable
from timetiles_dagster.store.tables import TIME_INDEX

IDS = [f"{prefix}{number}" for number in range(40) for prefix in ("e", "É", "Z")]


class Killed(BaseException):
    pass


def table(ids=IDS):
    shuffled = random.Random(0).sample(ids, len(ids))
    return "ref,date,title\n" + "".join(f"{each},2024-03-01,Fair {each}\n" for each in shuffled)


def has_index(connection):
    return TIME_INDEX.name in {
        each["name"] for each in sa.inspect(connection).get_indexes("events")
    }


def is_indexed(home):
    with home.project() as project:
        return has_index(project.db.connection)


@pytest.fixture
def home(home, monkeypatch):
    monkeypatch.setattr(time_index, "LEAST_ROWS", 50)
    monkeypatch.setattr(batches, "SORTED_FROM_ROWS", 50)
    monkeypatch.setattr(batches, "ROWS_PER_RUN", 16)
    home.configure({"id": "ref"}, batch_size=25)
    return home


@contextmanager
def watching_inserts(dies_at=None):
    """Gives whether the index was there, for each batch."""
    found, insert = [], EventTable.insert

    def watch(events, rows, *args, **links):
        if rows.height:
            found.append(has_index(events._db.connection))
            if rows["id"].min() == dies_at:
                raise Killed
        insert(events, rows, *args, **links)

    with mock.patch.object(EventTable, "insert", watch):
        yield found


def test_it_is_written_in_order_of_id_and_indexed_afterwards(home):
    with watching_inserts() as indexed:
        assert home.ingest(table()).sheets[0].rows.created == len(IDS)
    assert (indexed, is_indexed(home)) == ([False] * 5, True)
    written = home.sql("SELECT id, title FROM events ORDER BY revision")
    assert written == [(each, f"Fair {each}") for each in sorted(IDS)]
    assert [event["row"] for event in home.events()] == list(range(2, len(IDS) + 2))


def test_the_index_stays_while_other_events_need_it(home):
    home.ingest(table([*IDS, "more"]), "others.csv")
    with watching_inserts() as indexed:
        home.ingest(table())
    assert indexed == [True] * 5


def test_after_a_crash_any_change_builds_the_index_and_the_load_goes_on(home):
    key = home.receive(table())
    with watching_inserts(dies_at=sorted(IDS)[50]), suppress(Killed):
        home.attempt(key)
    assert (home.ids(), is_indexed(home)) == (sorted(IDS)[:50], False)
    home.ingest(table(IDS[:3]), "others.csv")
    assert is_indexed(home)
    with home.project() as project:
        attempts.record_crash_if_dead(project, project.files.by_key(key).id)
    rows = home.run(key).sheets[0].rows
    assert (rows.created, rows.unchanged, home.ids()) == (len(IDS), 0, sorted(IDS))


def test_an_open_query_neither_holds_it_up_nor_costs_the_index(home):
    with home.project() as reader:
        reader.db.connection.exec_driver_sql("BEGIN")
        reader.db.execute(sa.text("SELECT count(*) FROM events")).all()
        assert home.ingest(table()).status == "completed"
    assert (is_indexed(home), home.alerts()) == (True, [])


def test_an_index_that_cannot_be_built_is_an_alert_and_is_tried_again(home):
    assert is_indexed(home)
    failing = sa.text("CREATE INDEX nowhere ON absent (x)")
    with mock.patch.object(sa.schema, "CreateIndex", return_value=failing):
        assert home.ingest(table()).status == "completed"
    assert (is_indexed(home), home.alerts()) == (False, ["Queries by time are slow for now"])
    home.ingest(table(IDS[:3]))
    assert is_indexed(home)
