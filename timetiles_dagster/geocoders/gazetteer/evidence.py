"""What the other names in a row say for or against a candidate. The unit is that of `claims`."""

from math import inf

from timetiles_dagster.domain.distance import kilometres
from timetiles_dagster.geocoders.gazetteer import vocabulary
from timetiles_dagster.geocoders.gazetteer.claims import LARGE_CITY, METROPOLIS
from timetiles_dagster.geocoders.gazetteer.clues import Clue
from timetiles_dagster.geocoders.gazetteer.names import NEIGHBOURS_KM
from timetiles_dagster.geocoders.gazetteer.records import Area, Naming, Town

IN_REGION = 4.5
"""Above a country: "Richmond, CA" is in California by custom, though Canada's is larger."""
IN_COUNTY = 4.0
IN_COUNTRY = 3.0
NEAR_CITY = 2.9
HINT = 1.5
"""From a small town nearby, or a county next door."""
OUT_OF_ORDER = 0.5
"""The share that is left for a name that stands before the candidate's."""
AFTER_STREET = 1.0
SLIGHT = -1.0
"""From a street, a building or a word such as "North" after the town."""
UNKNOWN_REGION = -2.0
UNEXPLAINED = -3.0
"""From a name that may be an informal region, a venue or the true town."""
RULED_OUT = -inf

_NEXT_DOOR_KM = 15

Support = dict[int, float]


def support(place: Town | Area, position: int, row: list[Clue]) -> Support:
    """By position, the weight of each name that is an area around the place or a town near it."""
    own, found = row[position], {}
    for n, clue in enumerate(row):
        if n == position or not (clue.areas or clue.towns):
            continue
        # The text may say more of the city column's town: "Paris, Texas" beside "Paris".
        qualifies = n > position or (n and clue.cell != own.cell and row[n - 1].key == own.key)
        if not qualifies and (clue.key == own.key or clue.key in vocabulary.EVERYDAY_WORDS):
            continue
        weight = _around(clue, place, row)
        if not weight and isinstance(place, Town) and clue.key != own.key:
            weight = _nearby(clue, place, row)
        if weight:
            found[n] = weight if qualifies else weight * OUT_OF_ORDER
    return found


def names_its_area(agree: Support) -> bool:
    return max(agree.values(), default=0) >= IN_COUNTRY


def follows_street(place: Town | Area, position: int, row: list[Clue]) -> bool:
    """Whether a street precedes it. Where numbers come first, a suburb may follow one too."""
    is_after = position > 0 and row[position - 1].is_street and not row[position - 1].is_attached
    return is_after and place.path[:2] not in vocabulary.HOUSE_NUMBER_FIRST


def against_from_after(
    place: Town | Area, position: int, row: list[Clue], agree: Support, has_postal_code: bool
) -> float:
    """The worst that a later name says against it. Any venue may follow a whole address."""
    own, worst = row[position], 0.0
    is_after_street = follows_street(place, position, row)
    for n, clue in enumerate(row[position + 1 :], position + 1):
        if clue.key == own.key:
            continue
        if not own.part.postal_code and _ends_whole_address(n, position, row):
            return RULED_OUT
        if n in agree:
            continue
        if _is_informal(clue, own, place, row, agree):
            clue = clue._replace(areas=[])
        is_venue = has_postal_code and clue.cell == own.cell
        may_be_venue = is_after_street and clue.cell == own.cell and not clue.towns
        level = None if _cities(clue) else _other_level(clue, place)
        if _cities(clue) and not is_venue:
            weight = RULED_OUT
        elif level is not None and not (is_venue and level == 2):
            # Regions are split and merged, so a county that agrees outvotes one.
            weight = UNEXPLAINED if 0 < level < _finest_level(place, row, agree) else RULED_OUT
        elif has_postal_code:
            weight = 0
        elif _is_word(clue) or may_be_venue or (own.cell, clue.cell) == ("venue", "text"):
            weight = SLIGHT
        elif clue.cell == "region" and agree and not _is_town_in(clue, place.path[:2]):
            weight = UNKNOWN_REGION
        else:
            weight = UNEXPLAINED
        worst = min(worst, weight)
    return worst


def against_from_before(town: Town, position: int, row: list[Clue], agree: Support) -> float:
    """The worst that an earlier name says. Unlike "Soho, London", "Chicago, Boston" is a list."""
    own, worst = row[position], 0.0
    if any(_contradicts(town, n, row) for n in range(position) if n not in agree):
        return RULED_OUT
    for n in reversed(range(0 if own.part.follows_number else position)):
        clue = row[n]
        if clue.cell != own.cell or clue.is_street:
            break
        if n in agree or clue.key == own.key or _is_word(clue) or clue.is_attached:
            continue
        if any(c.path[:2] == town.path[:2] or not names_its_area(agree) for c in _cities(clue)):
            return RULED_OUT
        is_in_address = clue.part.follows_number or (n > 0 and row[n - 1].is_street)
        is_town = is_in_address and any(each.naming is Naming.MAIN for each in clue.towns)
        if is_town or any(a.level == 0 and a.naming is Naming.MAIN for a in clue.areas):
            worst = UNEXPLAINED
        elif not agree and any(each.naming is Naming.MAIN for each in clue.towns):
            worst = min(worst, SLIGHT)
    return worst


