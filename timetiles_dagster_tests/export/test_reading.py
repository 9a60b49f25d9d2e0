"""What is stored comes back exactly and in order of arrival, however the table holds it."""

import io
import json
import random
import sqlite3
import sys
import threading
from contextlib import contextmanager
from datetime import datetime

import polars as pl
import psycopg2
import pytest
import sqlalchemy as sa
from hypothesis import example, given
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from timetiles_dagster.domain.events.data_columns import data_columns
from timetiles_dagster.domain.events.event import EVENT
from timetiles_dagster.domain.events.flat_columns import CellFacts
from timetiles_dagster.domain.events.history import ROW_KEYS
from timetiles_dagster.domain.files.json_cells import split_data
from timetiles_dagster.store import sorted_runs
from timetiles_dagster.store.connection.outages import is_outage
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.sorted_runs import SortedRuns
from timetiles_dagster.store.tables import events as table
from timetiles_dagster_tests.export.taking import as_csv

TEXTS = [
    *(None, "", " ", "null", "NULL", "t", "\\N", "\\.", "\\", '"', '""', "'", ",", "%s", "[1]"),
    *("\n", "\r", "\r\n", "a\r", "a\n\nb", "\ufeffa", "é😀\u2028", "\x1e\x1e", "\x1e\x1f\n"),
    *map(chr, range(1, 32)),
]
DOUBLES = [
    *(None, 0.0, 0.1, 0.125, 0.12499999999999999, -179.99999999999997, 255.0, 255.00000000000003),
    *(5e-324, 2.2250738585072014e-308, sys.float_info.max, -sys.float_info.max, 1e22, 1e23),
    *(2.0**53 + 2, 2.0**63, -(2.0**63), 1.7e15, 1 / 3, 0.1 + 0.2, float("inf"), float("-inf")),
]
TIMES = [None, datetime.min, datetime.max, datetime(987, 6, 5), datetime(2024, 3, 1, 0, 0, 0, 1000)]


@contextmanager
def holding(home, rows):
    """A dataset with just these events, written in order of id."""
    home.ingest("date,n\n2024-03-01,1\n")
    with home.project() as project:
        stored = project.db.execute(sa.select(table)).one()
        events = Events(project.db, stored.dataset_id)
        links = {name: getattr(stored, name) for name in ("job_id", "file_id", "schema_id")}
        with project.db.transaction():
            events.delete(pl.Series([stored.id]))
            events.insert(rows, 0, **links)
        yield project, events


def some_events(height, **columns):
    """Each column repeats its values. The ids are in another order than the rows."""
    ids = random.Random(0).sample(range(10 * height), height)
    columns = {"row": range(height), "id": list(map(str, ids)), "content_hash": [0]} | columns
    columns.setdefault("data", ["{}"])
    cycled = {name: columns.get(name, [None]) for name in EVENT}
    return pl.DataFrame(
        {n: [c[at % len(c)] for at in range(height)] for n, c in cycled.items()}, EVENT
    )


@pytest.mark.parametrize("batch_rows", [1, 7, 1000])
def test_awkward_values_come_back_as_they_were_stored(home, batch_rows):
    draw = random.Random(0)
    rows = some_events(
        120,
        id=[f"{TEXTS[n % len(TEXTS)]}{n}" for n in range(120)],
        content_hash=[-(2**63), 2**63 - 1, 0],
        title=TEXTS,
        ended_zone=TEXTS,
        rank=DOUBLES,
        latitude=[draw.uniform(-90, 90) for _ in range(120)],
        longitude=[draw.uniform(-1, 1) * 10 ** draw.randint(-9, 2) for _ in range(120)],
        occurred_at=TIMES,
        ended_local=TIMES[3:4],
        occurred_utc=[True, False, None],
        ended_utc=[False],
        data=[json.dumps({"text": text}, ensure_ascii=False, indent=1) for text in TEXTS],
        typed_dates=[None, None, "{}"],
    )
    with holding(home, rows) as (_, events):
        read = pl.concat(events.read(batch_rows=batch_rows))
        assert_frame_equal(read.select(*EVENT), rows, check_exact=True)
        keys = [name for name in ROW_KEYS if name in EVENT]
        assert_frame_equal(events.row_keys().sort("row")[keys], rows[keys], check_exact=True)
        assert pl.concat(events.linked_after(0)).sort("row").select(*EVENT).equals(rows)


@pytest.mark.parametrize("title", ["", "\n", None])
def test_one_odd_value_among_many_alike_is_kept(home, title):
    rows = some_events(30, title=[*["same"] * 17, title], latitude=[*[None] * 29, 0.1])
    with holding(home, rows) as (_, events):
        assert pl.concat(events.read(batch_rows=4)).select(*EVENT).equals(rows)


