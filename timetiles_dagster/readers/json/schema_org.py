"""schema.org events, wherever JSON-LD puts them."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Raw

from timetiles_dagster.domain.files.json_cells import Record, decode_record
from timetiles_dagster.readers.typed.json_texts import (
    as_json,
    as_text,
    decode_list,
    is_object,
    members_of,
    starts,
)

ONLY_EVENTS = "Read the schema.org events, and nothing that stands around them."
_EVENT = re.compile(
    rb'["/:](?:[A-Za-z]*Event|Festival|Hackathon|CourseInstance|EventSeries)"',
)
_NOT_A_VISIT = re.compile(rb'(?:Publication|Broadcast|OnDemand|Delivery)Event"')
_DEEPEST = 8
_ADDRESS = {
    "streetAddress": "street",
    "addressLocality": "city",
    "addressRegion": "region",
    "addressCountry": "country",
}
ROLES = {
    "occurred_at": ["startDate"],
    "ended_at": ["endDate"],
    "title": ["name"],
    "latitude": ["location.latitude"],
    "longitude": ["location.longitude"],
    "place": [f"location.{part}" for part in ("text", *_ADDRESS.values())],
}


def is_schema_event(record: Record) -> bool:
    kind = record.get("@type")
    return kind is not None and _EVENT.search(memoryview(kind)) is not None


def is_linked_data(record: Record) -> bool:
    """Whether it may hold events without being one. With a date, any other type is a record."""
    is_other = "@type" in record and not is_schema_event(record) and "startDate" not in record
    return "@graph" in record or is_other


def events_in(documents: Sequence[Raw]) -> list[Raw]:
    """The events in lists, graphs and pages. A place that is given by its `@id` is put in."""
    nodes = [node for document in documents for node in _nodes(document, _DEEPEST)]
    by_id = {as_text(node["@id"]): raw for raw, node in nodes if "@id" in node and len(node) > 2}
    events: dict[bytes, Raw] = {}
    for raw, node in nodes:
        if is_schema_event(node) and not _NOT_A_VISIT.search(memoryview(node["@type"])):
            place = members_of(node.get("location"))
            is_reference = "@id" in place and place.keys() <= {"@id", "@type"}
            known = by_id.get(as_text(place["@id"])) if is_reference else None
            whole = as_json(node | {"location": known}) if known else raw
            events.setdefault(bytes(whole), whole)
    return list(events.values())


def place_of(event: Record) -> Record:
    """The parts of its `location`, however that is written."""
    places = [
        each for each in _each(event.get("location")) if b"VirtualLocation" not in bytes(each)
    ]
    if not places or not is_object(places[0]):
        return {"text": places[0]} if places else {}
    place = decode_record(places[0])
    written = next(iter(_each(place.get("address"))), None)
    address = members_of(written) or place
    parts = {part: _named(address[key]) for key, part in _ADDRESS.items() if key in address}
    if written and not is_object(written) and as_text(written):
        parts["text"] = written
    elif "city" not in parts and "street" not in parts and "name" in place:
        parts["text"] = _named(place["name"])
    point = place | members_of(place.get("geo"))
    return parts | {axis: point[axis] for axis in ("latitude", "longitude") if axis in point}


def _nodes(value: Raw, depth: int) -> Iterator[tuple[Raw, Record]]:
    for each in _each(value) if depth else ():
        if is_object(each):
            node = decode_record(each)
            # A series with no date of its own stands for its parts.
            is_series = "startDate" not in node and ("subEvent" in node or "subEvents" in node)
            if not is_series:
                yield each, node
            if is_series or not is_schema_event(node):
                for inner in node.values():
                    yield from _nodes(inner, depth - 1)
        elif starts(each, rb"\["):
            yield from _nodes(each, depth - 1)


def _each(value: Raw | None) -> list[Raw]:
    if value is None:
        return []
    return decode_list(value) if starts(value, rb"\s*\[") else [value]


def _named(value: Raw) -> Raw:
    return members_of(value).get("name", value)
