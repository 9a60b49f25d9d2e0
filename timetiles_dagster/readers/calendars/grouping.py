"""Which entries are one series, though their UID may be missing or used for others too."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from timetiles_dagster.domain.events.identity import LONGEST_ID_BYTES
from timetiles_dagster.readers.calendars.components import Component
from timetiles_dagster.readers.calendars.entries import Entry

_LONGEST_UID = LONGEST_ID_BYTES - 40


class Series(NamedTuple):
    name: str
    main: Entry | None
    changes: list[Entry]


def group_entries(entries: list[Entry], notes: dict[str, None]) -> Iterator[Series]:
    by_uid: dict[str | Entry, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_uid[entry.source.text("UID") or entry].append(entry)
    for group in by_uid.values():
        uid = name_of(group[0].source)
        group.sort(key=lambda entry: entry.revision)
        changes = [entry for entry in group if entry.replaces]
        mains = [entry for entry in group if not entry.replaces]
        if _are_revisions(mains) or len({each.replaces for each in changes}) < len(changes):
            notes["Where an entry is there in several revisions, only the latest counts."] = None
        if _are_revisions(mains):
            mains = mains[-1:]
        heads: Sequence[Entry | None] = mains if mains else (None,)
        if uid and len({_fingerprint(main) for main in mains}) <= 1:
            yield from (Series(uid, main, changes) for main in heads)
            continue
        notes[
            "Some entries have no UID of their own, and are told apart by title, start and place. "
            "If one of these changes, the next export adds a second event."
        ] = None
        owner = max(mains, key=lambda main: main.recurs, default=None)
        for main in heads:
            name = f"{uid}#{_fingerprint(main or changes[0])}"
            yield Series(name, main, changes if main is owner else [])


def name_of(source: Component) -> str:
    """Its UID, or a digest of one that would leave no room in an id for the occurrence."""
    uid = source.text("UID")
    return uid if len(uid.encode()) <= _LONGEST_UID else sha256(uid.encode()).hexdigest()


def _are_revisions(mains: list[Entry]) -> bool:
    """Whether they are one entry: they differ in SEQUENCE, and keep the title or the start."""
    titles, starts = {main.source.text("SUMMARY") for main in mains}, {main.start for main in mains}
    sequences = {main.revision[0] for main in mains}
    return 1 < len(sequences) == len(mains) and 1 in (len(titles), len(starts))


def _fingerprint(entry: Entry) -> str:
    facts = (entry.source.text(name) for name in ("SUMMARY", "DTSTART", "LOCATION"))
    return sha256("\n".join(facts).encode()).hexdigest()[:16]
