"""Properties of matching, on seeded random events that are dense enough to be rivals."""

import random
from datetime import datetime, timedelta

import polars as pl
import pytest

from timetiles_dagster.domain.combining import matching
from timetiles_dagster.domain.combining.matching import KEY, RULINGS, Index, rematch
from timetiles_dagster.domain.combining.tolerance import Tolerance
from timetiles_dagster.domain.combining.traits import traits_of
from timetiles_dagster.domain.combining.verdicts import Judge
from timetiles_dagster.domain.place import NO_ATLAS
from timetiles_dagster.store.events import LINKED
from timetiles_dagster_tests.combining.conftest import Calendar
from timetiles_dagster_tests.support.consumer import Consumer

TOLERANCES = [Tolerance(timedelta(hours=1), 0.5, True), Tolerance(timedelta(hours=3), 15, False)]
WORDS = ["moderat", "apparat", "hamlet", "live", "night", "jazz", "tour", "5", "9"]
MIDDLES = [(52.5, 13.4), (-17.0, 180.0), (89.8, 0.0)]


def random_events(rng, count, tolerance, words=WORDS):
    events = []
    for key in rng.sample([(member, str(n)) for member in range(3) for n in range(60)], count):
        precision = rng.choice(["minute"] * 6 + ["day"] * 3 + ["month", "year"])
        start = datetime(2030, 12, 29) + timedelta(minutes=50 * rng.randrange(150))
        kept = {"minute": 5, "day": 3, "month": 2, "year": 1}[precision]
        start = datetime(*(*start.timetuple()[:kept], 1, 1)[: max(kept, 3)])
        is_utc = precision == "minute" and rng.random() < 0.5
        has_zone, (north, east) = is_utc and rng.random() < 0.7, rng.choice(MIDDLES)
        extent, scatter = rng.choice(["point", "point", "city", "country", None]), rng.random() ** 4
        event = {
            "member": key[0],
            "id": key[1],
            "file_id": 1,
            "title": " ".join(rng.choices(words, k=rng.randint(1, 3))),
            "occurred_at": start,
            "occurred_precision": precision,
            "occurred_utc": is_utc,
            "occurred_local": start + timedelta(hours=12) if has_zone else None,
            "occurred_zone": "+12:00" if has_zone else None,
            "ended_at": rng.choice([None, None, start + timedelta(hours=rng.randrange(150))]),
            "location_precision": extent,
            "latitude": extent and north + rng.uniform(-0.2, 0.2) * scatter,
            "longitude": extent and (east + rng.uniform(-0.4, 0.4) * scatter + 180) % 360 - 180,
        }
        events.append(event)
    frame = pl.DataFrame(events, {**LINKED, "member": pl.Int16, "place": pl.String})
    frame = frame.with_columns(names_town=False)
    return traits_of(frame, by_title=tolerance.by_title).with_columns(frame["member"])


def links_of(index):
    names = {node: tuple(key) for node, *key in index.nodes.select("node", *KEY).iter_rows()}
    links = index.links.iter_rows()
    return sorted((sorted([names[a], names[b]]), score, doubt) for a, b, score, doubt in links)


def after(index, written, deleted, tolerance):
    """With each node's group as its event, named by its least member."""
    index, groups = rematch(index, written, deleted, RULINGS.to_frame(), tolerance, NO_ATLAS)
    name = pl.format("{} {}", *KEY).min().over("group")
    events = index.nodes.join(groups, "node").select("node", event=name)
    return Index(index.nodes.update(events, "node"), index.links, index.common)


@pytest.mark.parametrize("tolerance", TOLERANCES)
def test_changes_matched_one_by_one_give_what_all_at_once_gives(tolerance, monkeypatch):
    monkeypatch.setattr(matching, "MOST_ALIKE", 2)
    rng, index = random.Random(1), Index()
    for count in (60, 5, 40, 1, 20):
        written = random_events(rng, count, tolerance)
        deleted = index.nodes.select(KEY).join(written, KEY, how="anti").sort(KEY).gather_every(9)
        index = after(index, written, deleted, tolerance)
    shuffled = index.nodes.select(written.columns).sample(fraction=1, shuffle=True, seed=1)
    at_once = after(Index(), shuffled, shuffled.clear(), tolerance)
    assert links_of(index) == links_of(at_once)
    assert sorted(index.nodes[*KEY, "event"].rows()) == sorted(at_once.nodes[*KEY, "event"].rows())
    assert index.nodes["event"].is_duplicated().sum() > 10


@pytest.mark.parametrize("tolerance", TOLERANCES)
def test_blocks_lose_no_link_that_all_pairs_would_give(tolerance):
    events = random_events(random.Random(2), 180, tolerance, words=["moderat"])
    index = after(Index(), events, events.clear(), tolerance)
    nodes = index.nodes.filter(matching.can_be_matched(tolerance))
    pairs = nodes.join(nodes, how="cross", suffix="_other").rename({"node_other": "other"})
    judge = Judge(tolerance, dict(index.common.rows()), NO_ATLAS)
    links = judge.links(pairs.filter(pl.col("member") < pl.col("member_other")))
    assert links.height > 100
    assert links_of(index) == links_of(Index(index.nodes, links))


def test_any_history_ends_as_its_last_state_combined_afresh_would(new_home):
    rng, calendar = random.Random(3), Calendar(new_home())
    calendar.configure(each={"snapshot": "all", "review": {"removed_share": 1}})
    home, keys = calendar.home, []
    consumer = Consumer(home, "calendar")

    def row(number):
        title = rng.choice(["Moderat", "Moderat (live)", "Apparat"])
        start = f"2031-05-0{number % 3 + 1}{rng.choice(['', ' 20:00', ' 20:00', ' 18:00'])}"
        return f'{number},{title},{start},,Tempodrom,"Berlin, Germany"'

    for step in [
        "abc",
        "a",
        "correct",
        "b",
        "join",
        "undo",
        "lose",
        "c",
        "part",
        "a",
        "correct",
        "undo",
    ]:
        members = [f"{name}:{each}" for name in "abc" for each in home.ids(dataset=name)]
        if step == "undo":
            home.undo(keys.pop(rng.randrange(len(keys))))
        elif step == "correct":
            name, event_id = rng.choice(members).split(":")
            home.correct(event_id, {"title": "Moderat"}, name)
        elif step in ("join", "part"):
            calendar.rule(*rng.sample(members, 2), joins=step == "join")
        elif step == "lose":
            for path in home.root.glob("row_keys/combined-*"):
                path.write_bytes(b"damaged")
        else:
            keys += [calendar.add(each, *map(row, rng.sample(range(6), 4))).key for each in step]
        listed = sorted(" ".join(calendar.groups()).split())
        assert listed == sorted(name + each for name in "abc" for each in home.ids(dataset=name))
        consumer.follow()
        assert consumer.is_up_to_date()
    revision, doubts = calendar.revision(), calendar.doubts()
    home.rebuild("calendar")
    assert (calendar.revision(), calendar.doubts()) == (revision, doubts)
