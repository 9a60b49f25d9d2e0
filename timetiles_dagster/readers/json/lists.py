"""The records of a JSON array, which may be objects, rows of values or further arrays."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Raw

from timetiles_dagster.domain.files.json_cells import Record
from timetiles_dagster.readers.json.esri import with_dates
from timetiles_dagster.readers.json.glance import sample_of
from timetiles_dagster.readers.json.rows import SOCRATA_OWN, find_names, named_rows
from timetiles_dagster.readers.json.schema_org import ONLY_EVENTS, events_in, is_linked_data
from timetiles_dagster.readers.typed.json_texts import decode_list, is_object, starts


class Found(NamedTuple):
    records: list[Raw]
    path: str | None = None
    crs: Raw | None = None
    notes: Sequence[str] = ()
    is_grid: bool = False
    """Whether they are rows of values, among which a header is still to be found."""
    is_one: bool = False
    """Whether an object was taken as it is."""


def records_of_list(items: list[Raw], holder: Record) -> Found:
    """The records among `items`. `holder` is the object around them, which may say more."""
    if len(items) == 2 and is_object(items[0]) and starts(items[1], rb"\[\s*\{"):
        note = "Skipped the object that stands before the list of records."
        return Found(decode_list(items[1]), notes=[note])
    is_mixed = any(map(is_linked_data, sample_of(items)))
    if is_mixed and (events := events_in(items)):
        return Found(events, notes=[ONLY_EVENTS])
    if not items or not starts(items[0], rb"\["):
        crs = holder.get("crs") or holder.get("spatialReference")
        return Found(with_dates(items, holder.get("fields")), crs=crs)
    if names := find_names(holder):
        own = ", ".join(name for name in names.names if name in SOCRATA_OWN)
        notes = [f"Skipped the portal's own columns: {own}."] * bool(own)
        return Found(named_rows(items, names, holder.get("index")), notes=notes)
    if all(starts(each, rb"\[\s*[{\]]") for each in items):
        pages = list(map(decode_list, items))
        if all(is_object(record) for page in pages for record in page):
            return Found([record for page in pages for record in page])
    return Found(items, is_grid=True)
