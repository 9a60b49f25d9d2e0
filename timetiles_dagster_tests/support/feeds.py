"""Random feeds, and what a dataset should hold after them, worked out row by row."""

from collections import Counter
from typing import NamedTuple

from hypothesis import strategies as st

BAD_DATE, FUTURE = "2024-02-30", "2090-01-01"


class Row(NamedTuple):
    ref: str
    date: str
    status: str
    revision: int


rows = st.builds(
    Row,
    ref=st.sampled_from(["a", "a", "b", "c", ""]),
    date=st.sampled_from(["2024-03-01", "2024-03-01", "2024-03-01", BAD_DATE]),
    status=st.sampled_from(["open", "closed"]),
    revision=st.sampled_from([1, 1, 2]),
)
tables = st.lists(rows, max_size=5)
IDENTITIES = [{"id": "ref"}, {"id": "ref", "newest_by": "revision"}, {}, {"id": "keep-all"}]
# A small table may have only rejected rows, or differ from the last in one column alone.
NEVER_ASKING = {"rejected_share": 1, "lookalike_share": 1}
dataset_settings = st.builds(
    lambda own, on_existing: {**own, "on_existing": on_existing, "review": NEVER_ASKING},
    st.sampled_from(IDENTITIES),
    st.sampled_from(["version", "update", "skip"]),
)

lively_tables = st.lists(
    st.builds(
        Row,
        ref=st.sampled_from(["a", "a", "b", "c", "d", ""]),
        date=st.sampled_from(["2024-03-01", "2024-03-01", FUTURE, FUTURE, BAD_DATE]),
        status=st.sampled_from(["open", "closed", ""]),
        revision=st.sampled_from([1, 1, 2]),
    ),
    max_size=5,
)
"""With empty cells for a merge to fill, and events to come."""


def crowded_table(chance):
    refs = [f"r{n}" for n in [*chance.sample(range(150), 80), *chance.sample(range(150), 8)]]
    statuses, revisions = ["open", "closed"], [1, 1, 2]
    return [Row(ref, "2024-03-01", *map(chance.choice, (statuses, revisions))) for ref in refs]


def as_csv(table):
    return "".join(",".join(map(str, row)) + "\n" for row in [Row._fields, *table])


def winners(table, settings):
    """Each identity's row within one file, as (row number, row)."""
    chosen, seen = {}, Counter()
    for number, row in enumerate(table, 2):
        by_ref = settings.get("id") == "ref"
        if row.date == BAD_DATE or (by_ref and not row.ref):
            continue
        seen[row] += 1
        if not by_ref:
            chosen.setdefault((row, seen[row] if "id" in settings else 1), (number, row))
        elif row.ref not in chosen or not _is_older(row, chosen[row.ref][1], settings):
            chosen[row.ref] = number, row
    return chosen


def expected(files, settings, corrections=()):
    """The events and earlier versions after these (name, table) pairs, in this order.

    `corrections` give an identity another status, or with None hide it.
    """
    current, replaced, before = {}, [], []
    for name, table in files:
        for identity in _lacking(current, table, before, settings):
            replaced.append(current.pop(identity))
        for identity, (number, row) in winners(table, settings).items():
            old = current.get(identity)
            if settings["on_existing"] == "merge" and settings.get("id") == "ref":
                row = _merged(old and old[2], table, identity, settings)
            if old:
                skipped = settings["on_existing"] == "skip" or _is_older(row, old[2], settings)
                if skipped or row == old[2]:
                    continue
                replaced.append(old)
            current[identity] = name, number, row
        before = table
    for identity, status in corrections:
        if event := current.pop(identity, None):
            current |= {identity: (*event[:2], event[2]._replace(status=status))} if status else {}
    return sorted(current.values()), sorted(replaced) * (settings["on_existing"] == "version")


def _lacking(current, table, before, settings):
    by_ref = settings.get("id") == "ref"

    def named(rows):
        return {*winners(rows, settings), *(row.ref for row in rows if by_ref)}

    def nameless(rows):
        return {row for row in rows if (not row.ref if by_ref else row.date == BAD_DATE)}

    scopes = {
        None: [],
        "all": current,
        "upcoming": [k for k, e in current.items() if e[2].date == FUTURE],
    }
    gone = set(scopes[settings.get("snapshot")]) - named(table)
    if nameless(table):
        gone &= named(before) if nameless(table) <= nameless(before) else set()
    return gone


def _merged(event, table, ref, settings):
    rows = [row for row in table if row.ref == ref and row.date != BAD_DATE]
    for row in sorted(rows, key=lambda row: row.revision * ("newest_by" in settings)):
        if not event or not _is_older(row, event, settings):
            event = row._replace(status=row.status or (event.status if event else ""))
    return event


def actual(home):
    def simple(event):
        row = Row(**event["data"])
        return event["file"], event["row"], row._replace(ref=row.ref or "", status=row.status or "")

    return tuple(sorted(map(simple, home.events(earlier=kind))) for kind in (False, True))


def _is_older(row, other, settings):
    return "newest_by" in settings and row.revision < other.revision


CELLS = {
    "integer": ["1", "2", "30"],
    "number": ["1.5", "2", "0.25"],
    "code": ["007", "8", "010"],
    "text": ["hall", "yard", "3"],
    "empty": ["", "", ""],
}
EXTRA_COLUMNS = ["guests", "room", "fee"]


def drifting_csv(chance):
    """A table whose columns and their types differ from one call to the next."""
    names = [name for name in chance.sample(EXTRA_COLUMNS, 3) if chance.random() < 0.8]
    kinds = [chance.choice(["integer", "integer", *CELLS]) for _ in names]
    lines = [["ref", "date", *names]]
    for ref in chance.sample("abcdef", 4):
        lines.append([ref, "2024-03-01", *(chance.choice(CELLS[kind]) for kind in kinds)])
    return "".join(",".join(line) + "\n" for line in lines)
