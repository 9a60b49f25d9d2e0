"""Brings a row's text, city, region and country together."""

from timetiles_dagster.domain.place import Place
from timetiles_dagster.geocoders.distance import kilometres
from timetiles_dagster.geocoders.gazetteer import vocabulary
from timetiles_dagster.geocoders.gazetteer.index import Index
from timetiles_dagster.geocoders.gazetteer.namesakes import (
    SAME_PLACE_KM,
    Answer,
    Undecided,
    dominant,
)
from timetiles_dagster.geocoders.gazetteer.records import Area, Naming, Town
from timetiles_dagster.geocoders.gazetteer.scope import WORLD, Scope
from timetiles_dagster.geocoders.gazetteer.spelling import key
from timetiles_dagster.geocoders.gazetteer.text_search import TextSearch

LONGEST_PLACE = 500


def find_place(index: Index, place: Place, home: Scope) -> Answer:
    if any(part and len(part) > LONGEST_PLACE for part in place):
        return Undecided()
    text, city = (part if part and key(part) else None for part in (place.text, place.city))
    region, country = _stated(place.region), _stated(place.country)
    scope = Scope(tuple(countries_named(index, country))) if country else WORLD
    if country and scope == WORLD:
        return Undecided()
    if region:
        if in_region := _in_region(index, region, scope):
            scope = in_region
        elif city and country and not index.areas(region):
            return _only_town(index, city, scope)
        else:
            return Undecided()
    if country:
        home = WORLD
    if not text and not city:
        return _area_alone(scope, home, region, has_country=bool(country))
    by_text = TextSearch(index, scope, home, names_town=False).find(text) if text else Undecided()
    if not city or not _stated(city):
        return by_text
    # The text may say more of the same town: "Paris, Texas" beside "Paris".
    if isinstance(by_text, Town) and any(by_text[1:] == town[1:] for town in index.towns(city)):
        return by_text
    return TextSearch(index, scope, home, names_town=True).find(city)


def countries_named(index: Index, name: str) -> list[Area]:
    """Several for "Congo". England and the like stand in country columns too."""
    areas = index.areas(name)
    countries = [area for area in areas if area.level == 0]
    return (
        [area for area in countries if area.naming is not Naming.ALTERNATE]
        or countries
        or [a for a in areas if (a.country, a.level) == ("GB", 1) and a.naming is Naming.MAIN]
    )


def _stated(value: str | None) -> str | None:
    name = key(value or "")
    # Without its slash, NA is Namibia or Naples.
    is_blank = not name or name in vocabulary.PLACEHOLDERS or (name == "na" and "/" in str(value))
    return None if is_blank else value


def _in_region(index: Index, name: str, scope: Scope) -> Scope | None:
    areas = index.areas(name)
    # In a region column "CA" is not Canada and "Georgia" not the country, but "PR" is Puerto Rico.
    regions = [area for area in areas if area.level > 0 or "/" in area.path]
    countries = [area for area in areas if area.level == 0 and area.naming is Naming.MAIN]
    # "US" is not the code of Usulután, unless the row is known to be in El Salvador.
    if scope == WORLD and countries and all(area.naming is Naming.CODE for area in regions):
        return Scope(tuple(countries))
    return scope.narrowed(regions) or scope.narrowed(countries)


def _only_town(index: Index, city: str, scope: Scope) -> Answer:
    """Beside a region that is not known, size is no reason to prefer one namesake."""
    found = TextSearch(index, scope, WORLD, names_town=True).find(city)
    if not isinstance(found, Town):
        return found if isinstance(found, Undecided) else Undecided()
    towns = [t for t in index.towns(city) if scope.holds(t) and t.naming <= found.naming]
    rivals = [town for town in towns if kilometres(town, found) > SAME_PLACE_KM]
    return Undecided([found, *rivals]) if rivals else found


def _area_alone(scope: Scope, home: Scope, region: str | None, *, has_country: bool) -> Answer:
    at_home = [area for area in scope.readings if home != WORLD and home.holds(area)]
    areas = at_home or list(scope.readings)
    areas = [area for area in areas if area.is_well_known] or areas
    areas = [area for area in areas if area.naming is not Naming.ALTERNATE] or areas
    if not region:
        return areas[0] if len(areas) == 1 else Undecided(areas)
    if has_country or at_home:
        return dominant(areas)
    name = key(region)
    if name in vocabulary.EVERYDAY_WORDS or name.isdigit() or len(name) < 2:
        return Undecided()
    # Size does not tell whether "TN" is Tamil Nadu or Tennessee.
    if sum(area.level == 1 and area.naming is Naming.CODE for area in areas) > 1:
        return Undecided(areas)
    return dominant(areas)
