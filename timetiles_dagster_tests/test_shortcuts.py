"""Passing over unchanged rows gives what the long way gives, whatever happened before."""

import os
import random
from collections import Counter
from contextlib import ExitStack
from unittest import mock

import pytest

from timetiles_dagster.domain.errors import TimeTilesError
from timetiles_dagster.domain.status import WITHDRAWN, Status
from timetiles_dagster.stages import sheet
from timetiles_dagster.stages.events.unchanged import KnownRows
from timetiles_dagster.store.events import EventTable
from timetiles_dagster_tests.support import feeds

RULES = [
    *({"on_existing": rule} for rule in ("update", "update", "version", "skip", "merge")),
    {"on_existing": "update", "snapshot": "all"},
    {"on_existing": "version", "snapshot": "upcoming"},
]
READINGS = [{}, {}, {"columns": {"revision": {"type": "text"}}}, {"timezone": "Asia/Tokyo"}]
ASKING_SOON = {"rejected_rows": 1, "rejected_share": 0, "removed_rows": 1, "removed_share": 0}
ACTIONS = ["night", "night", "night", "night", "settings", "undo", "undo", "correct", "rebuild"]


def next_night(table, chance):
    def changed(row):
        return row._replace(
            date=chance.choice(["2024-03-01", "2024-03-02", feeds.FUTURE, feeds.BAD_DATE, ""]),
            status=chance.choice(["open", "closed", ""]),
            revision=chance.choice([1, 2, 3]),
        )

    rows = [changed(row) if chance.random() < 0.15 else row for row in table]
    rows = [row for row in rows if chance.random() < 0.95]
    rows.insert(
        chance.randrange(len(rows) + 1), changed(table[0]._replace(ref=chance.choice("rst")))
    )
    return rows


def live(home, seed):
    """All that a user sees after each of some random steps."""
    chance, seen, keys = random.Random(seed), [], []
    identity = feeds.IDENTITIES[seed % len(feeds.IDENTITIES)]
    table = [feeds.Row(ref, "2024-03-01", "open", 2) for ref in "abcdefghijkl"]
    for action in ["settings", "night", "night", *chance.choices(ACTIONS, k=8), "undo"]:
        try:
            if action == "settings":
                rules = [
                    r for r in RULES if identity.get("id") == "ref" or "merge" not in r.values()
                ]
                reading = {} if "newest_by" in identity else chance.choice(READINGS)
                own = identity | chance.choice(rules) | reading | {"review": ASKING_SOON}
                home.configure(own, batch_size=chance.choice([5, 100]))
            elif action == "night":
                table = next_night(table, chance)
                report = home.ingest(feeds.as_csv(table), f"things ({len(keys)}).csv")
                keys.append(report.key)
                seen.append(report.message)
                if report.status is Status.NEEDS_REVIEW:
                    home.approve(report)
            elif action == "undo":
                standing = [key for key in keys if home.report(key).status not in WITHDRAWN]
                seen += [home.undo(chance.choice(standing[-3:]))] if standing else []
            elif action == "rebuild":
                seen.append(home.rebuild())
            elif ids := home.ids():
                values = chance.choice([{"status": "mended"}, {}])
                home.correct(chance.choice(ids), values, hide=not values)
        except TimeTilesError as refusal:
            seen.append(str(refusal))
        sheets = [each for key in keys for each in home.report(key).sheets]
        seen.append([(each.status, each.reason, each.rows, each.notes) for each in sheets])
        seen += [home.events(), home.events(earlier=True)]
        seen.append([(each.file_key, each.row_number, each.status) for each in home.letters()])
        seen.append(sorted(home.sql("SELECT id FROM deleted_events")))
    return seen


@pytest.mark.parametrize("seed", range(int(os.environ.get("HISTORIES", "6"))))
def test_shortcuts_give_the_same_events_counts_and_questions_as_the_long_way(new_home, seed):
    """Set HISTORIES for a longer search."""
    spared, unknown = Counter(), KnownRows.unknown

    def counting(known, keys):
        found = unknown(known, keys)
        spared["rows"] += keys.height - found.height
        return found

    with mock.patch.object(KnownRows, "unknown", counting):
        quick = live(new_home(), seed)
    with ExitStack() as long_way:
        long_way.enter_context(mock.patch.object(KnownRows, "unknown", lambda _known, keys: keys))
        long_way.enter_context(mock.patch.object(sheet, "pick_rows", return_value=None))
        assert quick == live(new_home(), seed)
    assert spared["rows"] > 0


def nights(home):
    table = [feeds.Row(f"r{number}", "2024-03-01", "open", 1) for number in range(50)]
    home.configure({"id": "ref"})
    home.ingest(feeds.as_csv(table))
    table[7] = table[7]._replace(status="closed")
    return table


def test_a_repeated_file_has_only_its_changed_rows_looked_up(home):
    table = nights(home)
    with mock.patch.object(
        EventTable, "look_up", autospec=True, side_effect=EventTable.look_up
    ) as spy:
        rows = home.ingest(feeds.as_csv(table)).sheets[0].rows
    assert (rows.updated, rows.unchanged) == (1, 49)
    assert {each for call in spy.call_args_list for each in call.args[1]} == {"r7"}


def test_an_undo_converts_only_the_rows_that_come_back(home):
    table, before = nights(home), home.events()
    key = home.ingest(feeds.as_csv(table)).key
    with mock.patch.object(sheet, "prepare_rows", side_effect=AssertionError):
        home.undo(key)
    assert home.events() == before
