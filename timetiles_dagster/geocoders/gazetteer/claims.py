"""How good a claim a place has to a name, before the rest of the row is heard.

Scores are powers of ten: one more point is ten times the people, or ten times as likely.
"""

from collections.abc import Iterator
from difflib import SequenceMatcher
from math import log10
from unicodedata import normalize

from timetiles_dagster.domain.distance import kilometres
from timetiles_dagster.geocoders.gazetteer import vocabulary
from timetiles_dagster.geocoders.gazetteer.clues import Clue
from timetiles_dagster.geocoders.gazetteer.records import LEAST_POPULATION, Area, Naming, Town
from timetiles_dagster.geocoders.gazetteer.spelling import key, words
from timetiles_dagster.geocoders.gazetteer.unspaced import is_unspaced

LARGE_CITY = 100_000
METROPOLIS = 1_000_000
CITY_STATE_KM = 30
_KNOWN_BY_ANY_NAME = 500_000
SIZEABLE = 15_000
_SHORT_NAME = 4
_ALIKE = 0.6
_OUTSHINES = 50
"""Times the people, with which Rome keeps its claim to Roma against towns that are called so."""

# Most short words are a village somewhere, so the shorter the name, the more people it takes.
_PEOPLE_BY_LETTERS = ((2, 10_000_000), (_SHORT_NAME, LARGE_CITY), (8, SIZEABLE))
_PEOPLE_FOR_LONG_NAME = 2_500

OTHER_NAME_OF_CITY = -0.7
SHORT_NAME_OF_CITY = -1.0
OTHER_NAME_OF_TOWN = -2.2
OTHER_NAME_OF_AREA = -0.7
TOWNS_NAME_FOR_AREA = -2.0
"""Franca is a city, and França is France."""
AREA = -1.0
"""People mean a town more often than an area of its size."""
AREA_FOR_A_TOWN = -1.5
"""In a column of towns, or after a postal code."""
LESSER_AREA = -2.0
ATTACHED = -0.7
"""As Oxford is in "University of Oxford"."""
OTHER_SCRIPT = -0.2
_USUAL_FAME = 10
"""So many other names count neither for a town nor against it."""


def claims(clue: Clue, later: list[Clue]) -> Iterator[tuple[Town | Area, float]]:
    """Each place that the clue may stand for. At 0, a town is just taken on its name alone."""
    bar = _bar(clue) - ATTACHED * clue.is_attached
    towns = [town for town in clue.towns if town.naming is Naming.MAIN or _goes_by(town, clue)]
    towns = [] if clue.kind == "area" else towns
    areas = [] if clue.kind == "town" else clue.areas
    if areas and later and (later[0].cell, later[0].key) == (clue.cell, clue.key):
        # "Panama, Panama" is the city.
        named = [town for town in towns if town.naming is Naming.MAIN or _is_short_for(clue, town)]
        areas = [] if any(area.holds(town) for area in areas for town in named) else areas
    is_for_areas = clue.cell in ("region", "country")
    if areas and is_for_areas:
        # Berlin is all of its state and Leeds of its district, but Aomori is not its prefecture.
        states = [area for area in areas if area.level < 2] or areas
        towns = [town for town in towns if any(_is_most_of(area, town) for area in states)]
    for area in areas:
        if not _may_stand_alone(area, clue):
            continue
        if is_for_areas:
            if any(_is_most_of(area, town) for town in towns):
                continue
        elif any(_is_named_after(area, town, clue) for town in towns):
            continue
        elif clue.cell == "text" or (area.level == 1 and area.naming is Naming.MAIN):
            # "Oklahoma" is not short for Oklahoma City.
            towns = [town for town in towns if town.naming is Naming.MAIN or not area.holds(town)]
        yield area, _area_claim(area, clue) - bar
    for town in towns:
        yield town, _size(town) + _fame(town) + _naming(town, clue) - bar


def _bar(clue: Clue) -> float:
    letters = _letters(clue)
    people = (people for most, people in _PEOPLE_BY_LETTERS if letters <= most)
    return log10(next(people, SIZEABLE if clue.is_inside_a_town else _PEOPLE_FOR_LONG_NAME))


def _letters(clue: Clue) -> int:
    """The length of the name. A Chinese character or a Korean syllable counts as three."""
    signs = normalize("NFC", clue.key)
    return len(signs) * (3 if is_unspaced(signs) else 1)


def _size(place: Town | Area) -> float:
    return log10(max(place.population, LEAST_POPULATION))


def _fame(town: Town) -> float:
    """Points for its other names: Oxford has one in a hundred languages, Oxford, Ohio in few."""
    return log10((1 + town.fame / _USUAL_FAME) / 2)


def _is_most_of(area: Area, town: Town) -> bool:
    is_compact = max(area.radius_km, kilometres(area, town)) <= CITY_STATE_KM
    return is_compact and town.population >= max(LARGE_CITY, area.population / 3)


