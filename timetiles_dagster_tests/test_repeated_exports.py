"""With no `id`, a second export of the same events must not double them in silence."""

import json
import shlex

import pytest

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.stages.duplicates import overlap

NAMES = ["Fair", "Market", "Concert", "Parade", "Regatta", "Lecture"]


def export(numbers=range(3), **columns):
    """A column is one value, or a function of the event's number."""
    rows = (
        {"date": f"2024-03-{n % 28 + 1:02}", "title": f"{NAMES[n % 6]} of {n}"} for n in numbers
    )
    return [
        row | {name: cell(n) if callable(cell) else cell for name, cell in columns.items()}
        for n, row in zip(numbers, rows, strict=True)
    ]


def nightly(night, numbers=range(3), **columns):
    return export(numbers, exported_at=f"2024-04-{night:02}T02:00:00Z", **columns)


def ingest(home, rows, form="csv"):
    lines = [rows[0], *(row.values() for row in rows)]
    table = "\n".join(",".join(map(str, line)) for line in lines) + "\n"
    return home.ingest(json.dumps(rows) if form == "json" else table, f"things.{form}")


def question(home):
    with home.project() as project:
        [job] = project.jobs.paused()
    assert job.reason == "repeated_export"
    return job.question


def code(n):
    return f"E{n}"


REPEATS = {
    "new column": (export(), export(price=lambda n: n * 7), "{price: update}"),
    "lost column": (export(price=lambda n: n * 7), export(), "{price: update}"),
    "filled column": (
        export(range(4), note=lambda n: "a" * (n == 0)),
        export(range(4), note=lambda n: "a" * (n < 3)),
        "{note: update}",
    ),
    "new stamp": (export(range(2)), nightly(2, range(2)), "{exported_at: ignore}"),
    "stamp by row": (
        export(seen=lambda n: 1712000000 + 7 * n),
        export(seen=lambda n: 1712086400 + 9 * n),
        "{seen: ignore}",
    ),
    "batch": (export(x="run-7"), export(x="run-8"), "{x: ignore}"),
    "counter": (
        export(range(1, 4), n=lambda n: n),
        export(range(4), n=lambda n: n + 1),
        "{n: ignore}",
    ),
    "window": (nightly(1, range(12)), nightly(2, range(10, 22)), "{exported_at: ignore}"),
    "one of two": (nightly(1, range(2)), nightly(2, range(1, 3)), "{exported_at: ignore}"),
}


@pytest.mark.parametrize(("first", "second", "left_out"), REPEATS.values(), ids=REPEATS)
def test_a_second_export_asks_before_it_writes(sqlite_home, first, second, left_out):
    home = sqlite_home
    home.configure({"schema": "flexible"})
    ingest(home, first)
    ingest(home, second)
    assert (question(home).answers, len(home.events())) == ([f"not_in_id={left_out}"], len(first))


HONEST = {
    "other dates": (
        [{"date": f"2024-03-0{day}", "title": "Market", "at": 1712000000} for day in (1, 8)],
        [{"date": f"2024-03-0{day}", "title": "Market", "at": 1712086400} for day in (2, 9)],
    ),
    "other readings": (export(mm=lambda n: 3 * n), export(mm=lambda n: 5 * n + 1)),
    "another gauge": tuple(
        [{"date": f"2024-03-0{day}", "gauge": gauge, "mm": 0} for day in (1, 2, 3)]
        for gauge in ("G1", "G2")
    ),
    "chance": (nightly(1, range(28)), nightly(2, [0, 1, *range(30, 56)])),
    "serial numbers": (export(n=lambda n: n + 1), export(n=lambda n: n + 4)),
    "as stored": (nightly(1), nightly(1, range(1, 5))),
}


@pytest.mark.parametrize(("first", "second"), HONEST.values(), ids=HONEST)
def test_new_events_that_resemble_stored_ones_land(sqlite_home, first, second):
    ingest(sqlite_home, first)
    assert ingest(sqlite_home, second).status == "completed"


