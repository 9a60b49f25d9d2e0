"""Which time zone a calendar means by a name."""

import io
import re
from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from dateutil.tz import tzical  # type: ignore[import-untyped]
from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

from timetiles_dagster.readers.calendars.components import Component

# As Outlook shows a zone: `(UTC+10:00) Canberra, Melbourne, Sydney`.
_SHOWN = re.compile(r"\(?(?:UTC|GMT) ?(?:([+-])(\d\d?)[:.]?(\d\d)?)?\)?(.*)", re.IGNORECASE)
_CLOCK_CHANGE = re.compile(r"(?:(?:FREQ=YEARLY|(?:BY(?:MONTH)?DAY)=[\w,+-]+|(?!FREQ)\w+=\w+);?)++")
_OF_CLOCK_CHANGES = ("DTSTART", "RRULE", "RDATE", "TZOFFSETFROM", "TZOFFSETTO")


class Zones:
    def __init__(self, calendar: Component, notes: dict[str, None]) -> None:
        self._notes = notes
        self._defined = {
            name.value: part
            for part in calendar.parts
            if part.kind == "VTIMEZONE"
            for name in part.all("TZID")
        }
        self._found: dict[str, tzinfo | None] = {}
        own = calendar.text("X-WR-TIMEZONE")
        self.default = self.named(own) if own else None
        """That of the times which name none."""

    def named(self, name: str) -> tzinfo | None:
        if name not in self._found:
            self._found[name] = self._find(name)
        return self._found[name]

    def _find(self, name: str) -> tzinfo | None:
        known = _known(name)
        # `EST` is an IANA name too, but a file that defines it means one with summer time.
        if known and "/" in known.key:
            return known
        if zone := _as_defined(self._defined.get(name)) or known:
            return zone
        zone = _as_shown(name)
        outcome = (
            f"It was taken for {zone}."
            if zone
            else "Its times are kept as written. Set the dataset's `timezone` to place them."
        )
        self._notes[f'The calendar does not define its time zone "{name[:80]}". {outcome}'] = None
        return zone


@cache
def _iana_names() -> dict[str, str]:
    names = {name: name for name in available_timezones() if name != "localtime"}
    return {name.casefold(): iana for name, iana in (WINDOWS_TO_OLSON | names).items()}


def _known(name: str) -> ZoneInfo | None:
    """An IANA or Windows name, also after a maker's prefix such as `/mozilla.org/20050126_1/`."""
    parts = name.strip('" ').casefold().split("/")[-3:]
    endings = ("/".join(parts[at:]) for at in range(len(parts)))
    return next((ZoneInfo(_iana_names()[end]) for end in endings if end in _iana_names()), None)


def _as_defined(definition: Component | None) -> tzinfo | None:
    if definition is None:
        return None
    lines = ["BEGIN:VTIMEZONE", "TZID:own"]
    for part in definition.parts:
        # Any other rule could take for ever to follow.
        if not all(_CLOCK_CHANGE.fullmatch(rule.value) for rule in part.all("RRULE")):
            return None
        facts = [f"{name}:{each.value}" for name in _OF_CLOCK_CHANGES for each in part.all(name)]
        lines += [f"BEGIN:{part.kind}", *facts, f"END:{part.kind}"]
    with suppress(ValueError, TypeError, LookupError, OverflowError):
        zone: tzinfo = tzical(io.StringIO("\n".join([*lines, "END:VTIMEZONE"]))).get()
        datetime(2000, 1, 1, tzinfo=zone).utcoffset()
        return zone
    return None


def _as_shown(name: str) -> tzinfo | None:
    """The zone of a town or region in the name, if its standard time has the offset shown."""
    sign, hours, minutes, words = (
        shown.groups("0") if (shown := _SHOWN.fullmatch(name)) else ("0", "0", "0", name)
    )
    offset = timedelta(hours=int(hours), minutes=int(minutes)) * (-1 if sign == "-" else 1)
    if not words.strip():
        return timezone(offset) if abs(offset) < timedelta(days=1) else None
    region = re.sub(r" (?:standard |daylight )?time\b.*", "", words.strip().casefold())
    towns = {town.strip().replace(" ", "_") for town in re.split("[,/]", words.casefold())}
    names = _iana_names()
    candidates = [f"{region} standard time"]
    candidates += sorted(each for each in names if "/" in each and each.split("/")[-1] in towns)
    for zone in (ZoneInfo(names[each]) for each in candidates if each in names):
        offsets = (zone.utcoffset(datetime(2024, month, 1)) or timedelta() for month in (1, 7))
        if not shown or min(offsets) == offset:
            return zone
    return None
