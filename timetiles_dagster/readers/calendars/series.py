"""The occurrences of the entries that share a UID, each with an id that the next export repeats."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from timetiles_dagster.domain.events.series import occurrence_id
from timetiles_dagster.readers.calendars.entries import Entry, on_clock_of
from timetiles_dagster.readers.calendars.rules import Rules


class Occurrence(NamedTuple):
    id: str
    entry: Entry
    start: date
    end: date | None
    is_cancelled: bool


def occurrences(
    name: str, main: Entry | None, changes: list[Entry], rules: Rules
) -> list[Occurrence]:
    """A series' occurrences. Each of `changes` replaces one; an export may hold only these."""
    clock = (main or changes[0]).start
    planned = _planned(main, rules) if main else {}
    slots = _Slots(clock, planned)
    changed = {slots.of(each.replaces or each.start): each for each in changes}
    excluded = set()
    for moment in main.excluded if main else []:
        excluded.update(slots.on(moment) if type(moment) is date else [slots.of(moment)])
    is_off = bool(main and main.is_cancelled)
    found, pattern, shift = [], main, timedelta()
    for slot, label in _with_ids(name, sorted({*planned, *changed}), main):
        if slot in excluded:
            continue
        if entry := changed.get(slot):
            start, end = entry.start, entry.end
            if entry.changes_later_ones:
                pattern, shift = entry, on_clock_of(start, start) - slot
        elif entry := pattern:
            start = _like(entry.start, slot + shift)
            end = planned[slot] or _end(entry, start)
        else:
            continue
        found.append(Occurrence(label, entry, start, end, is_off or entry.is_cancelled))
    return found


class _Slots:
    """The times for which a series was planned, on its own clock."""

    def __init__(self, clock: date, planned: dict[datetime, date | None]) -> None:
        self._clock = clock
        self._by_day: dict[date, list[datetime]] = {}
        for slot in planned:
            self._by_day.setdefault(slot.date(), []).append(slot)

    def on(self, day: date) -> list[datetime]:
        return self._by_day.get(day, [])

    def of(self, moment: date) -> datetime:
        """The slot that a moment means. A day's only one may go by midnight or an old hour."""
        slot = on_clock_of(self._clock, moment)
        return that_day[0] if len(that_day := self.on(slot.date())) == 1 else slot


def _planned(main: Entry, rules: Rules) -> dict[datetime, date | None]:
    """Each start, with its end if it has one of its own."""
    planned: dict[datetime, date | None] = {on_clock_of(main.start, main.start): main.end}
    for rule in main.source.all("RRULE"):
        planned = dict.fromkeys(rules.times(rule.value, main.start)) | planned
    planned |= {on_clock_of(main.start, start): end for start, end in main.added}
    for rule in main.source.all("EXRULE"):
        main.excluded += rules.times(rule.value, main.start)
    return planned


def _with_ids(
    name: str, slots: list[datetime], main: Entry | None
) -> Iterator[tuple[datetime, str]]:
    """Each slot with its id. Ids go by the day, so a series that changes its hour keeps them."""
    if main and not main.recurs and len(slots) == 1:
        yield slots[0], name
        return
    seen: Counter[date] = Counter()
    for slot in slots:
        seen[day := slot.date()] += 1
        yield slot, occurrence_id(name, day, seen[day])


def _like(start: date, clock: datetime) -> date:
    return clock.replace(tzinfo=start.tzinfo) if isinstance(start, datetime) else clock.date()


def _end(entry: Entry, start: date) -> date | None:
    first, end = entry.start, entry.end
    if end is None:
        return None
    if not isinstance(end, datetime):
        return end + (on_clock_of(start, start).date() - on_clock_of(first, first).date())
    if isinstance(start, datetime) and isinstance(first, datetime) and first.tzinfo and end.tzinfo:
        passed = end.astimezone(UTC) - first.astimezone(UTC)
        return (start.astimezone(UTC) + passed).astimezone(end.tzinfo)
    return end + (on_clock_of(start, start) - on_clock_of(first, first))
