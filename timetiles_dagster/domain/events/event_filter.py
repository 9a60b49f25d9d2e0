"""Which events to take out: those that start in a time range and lie in a box."""

import re
from calendar import monthrange
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple, Self

from timetiles_dagster.domain.errors import UsageError

Time = str | int | date | datetime
"""ISO 8601 text, a year, a day or an instant."""

WIDEST_CROSSING = 270
"""Degrees. A wider box across the 180th meridian is far likelier a narrow one, swapped."""

_TIME = re.compile(
    r"""(?P<year>\d{4})(?:-(?P<month>\d\d?)(?:-(?P<day>\d\d?)
        (?:[T\ ](?P<hour>\d\d?)(?::(?P<minute>\d\d)
        (?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?)?
        \ ?(?P<zone>Z|UTC|[+-]\d\d(?::?[0-5]\d)?)?)?)?)?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_FIRST = {"year": 1, "month": 1, "day": 1, "hour": 0, "minute": 0, "second": 0}
_LAST = {"year": 9999, "month": 12, "day": 31, "hour": 23, "minute": 59, "second": 59}


class Bound(NamedTuple):
    """An end of a time range, which belongs to the range."""

    utc: datetime
    """For events whose zone is known."""
    clock: datetime
    """As it was written, for events with no zone: they cannot be moved to UTC."""


class Box(NamedTuple):
    """If `west` is greater than `east`, it lies across the 180th meridian."""

    west: float
    south: float
    east: float
    north: float


class EventFilter(NamedTuple):
    since: Bound | None = None
    until: Bound | None = None
    box: Box | None = None
    is_local: bool = False
    """Whether each event's local time counts, and not its time in UTC."""
    is_dated: bool | None = None
    is_mapped: bool | None = None
    """Whether it has a location that any map may show."""

    @classmethod
    def parse(
        cls,
        since: Time | None,
        until: Time | None,
        box: str | Sequence[float] | None,
        *,
        local: bool = False,
        dated: bool | None = None,
        mapped: bool | None = None,
    ) -> Self:
        first = None if since is None else _bound(since, last=False)
        last = None if until is None else _bound(until, last=True)
        if first and last and first.utc > last.utc and first.clock > last.clock:
            raise UsageError(f"The time range starts ({since}) after it ends ({until}). Swap them.")
        if dated is False and (first or last):
            raise UsageError("An event with no date is in no time range. Leave one of the two out.")
        return cls(first, last, None if box is None else _box(box), local, dated, mapped)


ALL_EVENTS = EventFilter()


def _bound(time: Time, *, last: bool) -> Bound:
    """The first or the last microsecond of the year, day or minute that `time` names."""
    text = time.isoformat(timespec="microseconds") if isinstance(time, datetime) else str(time)
    found = _TIME.fullmatch(text.strip())
    if not found:
        raise UsageError(
            f'"{text}" cannot be read as a time. Write the year first, as in 2024, 2024-03, '
            "2024-03-31, 2024-03-31T14:30 or 2024-03-31T14:30+02:00."
        )
    unnamed = _LAST if last else _FIRST
    year, month, day, hour, minute, second = (int(found[part] or unnamed[part]) for part in unnamed)
    microsecond = int((found["fraction"] or "").ljust(6, "9" if last else "0")[:6])
    try:
        if not found["day"] and 1 <= month <= 12:
            day = min(day, monthrange(year, month)[1])
        clock = datetime(year, month, day, hour, minute, second, microsecond)
        return Bound(clock - _offset(found["zone"] or "Z"), clock)
    except (ValueError, OverflowError) as error:
        raise UsageError(f'There is no such time as "{text}": {error}.') from None


def _offset(zone: str) -> timedelta:
    if zone[0] not in "+-":
        return timedelta()
    hours, minutes = int(zone[1:3]), int(zone[3:].lstrip(":") or 0)
    if hours > 23:
        raise ValueError("an offset must be under 24 hours")
    return timedelta(hours=hours, minutes=minutes) * (-1 if zone[0] == "-" else 1)


def _box(edges: str | Sequence[float]) -> Box:
    def wrong(fault: str) -> UsageError:
        return UsageError(
            f'The box "{edges}" {fault}. '
            "Write WEST,SOUTH,EAST,NORTH in degrees, longitude first, as in 13.1,52.3,13.8,52.7."
        )

    try:
        box = Box(*map(float, edges.strip("[]() ").split(",") if isinstance(edges, str) else edges))
    except (TypeError, ValueError):
        raise wrong("is not four numbers") from None
    if not (abs(box.west) <= 180 and abs(box.east) <= 180):
        raise wrong("has a longitude outside -180 to 180")
    if not (abs(box.south) <= 90 and abs(box.north) <= 90):
        raise wrong("has a latitude outside -90 to 90")
    if box.south > box.north:
        raise wrong("has south and north swapped")
    if box.west > box.east and (width := 360 - box.west + box.east) > WIDEST_CROSSING:
        raise wrong(f"seems to have west and east swapped: it would span {width:g}° of the globe")
    return box
