"""Lay new values over some columns of an event. A merge does that, and so does a correction."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.columns.schema import Schema
from timetiles_dagster.domain.events.event import MOMENT_PARTS, PLACE_FIELDS
from timetiles_dagster.domain.files.json_cells import Record, decode_record

NULL = msgspec.Raw(b"null")

TITLE = ("title",)
START, END = (tuple(f"{name}_{part}" for part in MOMENT_PARTS) for name in ("occurred", "ended"))
_OF_PLACE = ("latitude", "longitude", "coordinates", "place")


class Aspect(NamedTuple):
    """Fields that are worked out together, and the columns that they come of."""

    fields: tuple[str, ...]
    columns: frozenset[str]


class Aspects(NamedTuple):
    title: Aspect
    start: Aspect
    end: Aspect
    place: Aspect


def aspects_of(schema: Schema, *, zones_by_location: bool) -> Aspects:
    def columns(*roles: str) -> frozenset[str]:
        names = (name for role in roles for name in schema.roles.get(role, []))
        return frozenset(holder(name, schema.names) for name in names)

    place = columns(*_OF_PLACE)
    zone = columns("timezone") | (place if zones_by_location else frozenset())
    start, end = columns("occurred_at"), columns("ended_at")
    days = {each.name for each in schema.columns if each.type in (ColumnType.DATE, ColumnType.JSON)}
    # An end may be a time on the day of the start, or stand in the start's cell.
    has_own_day = end & days or len(end) >= len(("year", "month", "day"))
    return Aspects(
        Aspect(TITLE, columns("title")),
        Aspect(START, start | zone),
        Aspect(END, end | zone | (frozenset() if has_own_day else start)),
        Aspect(PLACE_FIELDS, place),
    )


@dataclass
class Draft:
    """An event that is being changed."""

    fields: dict[str, Any]
    cells: Record
    dates: Record
    unread: set[Aspect] = field(default_factory=set)
    """Those whose fields have yet to be worked out from the cells as they are now."""

    @classmethod
    def of(cls, event: Mapping[str, Any]) -> "Draft":
        dates = decode_record(event["typed_dates"] or "{}")
        return cls(dict(event), decode_record(event["data"]), dates)

    def lay(
        self, given: Record, dates: Record, aspects: Iterable[Aspect], own: Mapping[str, Any] | None
    ) -> None:
        """Put `given` over its cells. `own` are the fields that they make alone, if known."""
        changed = {name for name, cell in given.items() if cell != self.cells.get(name, NULL)}
        self.cells |= given
        kept = {name: date for name, date in self.dates.items() if name not in changed}
        self.dates = {name: date for name, date in dates.items() if name in changed} | kept
        for aspect in (each for each in aspects if each.columns & changed):
            others = aspect.columns - given.keys()
            if own and all(self.cells.get(name, NULL) == NULL for name in others):
                self.fields |= {name: own[name] for name in aspect.fields}
                self.unread.discard(aspect)
            else:
                self.unread.add(aspect)

    def as_event(self) -> dict[str, Any]:
        dates = msgspec.json.encode(self.dates, order="sorted").decode() if self.dates else None
        return self.fields | {
            "data": msgspec.json.encode(self.cells).decode(),
            "typed_dates": dates,
        }


def holder(name: str, columns: Collection[str]) -> str:
    """The column that holds a path: for `venue.city`, it is `venue`."""
    while name not in columns and "." in name:
        name = name.rpartition(".")[0]
    return name