def _naming(town: Town, clue: Clue) -> float:
    if town.naming is Naming.MAIN:
        return 0
    if not clue.key.isascii():
        # GeoNames' main names are all in Latin letters.
        return OTHER_SCRIPT
    if town.population < LARGE_CITY:
        is_spelling = len(clue.towns) == 1 and _is_alike(clue, town)
        return OTHER_NAME_OF_CITY if is_spelling else OTHER_NAME_OF_TOWN
    if _is_short_for(clue, town):
        return 0
    if any(
        t.naming is Naming.MAIN and _OUTSHINES * t.population > town.population for t in clue.towns
    ):
        return OTHER_NAME_OF_TOWN
    return SHORT_NAME_OF_CITY if len(clue.key) <= _SHORT_NAME else OTHER_NAME_OF_CITY


def _goes_by(town: Town, clue: Clue) -> bool:
    """Whether people mean the town by this other name. Nobody means Hartford by Newtown."""
    if clue.key in vocabulary.EVERYDAY_WORDS or (clue.is_inside_a_town and not clue.is_attached):
        return False
    if len(clue.key) <= 3 and clue.key.isascii() and clue.part.text.isupper():
        return clue.key == "".join(word[0] for word in words(town.name))
    if town.population >= _KNOWN_BY_ANY_NAME or not clue.key.isascii():
        return True
    if clue.is_attached:
        return _is_alike(clue, town)
    others: list[Town | Area] = [a for a in clue.areas if a.level < 2 and not a.holds(town)]
    others += clue.towns
    country = town.path[:2]
    owners = [o.population for o in others if o.naming is Naming.MAIN and o.path[:2] == country]
    if not owners or _is_short_for(clue, town):
        return True
    # In "Austin, Ohio", a wrong state is likelier than an old name of Austintown.
    if town.population < LARGE_CITY <= max(owners):
        return False
    return _is_alike(clue, town)


def _is_alike(clue: Clue, town: Town) -> bool:
    name = key(town.name)
    # The ratio cannot pass where too few letters are shared, which is much quicker to see.
    shared = sum(letter in name for letter in clue.key)
    return (
        2 * shared >= _ALIKE * len(name + clue.key)
        and SequenceMatcher(None, clue.key, name).ratio() >= _ALIKE
    )


def _is_short_for(clue: Clue, town: Town) -> bool:
    typed, full = words(clue.part.text), words(town.name)
    return len(typed) < len(full) and full[: len(typed)] == typed


def _area_claim(area: Area, clue: Clue) -> float:
    # Size does not tell whether "TN" is Tamil Nadu or Tennessee, nor which Congo is meant.
    is_sized = area.naming is not Naming.CODE and clue.cell != "country"
    claim = AREA + (_size(area) if is_sized else log10(METROPOLIS))
    if area.naming is Naming.ALTERNATE:
        is_taken = any(t.naming is Naming.MAIN and t.population >= SIZEABLE for t in clue.towns)
        claim += TOWNS_NAME_FOR_AREA if is_taken else OTHER_NAME_OF_AREA
    claim += LESSER_AREA * (not area.is_well_known or (area.level == 2 and not is_sized))
    return claim + AREA_FOR_A_TOWN * (clue.cell == "city" or clue.part.follows_number)


def _may_stand_alone(area: Area, clue: Clue) -> bool:
    if clue.cell in ("region", "country"):
        return True
    if clue.key in vocabulary.EVERYDAY_WORDS:
        return False
    if area.naming is Naming.CODE:
        return clue.part.text.isupper() and area.level < 2
    if area.naming is Naming.ALTERNATE and clue.key.isascii() and len(clue.key) <= _SHORT_NAME:
        return clue.part.text.isupper() and area.level == 0
    return area.is_well_known or "county" in words(clue.part.text)


def _is_named_after(area: Area, town: Town, clue: Clue) -> bool:
    """Whether the area has the town's name, as São Paulo state. Lima lies beside its region."""
    if not area.holds(town):
        is_beside = town.path[:2] == area.country and kilometres(area, town) <= 2 * area.radius_km
        is_large = town.naming is Naming.MAIN and town.population >= LARGE_CITY
        return area.level > 0 and is_large and is_beside
    if area.radius_km <= CITY_STATE_KM:
        return True
    if area.level == 0:
        return False
    if town.naming is Naming.MAIN or area.level == 2:
        return True
    is_much_of_it = 10 * town.population >= area.population
    if _is_short_for(clue, town):
        return town.population >= METROPOLIS or (is_much_of_it and clue.cell == "city")
    if area.naming is Naming.MAIN:
        # Lisboa is Lisbon, but Pernambuco is no longer Recife.
        return is_much_of_it and _is_alike(clue, town)
    return town.population >= LARGE_CITY
