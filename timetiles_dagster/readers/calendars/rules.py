"""The times that recurrence rules give, on the entry's own clock and within bounds."""

import calendar
import re
from collections.abc import Iterator
from datetime import MAXYEAR, date, datetime, time, timedelta
from functools import cache
from itertools import islice, takewhile

from dateutil.rrule import rrulestr  # type: ignore[import-untyped]

from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.limits import check_limit
from timetiles_dagster.readers.calendars.entries import on_clock_of

HORIZON = timedelta(days=730)
FURTHEST_END = timedelta(days=50 * 365)
"""A later end, such as the year 9999, is a way of writing that there is none."""

_WITHIN_A_DAY = ("HOURLY", "MINUTELY", "SECONDLY")
_OF_DAYS = ("BYDAY", "BYMONTH", "BYMONTHDAY", "BYYEARDAY", "BYWEEKNO")
_OF_CLOCKS = {"BYHOUR": 24, "BYMINUTE": 60, "BYSECOND": 60}


class Rules:
    """Follows the recurrence rules of one file, which share its limit and its horizon."""

    def __init__(self, options: FileOptions, notes: dict[str, None]) -> None:
        self._limits, self._received_on, self._notes = options.limits, options.received_on, notes
        self._count = 0

    def times(self, rule: str, start: date) -> list[datetime]:
        """The times that a rule gives. Raises ValueError if it cannot be followed."""
        try:
            return self._times(_parts(rule), start)
        except (ValueError, TypeError, LookupError, OverflowError):
            raise ValueError(f'the rule "{rule[:80]}" cannot be followed') from None

    def _times(self, parts: dict[str, str], start: date) -> list[datetime]:
        first = on_clock_of(start, start)
        count = max(int(parts.pop("COUNT", 0)), 0)
        until = _until(parts.pop("UNTIL"), start) if "UNTIL" in parts else None
        furthest = datetime.combine(self._received_on + FURTHEST_END, time.max)
        if until and until <= furthest:
            last = until
        elif count:
            last = furthest
        else:
            last = datetime.combine(self._received_on + HORIZON, time.max)
            self._note(
                f"Entries that recur with no end are listed up to {last:%Y-%m-%d}, two years from "
                "the file's receipt. A later export carries them on."
            )
        times = list(islice(self._matches(parts, first, last), count or None))
        if last == furthest and len(times) < count:
            self._note(f"No entry is repeated beyond {last:%Y-%m-%d}, whatever its COUNT.")
        return times

    def _matches(
        self, parts: dict[str, str], first: datetime, last: datetime
    ) -> Iterator[datetime]:
        of_days = {}
        if parts["FREQ"] in _WITHIN_A_DAY:
            # dateutil would try second after second in search of such a day, beyond any count.
            of_days = {name: parts.pop(name) for name in _OF_DAYS if name in parts}
            if "BYSETPOS" in parts:
                raise ValueError
        days = _follow(of_days | {"FREQ": "DAILY"}, first, last + timedelta(days=1))
        allowed = {each.date() for each in days} if of_days else None
        for moment in _follow(parts, first, last):
            self._count += 1
            check_limit(self._limits, "occurrences", self._count)
            if allowed is None or moment.date() in allowed:
                yield moment

    def _note(self, text: str) -> None:
        self._notes[text] = None


def _parts(rule: str) -> dict[str, str]:
    pairs = (part.partition("=") for part in re.sub(r"\s", "", rule.upper()).split(";"))
    parts = {name: value for name, _, value in pairs if value and not name.startswith("X-")}
    if parts.get("RSCALE") == "GREGORIAN":
        del parts["RSCALE"]
    if int(parts.get("INTERVAL", 1)) < 1 or any(":" in name for name in parts):
        raise ValueError
    for name, bound in _OF_CLOCKS.items():
        if not all(0 <= int(each) < bound for each in parts.get(name, "0").split(",")):
            raise ValueError
    return parts


def _until(text: str, start: date) -> datetime:
    if "T" not in text:
        return datetime.combine(date.fromisoformat(text.removesuffix("Z")), time.max)
    until = datetime.fromisoformat(text)
    if isinstance(start, datetime) and until.year < MAXYEAR:
        return on_clock_of(start, until)
    return until.replace(tzinfo=None)


def _follow(parts: dict[str, str], first: datetime, last: datetime) -> Iterator[datetime]:
    """A rule's times, worked out near the year 9999, as dateutil searches on until then."""
    if first <= last:
        years = _years_to_skip(first.year, last.year)
        rule = ";".join(f"{name}={value}" for name, value in parts.items())
        matches = rrulestr(rule, dtstart=first.replace(year=first.year + years))
        last = last.replace(year=last.year + years)
        for match in takewhile(last.__ge__, matches):
            yield match.replace(year=match.year - years)


@cache
def _years_to_skip(first: int, last: int) -> int:
    """The longest shift of these years that keeps their weekdays and leap days, as 400 do."""
    years = range(max(first - 1, 1), last + 2)
    return next(
        skip
        for skip in range(MAXYEAR - last - 2, -1, -1)
        if all(calendar.monthrange(y, 2) == calendar.monthrange(y + skip, 2) for y in years)
    )
