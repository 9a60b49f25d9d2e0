"""Which columns name the event's place. A wrong dot on a map is worse than none."""

import re
from typing import Literal, get_args

from timetiles_dagster.domain.column_type import ColumnType
from timetiles_dagster.domain.profile import ColumnProfile
from timetiles_dagster.domain.roles.context import Columns, Context, fields, listed
from timetiles_dagster.domain.roles.divisions import are_countries, are_regions
from timetiles_dagster.domain.roles.names import fold, read_name
from timetiles_dagster.domain.roles.place_content import holds_countries, holds_towns
from timetiles_dagster.domain.roles.place_text import PlaceReading
from timetiles_dagster.domain.roles.place_words import (
    COUNTRY_FIRST,
    LESSER_DIVISIONS,
    NOT_PLACES,
    REGION_FIRST,
)
from timetiles_dagster.domain.roles.words import Meaning

Part = Literal["venue", "street", "location", "city", "region", "country"]

_PARTS: dict[Meaning, Part] = {
    Meaning.COUNTRY: "country",
    Meaning.REGION: "region",
    Meaning.CITY: "city",
    Meaning.STREET: "street",
    Meaning.VENUE: "venue",
    Meaning.LOCATION: "location",
}
_ABOUT_PLACES = (
    *_PARTS,
    Meaning.DIVISION,
    Meaning.NAME,
    Meaning.CODE,
    Meaning.EVENT,
    Meaning.START,
)
_NEVER = (
    Meaning.ATTRIBUTE,
    Meaning.ELSEWHERE,
    Meaning.LATITUDE,
    Meaning.LONGITUDE,
    Meaning.DATE,
    Meaning.TIME,
    Meaning.ZONE,
    Meaning.PHONE,
)
_PLACE_NAME = re.compile(r"(?<![\w-])[^\W\d_]{2,}(?![\w]|-\d)")
_MACHINE_TEXT = re.compile(r"://|@|^[/\\{\[]|^\w:\\|^\w+\.\w+\.\w{2,}$|^\w+(?:[-:]\w+){4,}$|_")


def choose_place(context: Context) -> PlaceReading:
    columns = context.set_by_user("place")
    if columns is None:
        columns = _find(context)
        if not context.roles.keys() & {"latitude", "coordinates"}:
            columns = _find_by_content(context, columns) + columns
    context.assign("place", columns)
    single: dict[str, str] = {}
    text = []
    for column in columns:
        part = _part(column, certain=True)
        if part in ("city", "region", "country") and part not in single:
            single[part] = column.field
        else:
            text.append(column)
    return PlaceReading(
        text=fields(text),
        city=single.get("city"),
        region=single.get("region"),
        country=single.get("country"),
    )


def _find(context: Context) -> Columns:
    best: dict[Part, ColumnProfile] = {}
    known = context.known("place")
    for column in known + sorted(filter(_may_be_place, context.free()), key=_rank):
        if part := _part(column, certain=column in known):
            best.setdefault(part, column)
    # "Broadway" and "Olympia" are towns too, so a street or a venue needs its town with it.
    for part in ("street", "venue"):
        if part in best and best[part] not in known:
            samples = best[part].samples
            with_town = 2 * sum("," in sample for sample in samples) > len(samples)
            if not (with_town or (part == "street" and "city" in best)):
                del best[part]
    found = [best[part] for part in get_args(Part) if part in best]
    return known if all(column in known for column in found) else found


def _find_by_content(context: Context, named: Columns) -> Columns:
    """Towns, where names gave at most their region or country, and countries, where no place."""
    if any(_part(column, certain=True) not in ("region", "country") for column in named):
        return []
    free = [c for c in context.free() if c not in named and _may_be_place(c)]
    countries = [column for column in free if holds_countries(column)]
    towns = [c for c in free if c not in countries and holds_towns(c, context.locate)]
    # Of two such columns, nothing says which is the event's.
    found = [*(towns if len(towns) == 1 else []), *(countries if len(countries) == 1 else [])]
    found = [column for column in found if not (named and column in countries)]
    if found:
        context.notes.append(
            f"Took {listed(found)} for the place, going by the values. "
            "The setting roles.place overrides that."
        )
    return found


def _may_be_place(column: ColumnProfile) -> bool:
    name = read_name(column.name)
    if column.type not in (ColumnType.TEXT, None) or name.has(*_NEVER) or name.of_a_person:
        return False
    if name.has(Meaning.CODE) and not name.has(Meaning.COUNTRY, Meaning.REGION, Meaning.DIVISION):
        return False
    if not column.samples:
        return not name.besides(*_ABOUT_PLACES)
    named = [
        sample
        for sample in column.samples
        if _PLACE_NAME.search(sample)
        and not _MACHINE_TEXT.search(sample)
        and fold(sample) not in NOT_PLACES
    ]
    return 2 * len(named) >= len(column.samples)


def _rank(column: ColumnProfile) -> tuple[bool, int, bool, bool]:
    name = read_name(column.name)
    lesser = LESSER_DIVISIONS & {*name.words}
    return (
        not column.values,
        len(name.besides(*_ABOUT_PLACES)),
        bool(lesser),
        name.has(Meaning.CODE),
    )


def _part(column: ColumnProfile, certain: bool) -> Part | None:
    """`certain` says that it is a place of some kind."""
    name = read_name(column.name)
    part = next((part for meaning, part in _PARTS.items() if name.has(meaning)), None)
    # "storage_location" and "local_currency" are not where an event took place.
    if part == "location" and name.besides(*_ABOUT_PLACES) and not certain:
        return None
    if part in ("country", "region", "city") or not name.has(Meaning.DIVISION):
        return part or ("location" if certain else None)
    # DE is Delaware under "state", and Germany under "Land".
    is_region = bool(column.samples) and are_regions(column.samples)
    if is_region and not COUNTRY_FIRST & {*name.words}:
        return "region"
    if (COUNTRY_FIRST | REGION_FIRST) & {*name.words} and are_countries(column.samples):
        return "country"
    return "region" if is_region or certain else None
