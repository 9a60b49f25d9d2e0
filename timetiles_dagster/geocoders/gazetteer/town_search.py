"""One name, in a known scope, to a town; or to an area, where the name is an area's as well."""

import re

from timetiles_dagster.geocoders.distance import kilometres
from timetiles_dagster.geocoders.gazetteer import vocabulary
from timetiles_dagster.geocoders.gazetteer.index import Index
from timetiles_dagster.geocoders.gazetteer.namesakes import (
    DWARFS,
    LARGE_CITY,
    OUTSHINES,
    Answer,
    Undecided,
    contenders,
    dominant,
    is_short_for,
)
from timetiles_dagster.geocoders.gazetteer.parts import Part, is_inside_a_town, is_street
from timetiles_dagster.geocoders.gazetteer.records import Area, Naming, Town
from timetiles_dagster.geocoders.gazetteer.scope import WORLD, Scope
from timetiles_dagster.geocoders.gazetteer.spelling import key, words

CITY_STATE_KM = 30
NEIGHBOURS_KM = 50
_METROPOLIS = 1_000_000
_SIZEABLE = 15_000
_MORE_THAN_A_VILLAGE = 2_500
_SHORT_NAME = 4
_DISTINCTIVE_NAME = 9


def find_town(index: Index, part: Part, scope: Scope) -> Town | Undecided:
    namesakes = index.towns(part.text)
    towns = contenders(_fitting(namesakes, part, scope), part.text)
    if not towns:
        return _twin_towns(index, part, scope)
    found = dominant(towns)
    # "Richmond, CA" is in California by custom, but "Salem, IN" may be India's far larger one.
    if in_state := [town for town in towns if scope.has_state_code_of(town)]:
        if isinstance(found, Undecided):
            found = dominant(in_state)
        elif not scope.has_region_of(found):
            return Undecided([found, *in_state])
    if isinstance(found, Undecided):
        return found
    if scope == WORLD and not _needs_no_context(found, part):
        return Undecided(towns)
    return Undecided() if _is_city_elsewhere(found, namesakes) else found


def find_town_or_area(index: Index, part: Part, scope: Scope) -> Answer:
    """Texas is a state, Berlin a city, and Washington either."""
    town = find_town(index, part, scope)
    towns = [town] if isinstance(town, Town) else [t for t in town.candidates if type(t) is Town]
    areas = [area for area in index.areas(part.text) if _may_stand_alone(area, part, scope)]
    if any(area.level == 0 for area in areas):
        areas = [area for area in areas if area.level < 2]
    areas = [area for area in areas if not any(_yields_to(area, each, part) for each in towns)]
    if not areas:
        return town
    rivals: list[Town | Area] = [*areas, *towns]
    found = dominant(rivals)
    if isinstance(found, Area) and any(_casts_doubt(each, found) for each in towns):
        return Undecided(rivals)
    return town if isinstance(found, Town) else found


def _fitting(namesakes: list[Town], part: Part, scope: Scope) -> list[Town]:
    name = key(part.text)
    towns = [town for town in namesakes if scope.holds(town)]
    if not towns or name in vocabulary.PLACEHOLDERS:
        return []
    if part.follows_number:
        towns = [town for town in towns if town.path[:2] not in vocabulary.HOUSE_NUMBER_FIRST]
    main = [town for town in towns if town.naming is Naming.MAIN]
    if name in vocabulary.EVERYDAY_WORDS:
        return [town for town in main if scope.has_region_of(town)]
    if is_street(part.text):
        return [town for town in main if scope.has_region_of(town) or town.population >= LARGE_CITY]
    return main if is_inside_a_town(Part(part.text)) else towns


def _needs_no_context(town: Town, part: Part) -> bool:
    """Most short words are a village somewhere, so the shorter the name, the larger the town."""
    name = key(part.text)
    letters = len(name.encode())  # A Chinese character says as much as three letters.
    if letters < 3:
        return False
    if town.naming is not Naming.MAIN:
        if letters == 3:
            return name == "".join(word[0] for word in words(town.name))
        return town.population >= (_METROPOLIS if letters <= _SHORT_NAME else LARGE_CITY)
    if letters >= _DISTINCTIVE_NAME and not is_inside_a_town(part):
        return town.population >= _MORE_THAN_A_VILLAGE
    return town.population >= (LARGE_CITY if letters <= _SHORT_NAME else _SIZEABLE)


def _is_city_elsewhere(found: Town, namesakes: list[Town]) -> bool:
    """In "Austin, Ohio", a wrong state is likelier than an old name of Austintown."""
    if found.naming is Naming.MAIN or found.population >= LARGE_CITY:
        return False
    least = max(LARGE_CITY, DWARFS * found.population)
    return any(town.naming is Naming.MAIN and town.population >= least for town in namesakes)


def _twin_towns(index: Index, part: Part, scope: Scope) -> Town | Undecided:
    """The first of a pair such as Dallas/Fort Worth, provided that they are neighbours."""
    names = re.split(r"[/-]", part.text)
    if len(names) == 2 and scope != WORLD:
        first, second = (find_town(index, Part(name), scope) for name in names)
        if type(first) is type(second) is Town and kilometres(first, second) <= NEIGHBOURS_KM:
            return first
    return Undecided()


def _may_stand_alone(area: Area, part: Part, scope: Scope) -> bool:
    name = key(part.text)
    if name in vocabulary.EVERYDAY_WORDS or name in vocabulary.PLACEHOLDERS:
        return False
    if not scope.holds(area):
        return False
    if area.naming is Naming.CODE:
        return part.text.isupper() and len(name) > 1 and scope != WORLD and area.level < 2
    if area.naming is Naming.ALTERNATE and name.isascii() and len(name) <= _SHORT_NAME:
        return part.text.isupper() and area.level == 0
    if area.level == 0 or "county" in words(part.text):
        return True
    is_plain = area.naming is Naming.MAIN and len(name) > 3
    is_prominent = area.population >= (LARGE_CITY if is_plain else _METROPOLIS)
    return area.is_well_known and (is_prominent or scope != WORLD)


def _yields_to(area: Area, town: Town, part: Part) -> bool:
    """Whether the area is named after the town, as São Paulo state is and Oklahoma is not."""
    if not area.holds(town):
        return False
    if area.radius_km <= CITY_STATE_KM:
        return True
    if area.level == 0:
        return False
    least = _METROPOLIS if is_short_for(part.text, town) else LARGE_CITY
    return town.naming is Naming.MAIN or area.level == 2 or town.population >= least


def _casts_doubt(town: Town, area: Area) -> bool:
    if town.naming is not Naming.MAIN:
        return False
    # An area's name in some other language is weak evidence: Franca is a city, França is France.
    if area.naming is not Naming.MAIN:
        return town.population >= _SIZEABLE
    return area.level > 0 and town.population >= max(LARGE_CITY, area.population / OUTSHINES)
