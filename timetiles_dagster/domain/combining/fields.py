"""One event out of its members' events. Each field comes from the most trusted that has it."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

import msgspec

from timetiles_dagster.domain.combining.tolerance import (
    ACROSS_A_CITY_KM,
    ACROSS_A_COUNTRY_KM,
    WIDEST_OFFSET,
)
from timetiles_dagster.domain.distance import kilometres
from timetiles_dagster.domain.events.event import PLACE_FIELDS
from timetiles_dagster.domain.events.overlay import END, NULL, START, Draft
from timetiles_dagster.domain.place import Location

Event = Mapping[str, Any]

_PLACES = [None, "country", "region", "city", "address", "point"]
_REACH_KM = {"country": ACROSS_A_COUNTRY_KM, "region": 1_000, "city": ACROSS_A_CITY_KM}
_SHARED_PARTS = {None: 0, "year": 1, "month": 2, "day": 3, "minute": 5, "second": 5}
"""How many of year, month, day, hour and minute a time has in common with all that it covers."""
_EMPTY = (NULL, msgspec.Raw(b'""'))


def merged(events: Sequence[Event], spellings: Sequence[Mapping[str, str]]) -> dict[str, Any]:
    """One event of several, the most trusted first. `spellings` rename each one's columns."""
    whole = Draft(dict(events[0]), {}, {})
    for event, names in zip(events, spellings, strict=True):
        own = Draft.of(event)
        for name, cell in own.cells.items():
            if whole.cells.get(key := names.get(name, name), NULL) in _EMPTY:
                whole.cells[key] = cell
                whole.dates |= {key: own.dates[name]} if name in own.dates else {}
    start = _best(events, lambda held, other: _is_more_exact(held, other, START))
    # Another member may know of an end that lies before the start which has won.
    ends = [each for each in events if each is start or not _ends_before(each, start)]
    end = _best(ends, lambda held, other: _is_more_exact(held, other, END))
    place = _best(events, _is_better_placed)
    whole.fields["title"] = next(filter(None, (each["title"] for each in events)), None)
    for event, fields in ((start, START), (end, END), (place, PLACE_FIELDS)):
        whole.fields |= {name: event[name] for name in fields}
    return whole.as_event()


def _best(events: Sequence[Event], is_better: Callable[[Event, Event], bool]) -> Event:
    held = events[0]
    for other in events[1:]:
        held = other if is_better(held, other) else held
    return held


def _is_more_exact(held: Event, other: Event, fields: Sequence[str]) -> bool:
    """Whether the other's time is more exact than the held one, and lies within it."""
    at, _, utc, local, zone = fields
    if other[at] is None or held[at] is None:
        return other[at] is not None
    (parts, *ours), (their_parts, *theirs) = _exactness(held, fields), _exactness(other, fields)
    if (their_parts, theirs) <= (parts, ours):
        return False
    if held[utc] and other[utc]:
        return _is_within(other[at], held[at], parts)
    clock, period = other[local] or other[at], held[local] or held[at]
    # With no local time, either day around a time in UTC may be its own.
    may_shift = other[utc] and not other[zone] and parts < _SHARED_PARTS["minute"]
    shifts = [timedelta(), *([WIDEST_OFFSET, -WIDEST_OFFSET] if may_shift else [])]
    return any(_is_within(clock + shift, period, parts) for shift in shifts)


def _exactness(event: Event, fields: Sequence[str]) -> tuple[int, bool, bool, bool]:
    at, precision, utc, local, zone = (event[name] for name in fields)
    clock, parts = local or at, _SHARED_PARTS[precision]
    # Midnight stands for no time at all.
    if parts > _SHARED_PARTS["day"] and clock == datetime.combine(clock, datetime.min.time()):
        return _SHARED_PARTS["day"], False, False, False
    return parts, bool(utc), bool(zone), bool(at.second or at.microsecond)


def _is_within(time: datetime, period: datetime, parts: int) -> bool:
    return time.timetuple()[:parts] == period.timetuple()[:parts]


def _ends_before(event: Event, start: Event) -> bool:
    if not (event["ended_at"] and start["occurred_at"]):
        return False
    end, began = event["ended_at"], start["occurred_at"]
    if not (event["ended_utc"] and start["occurred_utc"]):
        end, began = event["ended_local"] or end, start["occurred_local"] or began
    parts = _SHARED_PARTS[event["ended_precision"]]
    return bool(end.timetuple()[:parts] < began.timetuple()[:parts])


def _is_better_placed(held: Event, other: Event) -> bool:
    """Whether the other's place is finer and near the held one. A point never beats an address."""
    ours, theirs = (_PLACES.index(each["location_precision"]) for each in (held, other))
    if min(theirs, _PLACES.index("address")) <= ours:
        return False
    if not ours:
        return True
    points = (Location(each["latitude"], each["longitude"], "point", "") for each in (held, other))
    return kilometres(*points) <= _REACH_KM[held["location_precision"]]