def _ends_whole_address(n: int, position: int, row: list[Clue]) -> bool:
    """Whether clue `n` ends a later address, as in "Berlin, Hauptstr. 5, 14467 Potsdam"."""
    clue = row[n]
    has_town = clue.part.follows_number and any(t.naming is Naming.MAIN for t in clue.towns)
    return has_town and n - 1 > position and row[n - 1].is_street


def _contradicts(town: Town, n: int, row: list[Clue]) -> bool:
    """Whether an address in an earlier cell ends in another region or country."""
    clue = row[n]
    if not n or row[n - 1].cell != clue.cell or row[n + 1].cell == clue.cell or clue.towns:
        return False
    # A code there is as likely a floor or a wing.
    named = clue._replace(areas=[area for area in clue.areas if area.naming is not Naming.CODE])
    return _other_level(named, town) in (0, 1) and not any(a.holds(town) for a in clue.areas)


def _around(clue: Clue, place: Town | Area, row: list[Clue]) -> float:
    best = 0.0
    for area in clue.areas:
        if area.holds(place):
            if area.level == 0 or clue.cell == "country":
                best = max(best, IN_COUNTRY)
            elif area.level == 1 or not _is_overshadowed(area, clue, row):
                best = max(best, IN_REGION if area.is_well_known else IN_COUNTY)
    return best


def _nearby(clue: Clue, place: Town, row: list[Clue]) -> float:
    country, best = place.path[:2], 0.0
    for area in clue.areas:
        if area.country == country and area.level == 1 and area.naming is Naming.CODE:
            return 0
        # Counties are redrawn, and a city is often cut out of the one around it.
        if area.country == country and area.level == 2 and not _is_overshadowed(area, clue, row):
            reach = min(area.radius_km + _NEXT_DOOR_KM, NEIGHBOURS_KM)
            best = max(best, HINT * (kilometres(area, place) <= reach))
    for town in clue.towns:
        is_large = town.population >= LARGE_CITY
        is_plain = is_large or (town.naming is Naming.MAIN and not _is_word(clue))
        if is_plain and town.path[:2] == country and kilometres(town, place) <= NEIGHBOURS_KM:
            best = max(best, NEAR_CITY if is_large else HINT)
    return best


def _other_level(clue: Clue, place: Town | Area) -> int | None:
    """The level of the area that it plainly names, unlike "North West" or an obscure one abroad."""
    if clue.is_attached or clue.key in vocabulary.EVERYDAY_WORDS:
        return None
    plain = (area for area in clue.areas if _is_plainly_named(area, clue, place))
    return max((area.level for area in plain), default=None)


def _is_plainly_named(area: Area, clue: Clue, place: Town | Area) -> bool:
    if area.level == 0 or area.country == place.path[:2] or clue.cell == "region":
        return True
    if area.naming is Naming.ALTERNATE:
        return area.level == 1 and area.population >= METROPOLIS
    return area.level == 1 or (area.is_well_known and area.naming is Naming.MAIN)


def _is_informal(
    clue: Clue, own: Clue, place: Town | Area, row: list[Clue], agree: Support
) -> bool:
    """Whether it means no listed area: "Birmingham, Midlands, UK" is not in Zimbabwe's."""
    country = place.path[:2]
    if not clue.areas or any(area.country == country or area.level == 0 for area in clue.areas):
        return False
    has_country = any(area.level == 0 and area.holds(place) for n in agree for area in row[n].areas)
    return has_country and not any(area.holds(town) for area in clue.areas for town in own.towns)


def _finest_level(place: Town | Area, row: list[Clue], agree: Support) -> int:
    """The finest level of the areas around it that a region column names in full."""
    areas = (area for n in agree if row[n].cell == "region" for area in row[n].areas)
    return max((a.level for a in areas if a.holds(place) and a.naming != Naming.CODE), default=0)


def _is_overshadowed(county: Area, clue: Clue, row: list[Clue]) -> bool:
    """Whether a state is meant instead, as in "Salem, Washington" unless Indiana follows."""
    if not any(area.level == 1 and area.country == county.country for area in clue.areas):
        return False
    return not any(area.level == 1 and area.holds(county) for each in row for area in each.areas)


def _cities(clue: Clue) -> list[Town]:
    if clue.is_attached or clue.kind == "area" or (clue.cell == "region" and clue.areas):
        return []
    return [t for t in clue.towns if t.naming is Naming.MAIN and t.population >= LARGE_CITY]


def _is_town_in(clue: Clue, country: str) -> bool:
    return any(town.naming is Naming.MAIN and town.path[:2] == country for town in clue.towns)


def _is_word(clue: Clue) -> bool:
    return clue.is_inside_a_town or clue.key in vocabulary.EVERYDAY_WORDS
