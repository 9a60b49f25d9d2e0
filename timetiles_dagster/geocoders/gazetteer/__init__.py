"""The offline geocoder, on GeoNames' towns. A wrong dot on a map is worse than none."""

from collections.abc import Sequence
from pathlib import Path

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.place import Location, Place, Precision, Unresolved
from timetiles_dagster.geocoders.gazetteer.company import KNOWN_ABROAD, Answers, bare_towns
from timetiles_dagster.geocoders.gazetteer.index import Index
from timetiles_dagster.geocoders.gazetteer.namesakes import Undecided
from timetiles_dagster.geocoders.gazetteer.place_search import countries_named, find_place
from timetiles_dagster.geocoders.gazetteer.records import Area, Town
from timetiles_dagster.geocoders.gazetteer.scope import WORLD, Scope

SOURCE = "geonames"
MOST_CANDIDATES = 10


class Gazetteer:
    """Cheap to make: the index is opened, or built, on the first look-up."""

    def __init__(self, cache_dir: Path | None = None) -> None:
        self._index = Index(cache_dir)

    def locate(self, place: Place, default_country: str | None = None) -> Location | Unresolved:
        """`default_country`, a name or a code, is for the places that name no country."""
        found = find_place(self._index, place, self._home(default_country))
        if isinstance(found, Undecided):
            return self._unresolved(found.candidates)
        precision: Precision = "city"
        if isinstance(found, Area):
            precision = "region" if found.level else "country"
        return Location(found.latitude, found.longitude, precision, SOURCE, found.path[:2])

    def doubts(self, answers: Answers, country: str) -> dict[Place, Unresolved]:
        """The bare names that were put abroad, though `country` has or may have a namesake."""
        doubted, home = {}, self._home(country)
        for place, town in bare_towns(answers).items():
            if town.country != country:
                abroad, near = (find_place(self._index, place, where) for where in (WORLD, home))
                rivals = near.candidates if isinstance(near, Undecided) else [near]
                if isinstance(abroad, Undecided) or near == abroad:
                    continue
                if abroad.population < KNOWN_ABROAD or any(map(home.holds, rivals)):
                    doubted[place] = self._unresolved([abroad, *rivals])
        return doubted

    def country_code(self, name: str) -> str | None:
        """The ISO 3166-1 two-letter code, or None unless this names exactly one country."""
        countries = countries_named(self._index, name)
        return countries[0].country if len(countries) == 1 else None

    def close(self) -> None:
        self._index.close()

    def _unresolved(self, candidates: Sequence[Town | Area]) -> Unresolved:
        largest = sorted(candidates, key=lambda each: -each.population)[:MOST_CANDIDATES]
        return Unresolved(tuple(dict.fromkeys(map(self._index.label, largest))))

    def _home(self, default_country: str | None) -> Scope:
        if not default_country:
            return WORLD
        if not self.country_code(default_country):
            raise UsageError(
                f'default_country: "{default_country}" does not name one country. '
                "Use its two-letter code, such as DE or US."
            )
        return Scope(tuple(countries_named(self._index, default_country)))
