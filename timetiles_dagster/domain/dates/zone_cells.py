"""A time zone in a cell of its own: `Europe/Berlin`, `PDT`, `UTC+2`, `-03:30` or `5.5`."""

import re
from collections.abc import Collection

import polars as pl

from timetiles_dagster.domain.dates.clock import MAX_OFFSET_HOURS
from timetiles_dagster.domain.dates.vocabulary import ZONE_MINUTES
from timetiles_dagster.domain.files.reading_options import zone_named

Zone = str | int
"""An IANA name, or a fixed offset in minutes east of Greenwich."""

_OFFSET = re.compile(
    r"(?:utc|gmt)? ?(?P<sign>[-+])(?P<hours>[0-9][0-9]?(?=:|$)|[0-9]{2})"
    r"(?::?(?P<minutes>[0-5][0-9])(?::00)?)?"
)
_NUMBER = re.compile(r"[-+]?[0-9]{1,6}(?:[.,][0-9]+)?")
_QUARTER_HOUR = 15


def read_zones(cells: Collection[str], unit_seconds: int | None = None) -> dict[str, Zone]:
    """The zone of each cell that names just one. `unit_seconds` is what a bare number counts."""
    texts = {cell: cell.lower().replace("−", "-").removeprefix("'") for cell in cells}
    numbers = {cell: text for cell, text in texts.items() if _is_bare(text, unit_seconds)}
    named = {cell: _zone(text) for cell, text in texts.items() if cell not in numbers}
    zones: dict[str, Zone] = {cell: zone for cell, zone in named.items() if zone is not None}
    return zones | _offsets(numbers, unit_seconds)


def is_bare_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def _is_bare(text: str, unit_seconds: int | None) -> bool:
    """Whether it is a count of units. -1000 is ten hours, unless the column counts in seconds."""
    return is_bare_number(text) and (unit_seconds == 1 or not re.fullmatch("[-+][0-9]{4}", text))


def _offsets(numbers: dict[str, str], unit_seconds: int | None) -> dict[str, int]:
    """Each number's offset in minutes. Empty if one is no offset: then they count other things."""
    if unit_seconds is None:
        # 1, 2 and 3 may be the keys of a table of zones.
        if not any(re.search("[-+]|[.,]0*[1-9]", text) for text in numbers.values()):
            return {}
        unit_seconds = 3600
    minutes = {
        cell: float(text.replace(",", ".")) * unit_seconds / 60 for cell, text in numbers.items()
    }
    fit = all(map(_is_offset, minutes.values()))
    return {cell: int(offset) for cell, offset in minutes.items()} if fit else {}


def _is_offset(minutes: float) -> bool:
    return abs(minutes) <= MAX_OFFSET_HOURS * 60 and minutes % _QUARTER_HOUR == 0


def _zone(text: str) -> Zone | None:
    if text in ZONE_MINUTES:
        return ZONE_MINUTES[text]
    if offset := _OFFSET.fullmatch(text):
        minutes = int(offset["hours"]) * 60 + int(offset["minutes"] or 0)
        return (-minutes if offset["sign"] == "-" else minutes) if _is_offset(minutes) else None
    try:
        name = zone_named(text.replace(" ", "_"))
        # Polars has its own list of zones, which may be older than the system's.
        pl.Series([0], dtype=pl.Datetime("us")).dt.replace_time_zone(name)
    except (ValueError, pl.exceptions.PolarsError):
        return None
    return name
