"""One name, in a known scope, to a town; or to an area, where the name is an area's as well."""

import re

from timetiles_dagster.geocoders.gazetteer import vocabulary
from timetiles_dagster.geocoders.gazetteer.index import Index
from timetiles_dagster.geocoders.gazetteer.namesakes import (
    LARGE_CITY,
    Answer,
    Undecided,
    contenders,
    dominant,
)
from timetiles_dagster.geocoders.gazetteer.parts import Part, is_street
from timetiles_dagster.geocoders.gazetteer.records import Area, Naming, Town, kilometres
from timetiles_dagster.geocoders.gazetteer.scope import WORLD, Scope
from timetiles_dagster.geocoders.gazetteer.spelling import key

CITY_STATE_KM = 30
# Most namesakes of a village are too small for the gazetteer, so being the only one proves little.
_KNOWN_WORLDWIDE = 5_000
_METROPOLIS = 1_000_000
_SHORTEST_NAME = 4
_TWIN_TOWNS_KM = 50


def find_town(index: Index, part: Part, scope: Scope) -> Town | Undecided:
    towns = contenders([town for town in index.towns(part.text) if _fits(town, part, scope)])
    if not towns:
        return _twin_towns(index, part, scope)
    found = dominant(towns)
    # "Richmond, CA" is in California by custom, but "Salem, IN" may be India's far larger one.
    if in_state := [town for town in towns if scope.has_state_code_of(town)]:
        if isinstance(found, Undecided):
            return dominant(in_state)
        if not scope.has_region_of(found):
            return Undecided([found, *in_state])
    if scope == WORLD and isinstance(found, Town) and found.population < _KNOWN_WORLDWIDE:
        return Undecided(towns)
    return found


def find_town_or_area(index: Index, part: Part, scope: Scope) -> Answer:
    """ "Texas" is a state, "Berlin" a city, and "Washington" either."""
    town = find_town(index, part, scope)
    areas = [area for area in index.areas(part.text) if _may_stand_alone(area, part, scope)]
    towns = [town] if isinstance(town, Town) else [t for t in town.candidates if type(t) is Town]
    areas = [area for area in areas if not any(_yields_to(area, town) for town in towns)]
    if not areas:
        return town
    rivals: list[Town | Area] = [*areas, *towns]
    found = dominant(rivals)
    if isinstance(found, Area):
        # An area's name in some other language is weak evidence against a town's own.
        is_doubtful = found.naming is not Naming.MAIN and any(
            town.naming is Naming.MAIN and town.population >= _KNOWN_WORLDWIDE for town in towns
        )
        return Undecided([found, *towns]) if is_doubtful else found
    return town if isinstance(found, Town) else found


def _fits(town: Town, part: Part, scope: Scope) -> bool:
    name = key(part.text)
    if not scope.holds(town) or name in vocabulary.PLACEHOLDERS:
        return False
    if part.follows_number and town.path[:2] in vocabulary.HOUSE_NUMBER_FIRST:
        return False
    is_main = town.naming is Naming.MAIN
    if name in vocabulary.EVERYDAY_WORDS:
        return is_main and scope.has_region_of(town)
    if is_street(part.text):
        return is_main and (scope.has_region_of(town) or town.population >= 10 * _KNOWN_WORLDWIDE)
    if scope == WORLD and name.isascii() and len(name) < _SHORTEST_NAME:
        return town.population >= (LARGE_CITY if is_main else _METROPOLIS) and len(name) > 2
    return is_main or scope != WORLD or town.population >= LARGE_CITY // 2


def _twin_towns(index: Index, part: Part, scope: Scope) -> Town | Undecided:
    """ "Dallas/Fort Worth" is the first of the two, provided that they are neighbours."""
    names = re.split(r"[/-]", part.text)
    if len(names) == 2 and scope != WORLD:
        first, second = (find_town(index, Part(name), scope) for name in names)
        if type(first) is type(second) is Town and kilometres(first, second) <= _TWIN_TOWNS_KM:
            return first
    return Undecided()


def _may_stand_alone(area: Area, part: Part, scope: Scope) -> bool:
    name = key(part.text)
    if name in vocabulary.EVERYDAY_WORDS or name in vocabulary.PLACEHOLDERS:
        return False
    if area.naming is Naming.CODE or (name.isascii() and len(name) < _SHORTEST_NAME):
        is_code = part.text.isupper() and len(name) > 1
        is_plain = area.level == 0 and area.naming is Naming.MAIN
        return scope.holds(area) and (is_plain or (is_code and scope != WORLD and area.level < 2))
    return scope.holds(area) and (area.is_well_known or " county" in part.text.lower())


def _yields_to(area: Area, town: Town) -> bool:
    """Whether the area is named after the town, as the state of São Paulo is."""
    if not area.holds(town):
        return False
    if area.radius_km <= CITY_STATE_KM:
        return True
    return area.level > 0 and (
        town.naming is Naming.MAIN or area.level == 2 or town.population >= _METROPOLIS
    )