def test_a_stamp_changes_no_event_and_a_real_column_does(home):
    ingest(home, nightly(1))
    paused = ingest(home, nightly(2, price=lambda n: 7 * n), "json")
    asked = question(home)
    assert '"exported_at" (now 2024-04-02T02:00:00Z), "price"' in asked.text
    assert "2024-04-01" not in asked.text
    home.approve(paused, *asked.answers)
    assert home.values("price") == [0, 7, 14]
    counts = ingest(home, nightly(3, price=lambda n: min(7 * n, 9))).sheets[0].rows
    assert (counts.unchanged, counts.updated, home.values("price")) == (2, 1, [0, 7, 9])
    home.undo(paused.key)
    assert len(home.events()) == 3


def test_a_unique_and_stable_column_is_offered_as_the_id(home):
    ingest(home, nightly(1, x=code))
    paused = ingest(home, nightly(2, range(4), x=code))
    assert question(home).answers[0] == "id=x"
    home.approve(paused, "id=x")
    assert ingest(home, nightly(3, x=code)).status == "completed"
    assert sorted(event["id"] for event in home.events()) == ["E0", "E1", "E2", "E3"]


@pytest.mark.slow
def test_a_column_that_repeats_among_the_stored_events_is_no_id(sqlite_home):
    ingest(sqlite_home, nightly(1, range(4), x=lambda n: code(n % 3)))
    ingest(sqlite_home, nightly(2, x=code))
    assert question(sqlite_home).answers == ["not_in_id={exported_at: ignore}"]


@pytest.mark.slow
def test_accepting_keeps_both_and_is_remembered(sqlite_home):
    ingest(sqlite_home, nightly(1))
    sqlite_home.approve(ingest(sqlite_home, nightly(2)))
    assert ingest(sqlite_home, nightly(3)).status == "completed"
    assert len(sqlite_home.events()) == 9


@pytest.mark.slow
def test_equal_rows_stay_apart_under_keep_all(sqlite_home):
    home = sqlite_home
    home.configure({"id": "keep-all"})
    ingest(home, nightly(1, [0, 0, 1]))
    paused = ingest(home, nightly(2, [0, 0, 1]))
    home.approve(paused, *question(home).answers)
    assert len(home.events()) == 3


@pytest.mark.slow
def test_a_crowd_of_undated_rows_in_another_order_is_recognised(home, monkeypatch):
    monkeypatch.setattr(overlap, "DRAWN", 10)
    monkeypatch.setattr(overlap, "MOST_ROWS", 10)
    home.configure({"roles": {"occurred_at": "none"}})
    ingest(home, nightly(1, range(200)))
    ingest(home, nightly(2, range(199, -1, -1)))
    assert question(home).text.startswith("10 of 10 rows compared")


@pytest.mark.slow
def test_an_answer_that_cannot_reach_the_stored_events_can_be_taken_back(sqlite_home):
    home = sqlite_home
    first = ingest(home, nightly(1))
    paused = ingest(home, nightly(2))
    with pytest.raises(UsageError, match='no column "exported"'):
        home.approve(paused, "not_in_id.exported=ignore")
    with home.project() as project:
        project.blobs.path(project.files.by_key(first.key).sha256).unlink()
    stuck = home.approve(paused, "not_in_id.exported_at=ignore")
    assert (stuck.reason, len(home.events())) == ("identity_changed", 3)
    home.undo(paused.key)
    assert ingest(home, nightly(3, range(5, 7))).status == "completed"


@pytest.mark.slow
def test_settings_that_changed_meanwhile_answer_for_a_waiting_sheet(sqlite_home):
    home = sqlite_home
    ingest(home, nightly(1))
    paused = ingest(home, nightly(2))
    home.configure({"not_in_id": {"exported_at": "ignore"}})
    assert (home.approve(paused).status, len(home.events())) == ("completed", 3)


@pytest.mark.slow
def test_the_printed_command_is_the_whole_answer(sqlite_home):
    home = sqlite_home
    ingest(home, nightly(1))
    message = ingest(home, nightly(2, range(4))).sheets[0].message
    [command] = (line for line in message.splitlines() if "--set" in line)
    home.cli(*shlex.split(command.partition(": timetiles ")[2]))
    assert "Rebuilt things: 4 events, from 4." in home.cli("rebuild", "things").stdout
