"""Reads a text from its end: countries and regions first, then the town that they leave open."""

from timetiles_dagster.geocoders.distance import kilometres
from timetiles_dagster.geocoders.gazetteer import vocabulary
from timetiles_dagster.geocoders.gazetteer.index import Index
from timetiles_dagster.geocoders.gazetteer.namesakes import DWARFS, LARGE_CITY, Answer, Undecided
from timetiles_dagster.geocoders.gazetteer.parts import Part, is_inside_a_town, is_street, split
from timetiles_dagster.geocoders.gazetteer.records import Area, Naming, Town
from timetiles_dagster.geocoders.gazetteer.scope import WORLD, Scope
from timetiles_dagster.geocoders.gazetteer.spelling import key
from timetiles_dagster.geocoders.gazetteer.town_search import (
    CITY_STATE_KM,
    NEIGHBOURS_KM,
    find_town,
    find_town_or_area,
)

_MOST_WORDS_IN_AREA = 4
_MOST_PARTS = 6


class TextSearch:
    def __init__(self, index: Index, scope: Scope, home: Scope, *, names_town: bool) -> None:
        """`scope` is what the row's other columns say, and `home` the dataset's default country."""
        self._index = index
        self._scope = scope
        self._home = home
        self._names_town = names_town

    def find(self, text: str) -> Answer:
        parts = self._rejoined(split(text)[-_MOST_PARTS:])
        return self._read(parts, self._scope) if parts else Undecided()

    def _read(self, parts: list[Part], scope: Scope) -> Answer:
        *before, last = parts
        narrower = self._narrowed(scope, last.text) if before else None
        if narrower:
            found = self._read(before, narrower)
            if found != Undecided():
                return found
        found = self._find_name(last, scope, is_alone=not before)
        if found == Undecided() and not narrower:
            return self._read_without_commas(parts, scope)
        if not before:
            return found
        if isinstance(found, Area):
            # What came before names something smaller, and the area's middle is not that.
            return Undecided()
        if narrower and not self._is_town_around(found, before[-1], narrower):
            return Undecided()
        if isinstance(found, Town) and self._is_other_city(before[-1], found):
            return Undecided()
        return found

    def _is_other_city(self, part: Part, town: Town) -> bool:
        """Unlike "Soho, London", "Chicago, Boston" is a list or a route."""
        namesakes = self._index.towns(part.text)
        return (
            not is_inside_a_town(part)
            and any(t.naming is Naming.MAIN and t.population >= LARGE_CITY for t in namesakes)
            and all(kilometres(town, namesake) > NEIGHBOURS_KM for namesake in namesakes)
        )

    def _narrowed(self, scope: Scope, name: str) -> Scope | None:
        if len(key(name)) < 2 or key(name).isdigit():
            return None
        areas = self._index.areas(name)
        if narrower := scope.narrowed(areas):
            return narrower
        # The text may repeat what another column says: "Austin, USA" beside "TX".
        repeats = any(area.holds(reading) for area in areas for reading in scope.readings)
        return scope if repeats else None

    def _find_name(self, part: Part, scope: Scope, *, is_alone: bool) -> Answer:
        is_town = self._names_town or part.follows_number
        has_context = scope != WORLD or self._home != WORLD
        has_region = any(area.level > 0 for area in scope.readings)
        must_be_town = (is_town and has_context) or (has_region and not is_alone)
        search = find_town if must_be_town else find_town_or_area
        if self._home == WORLD or (scope != WORLD and not has_region):
            return search(self._index, part, scope)
        at_home = self._home.narrowed(list(scope.readings)) if has_region else self._home
        found = search(self._index, part, at_home) if at_home else Undecided()
        if found != Undecided():
            return found
        # Only a region's or a country's name takes a place out of the default country.
        abroad = find_town_or_area(self._index, part, scope)
        return abroad if has_region or isinstance(abroad, Area) else Undecided()

    @staticmethod
    def _is_town_around(found: Answer, before: Part, areas: Scope) -> bool:
        """In "X, Valencia", X may be a street in the city or an unknown town in the province."""
        if is_inside_a_town(before):
            return True
        if not isinstance(found, Town) or found.population < LARGE_CITY:
            return False
        return all(
            area.level > 0
            and (not area.is_well_known or (area.holds(found) and area.radius_km <= CITY_STATE_KM))
            for area in areas.readings
            if area.holds(found) or area.population * DWARFS > found.population
        )

    def _read_without_commas(self, parts: list[Part], scope: Scope) -> Answer:
        """Cuts an area off the last part, as in "Springfield IL" or "Campinas/SP"."""
        *before, last = parts
        words = last.text.replace("/", " ").replace("-", " ").split()
        if is_street(last.text) or self._index.areas(last.text):
            return Undecided()
        for cut in range(max(1, len(words) - _MOST_WORDS_IN_AREA), len(words)):
            name, area = " ".join(words[:cut]), " ".join(words[cut:])
            narrower = self._narrowed(scope, area)
            # "West Texas" is not the town of West.
            if narrower and (area.isupper() or key(name) not in vocabulary.EVERYDAY_WORDS):
                found = self._read([*before, last._replace(text=name)], narrower)
                return Undecided() if isinstance(found, Area) else found
        return Undecided()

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
        whole, qualifiers = self._index.areas(both), self._index.areas(second)
        if not qualifiers:
            return bool(whole or self._index.towns(both))
        # "Congo (Kinshasa)" is one name, and "Hong Kong, China" two.
        return any(
            area.level == 0 and not any(other.holds(area) for other in qualifiers) for area in whole
        )
