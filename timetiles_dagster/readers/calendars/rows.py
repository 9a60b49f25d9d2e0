"""An occurrence as a row. The columns are always the same, so that no export raises a question."""

import re
from datetime import UTC, date, datetime, timedelta
from typing import Any

from timetiles_dagster.readers.calendars.components import Component
from timetiles_dagster.readers.calendars.entries import DAY, nearest_day
from timetiles_dagster.readers.calendars.series import Occurrence

Row = dict[str, Any]

TEXTS = ("uid", "summary", "location", "description", "categories", "status", "url", "organizer")
COLUMNS = ("id", "start", "end", *TEXTS, "geometry")
ROLES = {
    "occurred_at": ["start"],
    "ended_at": ["end"],
    "title": ["summary"],
    "place": ["location"],
}
USED = {
    *map(str.upper, TEXTS),
    *("DTSTART", "DTEND", "DURATION", "RRULE", "RDATE", "EXRULE", "EXDATE", "RECURRENCE-ID", "GEO"),
}
_APPLE_PLACE = "X-APPLE-STRUCTURED-LOCATION"
_POSITION = re.compile(r"(?:geo:)?([+-]?\d{1,3}(?:\.\d+)?)\s*[;,]\s*([+-]?\d{1,3}(?:\.\d+)?)(?!\d)")


def row_of(occurrence: Occurrence) -> Row:
    source, start = occurrence.entry.source, occurrence.start
    row = described(source) | {"id": occurrence.id}
    end = _last_moment(start, occurrence.end)
    return row | {
        "start": _written(start),
        "end": end and _written(end),
        "geometry": _point(source),
    }


def described(source: Component) -> Row:
    row: Row = {name: source.text(name.upper()) or None for name in TEXTS}
    organizer = source.first("ORGANIZER")
    return row | {
        "status": source.text("STATUS").lower() or None,
        "categories": ",".join(each.value for each in source.all("CATEGORIES")) or None,
        "organizer": organizer and str(organizer.parameters.get("CN") or organizer.value),
    }


def _last_moment(start: date, end: date | None) -> date | None:
    """The end for the table. A calendar writes one that is a day as the day after the last."""
    if isinstance(start, datetime) and (end is None or isinstance(end, datetime)):
        return end
    first = start.date() if isinstance(start, datetime) else start
    return max(nearest_day(end) - DAY, first) if end else first


def _written(moment: date) -> str:
    # Local mean time has seconds in its offset.
    if isinstance(moment, datetime) and (moment.utcoffset() or timedelta()).seconds % 60:
        moment = moment.astimezone(UTC)
    return moment.isoformat()


def _point(source: Component) -> Row | None:
    if not (written := source.text("GEO") or source.text(_APPLE_PLACE)):
        return None
    has_decimal_commas = ";" in written and "." not in written
    if position := _POSITION.match(written.replace(",", ".") if has_decimal_commas else written):
        return {"type": "Point", "coordinates": [float(position[2]), float(position[1])]}
    source.unreadable.append(f"GEO:{written}")
    return None
