"""Whether a name, where it stands in its row, can be read as a certain town or area at all."""

from collections.abc import Callable, Collection

from timetiles_dagster.geocoders.gazetteer import vocabulary
from timetiles_dagster.geocoders.gazetteer.claims import (
    CITY_STATE_KM,
    LARGE_CITY,
    METROPOLIS,
    SIZEABLE,
)
from timetiles_dagster.geocoders.gazetteer.clues import Clue
from timetiles_dagster.geocoders.gazetteer.records import Area, Naming, Town

_SUBURBS_KM = 15


def town_may_be_meant(town: Town, position: int, row: list[Clue], agree: Collection[int]) -> bool:
    """Whether the name can mean the town. A word, street or building needs an area to show it."""
    own = row[position]
    if own.part.follows_number and town.path[:2] in vocabulary.HOUSE_NUMBER_FIRST:
        return False
    if own.is_attached and town.population < SIZEABLE:
        # Rice University is not in Rice, Texas, so a building takes a county.
        level = 2 if own.is_inside_a_town else 1
    elif own.key in vocabulary.EVERYDAY_WORDS or (own.is_street and town.population < LARGE_CITY):
        level = 1
    else:
        return True
    return any(area.level >= level and area.holds(town) for n in agree for area in row[n].areas)


def town_is_all_it_says(town: Town, position: int, row: list[Clue], agree: Collection[int]) -> bool:
    """Whether the row names nothing smaller. In "X, Valencia", X may be an unknown town."""
    own = row[position]
    if own.cell == "region" and (smaller := [c for c in row[:position] if c.cell != "region"]):
        # It can be the city of a street or a venue, but not of another town.
        has_town = any(c.cell == "city" or (c.towns and not c.is_inside_a_town) for c in smaller)
        return town.population >= LARGE_CITY and not has_town
    if any(clue.kind == "town" and not (clue.towns or clue.areas) for clue in row[:position]):
        return not any(area.holds(town) and area.radius_km > CITY_STATE_KM for area in own.areas)
    if not position or own.kind or own.part.follows_number or position - 1 in agree:
        return True
    before = row[position - 1]
    if before.key == own.key or before.cell != own.cell:
        return True
    if before.is_inside_a_town or before.part.follows_number:
        return True
    around = [row[n].areas for n in agree if any(area.holds(town) for area in row[n].areas)]
    return not any(
        _is_wider(area, town) and all(any(a.holds(area) for a in each) for each in around)
        for area in own.areas
    )


def may_stand_for_area(town: Town, position: int, row: list[Clue]) -> bool:
    """Whether a name before it may be a hamlet in the area that is called after the town."""
    own = row[position]
    has_unknown = any(not (c.towns or c.areas or c.is_inside_a_town) for c in row[:position])
    return (
        has_unknown
        and own.cell != "city"
        and any(area.holds(town) and area.radius_km > _SUBURBS_KM for area in own.areas)
    )


def area_is_all_it_says(
    area: Area, own: Clue, row: list[Clue], is_home: Callable[[Area], bool]
) -> bool:
    """Whether the row names nothing smaller than the area, which is else no answer for it."""
    others = [clue for clue in row if (clue.cell, clue.key) != (own.cell, own.key)]
    if own.is_attached or not all(any(each.holds(area) for each in c.areas) for c in others):
        return False
    if own.cell == "country" or (area.level == 0 and area.naming is not Naming.CODE):
        return True
    has_context = bool(others) or is_home(area)
    if own.cell == "region":
        is_vague = own.key in vocabulary.EVERYDAY_WORDS or own.key.isdigit() or len(own.key) < 2
        return has_context or not is_vague
    if has_context:
        return own.cell == "text" and not own.part.follows_number
    is_plain = area.naming is Naming.MAIN and len(own.key) > 3
    least = LARGE_CITY if is_plain or not area.is_well_known else METROPOLIS
    return area.naming is not Naming.CODE and area.population >= least


def _is_wider(area: Area, town: Town) -> bool:
    if area.country != town.path[:2] or area.naming is Naming.CODE:
        return False
    if not area.holds(town):
        return town.population < LARGE_CITY
    return not area.is_gathered or (town.population < SIZEABLE and area.is_well_known)