def test_reading_sees_nothing_of_what_is_committed_meanwhile(home):
    rows = some_events(50, title=["old"])
    with holding(home, rows) as (project, events):
        batches = events.scan(batch_rows=2)
        first = next(batches)
        with project.db.transaction():
            project.db.execute(table.update().values(title="new"))
        assert pl.concat([first, *batches])["title"].to_list() == ["old"] * 50


def test_a_reader_that_stops_early_leaves_nothing_running(home):
    with holding(home, some_events(2000, title=["x" * 5000])) as (_, events):
        before = set(threading.enumerate())
        batches = events.scan(batch_rows=2)
        next(batches)
        started = set(threading.enumerate()) - before
        batches.close()
        for thread in started:
            thread.join(30)
        assert started
        assert not any(thread.is_alive() for thread in started)


def test_a_lost_connection_is_an_outage_and_no_short_result(postgresql_home):
    postgresql_home.configure()
    with holding(postgresql_home, some_events(5000, title=["x" * 10_000])) as (project, events):
        batches = events.scan(batch_rows=2)
        next(batches)
        own = "datname = current_database() AND query LIKE 'COPY (SELECT%'"
        end = f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {own}"
        assert project.db.execute(sa.text(end)).scalar_one()
        with pytest.raises(psycopg2.Error) as caught:
            list(batches)
        assert is_outage(caught.value)


def test_events_too_large_for_one_sqlite_text_are_fetched_in_parts(sqlite_home):
    def shorten(connection, _):
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 20_000)

    rows = some_events(40, data=[json.dumps({"text": sign * 3000}) for sign in "ab"])
    with holding(sqlite_home, rows) as (project, events):
        sa.event.listen(project.db.connection.engine, "connect", shorten)
        batches = list(events.scan())
        assert len(batches) > 1
        assert pl.concat(batches).sort("row").select(*EVENT).equals(rows)


def test_columns_that_no_schema_declares_stand_in_order_of_arrival(home, monkeypatch):
    monkeypatch.setattr("timetiles_dagster.outputs.export.selection.ROWS_PER_BATCH", 2)
    names = ["z", "^a.*$", "*", "arrival", "m"]
    with holding(home, some_events(5, data=[json.dumps({name: 1}) for name in names])):
        columns = as_csv(home)
    assert list(columns)[-5:] == names
    assert [columns[name].index("1") for name in names] == [0, 1, 2, 3, 4]


@given(st.lists(st.lists(st.integers(0, 50), max_size=30), max_size=12), st.integers(1, 40))
def test_any_number_of_runs_is_merged_in_order(keys, batch_rows):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sorted_runs, "RUNS_PER_MERGE", 3)
        runs = SortedRuns(io.BytesIO(), "key", batch_rows)
        for each in keys:
            rows = pl.DataFrame({"key": each}, {"key": pl.Int128})
            runs.add(runs.pack(rows.with_columns(text=pl.col("key").cast(pl.String))))
        batches = list(runs.batches())
    assert all(0 < batch.height <= batch_rows for batch in batches)
    assert [int(t) for batch in batches for t in batch["text"]] == sorted(sum(keys, []))  # noqa: RUF017


_text = st.text(',":\\{}[] aé\n', max_size=4)
_names = st.sampled_from(["a", "b", "é,", '":', "", "*"])
_values = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9) | _text,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_names, inner, max_size=2),
    max_leaves=3,
)


@given(
    st.lists(_names, unique=True, max_size=3).flatmap(
        lambda names: st.lists(
            st.fixed_dictionaries(dict.fromkeys(names, _values)) | st.dictionaries(_names, _values),
            min_size=1,
            max_size=5,
        )
    ),
    st.sampled_from([(",", ":"), (", ", ": "), (", ", ":")]),
)
@example([{"a": {"z": 1, "b": 2}}, {"a": ["x", 'b":2']}, {"a": 1, "b": 2}], (",", ":"))
@example([{"a": "x,"}, {"a": 1, "": 2}], (",", ":"))
@example([{"a": 1, "b": 2}, {"a": 1}], (", ", ":"))
def test_cutting_data_gives_the_cells_that_parsing_gives(records, separators):
    documents = pl.Series(json.dumps(r, ensure_ascii=False, separators=separators) for r in records)
    cut, parsed = data_columns(documents), split_data(documents)
    assert {n: list(c) for n, c in cut.items()} == {n: list(c) for n, c in parsed.items()}


@given(st.lists(st.from_regex(r"-?(0|[1-9][0-9]{0,8})(\.[0-9]{1,7})?", fullmatch=True), min_size=1))
@example(["-0", "-0.00", "100", "10.0"])
def test_short_numbers_have_the_facts_that_they_have_beside_text(numbers):
    text = CellFacts.of(pl.Series(['"a"']))
    assert CellFacts.of(pl.Series(numbers)) + text == CellFacts.of(pl.Series([*numbers, '"a"']))
