"""A row's place cells as a list of names, each with all that it may stand for."""

from functools import lru_cache
from typing import Literal, NamedTuple

from timetiles_dagster.geocoders.gazetteer import vocabulary
from timetiles_dagster.geocoders.gazetteer.index import Index
from timetiles_dagster.geocoders.gazetteer.names import Found, Kind, Name, find_names
from timetiles_dagster.geocoders.gazetteer.parts import (
    Part,
    is_house,
    is_numbered,
    is_street,
    is_venue,
    split,
)
from timetiles_dagster.geocoders.gazetteer.records import Area, Naming, Town
from timetiles_dagster.geocoders.gazetteer.spelling import key
from timetiles_dagster.geocoders.gazetteer.unspaced import find_chain, is_unspaced

_MOST_PARTS = 10
_REMEMBERED = 2048

Cell = Literal["venue", "text", "city", "region", "country"]


class Clue(NamedTuple):
    cell: Cell
    part: Part
    key: str
    towns: list[Town]
    areas: list[Area]
    is_street: bool = False
    is_inside_a_town: bool = False
    """It reads as a street or a building, which a town's name should follow."""
    kind: Kind | None = None
    is_attached: bool = False
    """It may be the town, and may speak for another, but rules none out."""


class Clues:
    def __init__(self, index: Index) -> None:
        self._index = index
        self.of = lru_cache(_REMEMBERED)(self._of)
        self._of_part = lru_cache(_REMEMBERED)(self._read_part)

    def countries(self, name: str) -> list[Area]:
        """The countries of this name, several for "Congo". England and the like count too."""
        areas = self._index.areas(name)
        countries = [area for area in areas if area.level == 0]
        return (
            [area for area in countries if area.naming is not Naming.ALTERNATE]
            or countries
            or [a for a in areas if (a.country, a.level) == ("GB", 1) and a.naming is Naming.MAIN]
        )

    def _of(self, cell: Cell, text: str) -> list[Clue]:
        if cell == "country":
            return [Clue(cell, Part(text), key(text), [], self._countries_in(text))]
        if cell == "region" and text.isdigit():
            text = text.zfill(2)
        is_one_region = cell == "region" and self._index.areas(text)
        parts = [Part(text)] if is_one_region else self._rejoined(split(text)[-_MOST_PARTS:])
        clues = [clue for part in parts for clue in self._of_part(cell, part)]
        if cell == "region":
            return [clue._replace(areas=_as_regions(clue.areas)) for clue in clues]
        if cell == "venue" and len(clues) == 1 and clues[0].key == key(text):
            # A bar may be called Paris, as a street may.
            return [clues[0]._replace(is_attached=True, is_street=True, is_inside_a_town=True)]
        return clues

    def _countries_in(self, text: str) -> list[Area]:
        """The countries that a cell names, also as "Myanmar (Burma)" or "USA territory"."""
        return self.countries(text) or [
            country
            for clue in self.of("text", text)
            if clue.areas and not clue.is_attached
            for country in self.countries(clue.part.text)
        ]

    def _read_part(self, cell: Cell, part: Part) -> list[Clue]:
        text, name = part.text, key(part.text)
        street = is_street(text)
        # With a digit, it is a room or a postal district such as S3.
        is_inside = street or is_venue(text) or is_numbered(text)
        unknown = Clue(cell, part, name, [], [], street, is_inside)
        if name in vocabulary.PLACEHOLDERS or is_house(text):
            return [unknown]
        if is_unspaced(text):
            # What looks like a postal code is the number of a plot there.
            rest = unknown._replace(part=Part(text), is_inside_a_town=True)
            return _clues(find_chain(self._index, text), rest)
        may_be_area = cell == "region" or (len(name) > 1 and not name.isdigit())
        areas = self._index.areas(text) if may_be_area else []
        whole = unknown._replace(towns=self._index.towns(text), areas=areas)
        if areas and is_numbered(text):
            # Praha 5 is a district.
            return [whole._replace(is_street=False, is_inside_a_town=False)]
        if areas or any(town.naming is Naming.MAIN for town in whole.towns):
            return [whole]
        found = find_names(self._index, text)
        is_better = street or not whole.towns or (len(found.names) > 1 and not found.has_rest)
        return _clues(found, unknown) if is_better and found.names else [whole]

    def _rejoined(self, parts: list[Part]) -> list[Part]:
        """Puts together the names that hold a separator: "Halle (Saale)", "Korea, Republic of"."""
        joined = parts[:1]
        for part in parts[1:]:
            both = f"{joined[-1].text} {part.text}"
            if self._is_one_name(both, part.text):
                joined[-1] = joined[-1]._replace(text=both)
            else:
                joined.append(part)
        return joined

    def _is_one_name(self, both: str, second: str) -> bool:
        if is_numbered(both):
            return False
        if not (qualifiers := self._index.areas(second)):
            return bool(self._index.known({key(both)}))
        # "Congo (Kinshasa)" is one name, and "Hong Kong, China" two.
        return key(both) in self._index.country_keys and any(
            area.level == 0 and not any(other.holds(area) for other in qualifiers)
            for area in self._index.areas(both)
        )


def _clues(found: Found, whole: Clue) -> list[Clue]:
    """A clue for each name, after one for the rest of the part, such as a street or a venue."""
    named = [_clue(name, whole) for name in found.names]
    is_told = any(clue.is_attached for clue in named) or (named and not found.has_rest)
    return named if is_told else [whole, *named]


def _clue(name: Name, whole: Clue) -> Clue:
    part = whole.part._replace(text=name.text)
    is_inside = name.is_attached and whole.is_inside_a_town
    return Clue(
        whole.cell,
        part,
        key(name.text),
        name.towns,
        name.areas,
        is_inside_a_town=is_inside,
        kind=name.kind,
        is_attached=name.is_attached,
    )


def _as_regions(areas: list[Area]) -> list[Area]:
    """Those that a region column can mean: not Canada by "CA", but the country by "US"."""
    regions = [area for area in areas if "/" in area.path]
    if any(area.level == 1 and area.naming is Naming.MAIN for area in regions):
        return regions
    return regions + [a for a in areas if "/" not in a.path and a.naming is Naming.MAIN]
