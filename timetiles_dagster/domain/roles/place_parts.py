"""Which part of a place a column holds, going by its name."""

from typing import Literal

from timetiles_dagster.domain.columns.profile import ColumnProfile
from timetiles_dagster.domain.roles.divisions import are_countries, are_regions
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.place_text import PlaceReading
from timetiles_dagster.domain.roles.place_words import COUNTRY_FIRST, REGION_FIRST
from timetiles_dagster.domain.roles.words import PLACES, Meaning

Part = Literal["venue", "street", "location", "city", "postal_code", "region", "country"]
Parts = list[tuple[Part, ColumnProfile]]
AREAS: tuple[Part, ...] = ("region", "country")

_BY_MEANING: dict[Meaning, Part] = {
    Meaning.POSTAL: "postal_code",
    Meaning.COUNTRY: "country",
    Meaning.REGION: "region",
    Meaning.CITY: "city",
    Meaning.STREET: "street",
    Meaning.VENUE: "venue",
    Meaning.LOCATION: "location",
}
ABOUT_PLACES = (
    *_BY_MEANING,
    Meaning.DIVISION,
    Meaning.NAME,
    Meaning.CODE,
    Meaning.EVENT,
    Meaning.START,
)


def part_by_name(column: ColumnProfile, certain: bool) -> Part | None:
    """The part that its name says. `certain` means that it is known to be a place of some kind."""
    name = read_name(column.name)
    part = next((part for meaning, part in _BY_MEANING.items() if name.has(meaning)), None)
    # A postal address is a street's, but address_zip and address.postalCode are codes.
    if "postal" in name.words and name.has(Meaning.STREET) and not name.has(Meaning.CODE):
        return "street"
    # "storage_location" and "local_currency" are not where an event took place.
    if part == "location" and name.besides(*ABOUT_PLACES) and not certain:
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


def speaks_of_place(column: ColumnProfile) -> bool:
    return read_name(column.name).has(*PLACES, Meaning.DIVISION, Meaning.POSTAL)


def as_reading(parts: Parts) -> PlaceReading:
    """The reading of these parts. A second column of areas is `within`, and any other is `text`."""
    single: dict[str, str] = {}
    text: list[str] = []
    within: list[str] = []
    for part, column in parts:
        # A pin need not name an area that only its values gave away.
        is_extra = part == "region" and not speaks_of_place(column)
        if part not in ("street", "location", *single) and not is_extra:
            single[part] = column.field
        else:
            (within if part in AREAS else text).append(column.field)
    return PlaceReading(text=text, within=within, **single)
