"""When one VEVENT takes place, as it is written."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from icalendar import vDuration

from timetiles_dagster.readers.calendars.components import Component, Property
from timetiles_dagster.readers.calendars.zones import Zones

DAY = timedelta(days=1)
_MOMENT = re.compile(r"(\d{4}-?\d\d-?\d\d)(T\d\d:?\d\d(?::?\d\d)?(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?")
_OF_TIMES = re.compile(r"(?i)(?:DTSTART|RRULE|RDATE|EXDATE|RECURRENCE-ID|STATUS)[;:]")
_ALL_DAY_FLAGS = ("X-MICROSOFT-CDO-ALLDAYEVENT", "X-MICROSOFT-MSNCALENDAR-ALLDAYEVENT")


@dataclass(eq=False)
class Entry:
    """A VEVENT's times. Each is a date if it stands for a whole day, and else a datetime."""

    source: Component
    start: date
    end: date | None
    """The first moment after it."""
    replaces: date | None
    """The occurrence of a series that it stands for."""
    added: list[tuple[date, date | None]]
    excluded: list[date]
    is_cancelled: bool

    @property
    def recurs(self) -> bool:
        return bool(self.added or self.source.all("RRULE"))

    @property
    def revision(self) -> tuple[int, str]:
        sequence = self.source.text("SEQUENCE")[:18]
        return int(sequence) if sequence.isdecimal() else 0, self.source.text("LAST-MODIFIED")

    @property
    def changes_later_ones(self) -> bool:
        replaced = self.source.first("RECURRENCE-ID")
        return bool(replaced and str(replaced.parameters.get("RANGE")).upper() == "THISANDFUTURE")


def read_entry(source: Component, zones: Zones, *, is_withdrawn: bool) -> Entry:
    """The entry in a VEVENT. Raises ValueError, with what is wrong."""
    if not source.is_closed:
        raise ValueError("it is cut short, with no END:VEVENT")
    if line := next(filter(_OF_TIMES.match, source.unreadable), None):
        raise ValueError(f'the line "{line[:80]}" cannot be read')
    replaced = source.first("RECURRENCE-ID")
    if not (written := source.first("DTSTART") or replaced):
        raise ValueError("it has no DTSTART")
    start = _moment(written.value, _zone(written, zones, zones.default))
    zone = start.tzinfo if isinstance(start, datetime) else None
    # A time that names no zone is in that of the start.
    usual = zones.default if zone is UTC else zone
    end = _end(source, start, zones, usual)
    if any(source.text(flag).upper() == "TRUE" for flag in _ALL_DAY_FLAGS):
        start, end = nearest_day(start), end and nearest_day(end)
    elif isinstance(start, datetime) and zone is UTC and zones.default:
        # A series keeps its local hour across a change of the clocks, but its rule names UTC days.
        local = start.astimezone(zones.default)
        start = local if local.date() == start.date() else start
    return Entry(
        source,
        start,
        end,
        replaced and _moment(replaced.value, _zone(replaced, zones, usual)),
        [_period(*each) for each in _listed(source, "RDATE", zones, usual)],
        [_moment(*each) for each in _listed(source, "EXDATE", zones, usual)],
        is_withdrawn or _says_cancelled(source),
    )


def is_bare_cancellation(source: Component, *, is_withdrawn: bool) -> bool:
    """Whether it calls an entry off by its UID alone, with no time."""
    has_time = source.first("DTSTART") or source.first("RECURRENCE-ID") or source.unreadable
    return bool(source.text("UID")) and not has_time and (is_withdrawn or _says_cancelled(source))


def _says_cancelled(source: Component) -> bool:
    return source.text("STATUS").upper() in ("CANCELLED", "CANCELED")


def nearest_day(moment: date) -> date:
    """The day that a midnight stands for. Written in UTC, it may fall on the day before."""
    if not isinstance(moment, datetime):
        return moment
    return (moment + DAY / 2 if moment.tzinfo is UTC else moment).date()


def on_clock_of(start: date, moment: date) -> datetime:
    """What the clock by which an entry starts shows at that moment."""
    if not isinstance(start, datetime):
        return datetime.combine(nearest_day(moment), time())
    if not isinstance(moment, datetime):
        return datetime.combine(moment, start.time())
    local = moment.astimezone(start.tzinfo) if start.tzinfo and moment.tzinfo else moment
    return local.replace(tzinfo=None)


def _end(source: Component, start: date, zones: Zones, usual: tzinfo | None) -> date | None:
    """The entry's end, if it can be read. A broken one costs no event, as in any table."""
    try:
        if written := source.first("DTEND"):
            return _moment(written.value, _zone(written, zones, usual))
        if written := source.first("DURATION"):
            return _after(start, written.value)
    except (ValueError, OverflowError):
        source.unreadable.append(f"an end of {source.text('DTEND') or source.text('DURATION')}")
    return None


def _after(start: date, duration: str) -> date:
    """The end of a duration, whose days are those of the calendar, and hours those that pass."""
    length: timedelta = vDuration.from_ical(duration.upper())  # type: ignore[no-untyped-call]
    if isinstance(start, datetime) and start.tzinfo and not re.search("[DW]", duration):
        return (start.astimezone(UTC) + length).astimezone(start.tzinfo)
    return start + length


def _zone(written: Property, zones: Zones, usual: tzinfo | None) -> tzinfo | None:
    name = written.parameters.get("TZID")
    return zones.named(name if isinstance(name, str) else ",".join(name)) if name else usual


def _listed(
    source: Component, name: str, zones: Zones, usual: tzinfo | None
) -> list[tuple[str, tzinfo | None]]:
    lines = ((line.value.split(","), _zone(line, zones, usual)) for line in source.all(name))
    return [(text.strip(), zone) for texts, zone in lines for text in texts if text.strip()]


def _period(text: str, zone: tzinfo | None) -> tuple[date, date | None]:
    first, _, last = text.partition("/")
    start = _moment(first, zone)
    return start, (_after(start, last) if "P" in last else _moment(last, zone)) if last else None


def _moment(text: str, zone: tzinfo | None) -> date:
    try:
        if not (found := _MOMENT.fullmatch(text.upper())):
            raise ValueError
        moment = datetime.fromisoformat(found[0]) if found[2] else date.fromisoformat(found[1])
    except ValueError:
        raise ValueError(f'"{text[:40]}" is no date') from None
    if isinstance(moment, datetime) and not moment.tzinfo:
        return moment.replace(tzinfo=zone)
    return moment
