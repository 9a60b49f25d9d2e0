"""How far a dataset's dates and places can be trusted, and what was set aside."""

from collections import Counter
from typing import Any

from timetiles_dagster.outputs.html_report.census import Census
from timetiles_dagster.outputs.html_report.grid import PRECISIONS
from timetiles_dagster.stages.description import MOST_UNRESOLVED
from timetiles_dagster.store.snapshot import ROW_KINDS, Snapshot

CLOCK_PRECISIONS = ("second", "minute")
MOST_REJECTED = 100


def quality(snapshot: Snapshot, census: Census) -> dict[str, Any]:
    dates = sorted(census.dated.items(), key=lambda item: PRECISIONS.index(item[0][0]))
    zones: Counter[bool] = Counter()
    for (precision, is_utc), count in dates:
        zones[is_utc] += count * (precision in CLOCK_PRECISIONS)
    letters = snapshot.open_letters()
    return {
        "dated": census.dated.total(),
        "dates": [
            (precision, is_utc if precision in CLOCK_PRECISIONS else None, count)
            for (precision, is_utc), count in dates
        ],
        "in_utc": zones[True],
        "without_zone": zones[False],
        "located": census.located.total(),
        "places": sorted(census.located.items(), key=lambda item: (-item[1], item[0])),
        "letters": letters,
        "rejected": sum(group.letters for group in letters if group.kind in ROW_KINDS),
        "rejected_rows": snapshot.rejected_rows(MOST_REJECTED),
        "unresolved": _unresolved(snapshot),
    }


def _unresolved(snapshot: Snapshot) -> list[tuple[str, int, list[str]]]:
    rows: Counter[str] = Counter()
    namesakes = {}
    for miss in snapshot.unresolved_places():
        rows[miss["place"]] += miss["rows"]
        namesakes[miss["place"]] = miss["candidates"]
    ranked = sorted(rows, key=lambda place: (-rows[place], place))
    return [(place, rows[place], namesakes[place]) for place in ranked[:MOST_UNRESOLVED]]
