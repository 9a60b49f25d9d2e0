"""The offline geocoder, on GeoNames' towns. A wrong dot on a map is worse than none."""

from pathlib import Path

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.place import Location, Place, Precision, Unresolved
from timetiles_dagster.geocoders.gazetteer.index import Index
from timetiles_dagster.geocoders.gazetteer.namesakes import Undecided
from timetiles_dagster.geocoders.gazetteer.place_search import countries_named, find_place
from timetiles_dagster.geocoders.gazetteer.records import Area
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
            largest = sorted(found.candidates, key=lambda each: -each.population)[:MOST_CANDIDATES]
            return Unresolved(tuple(dict.fromkeys(map(self._index.label, largest))))
        precision: Precision = "city"
        if isinstance(found, Area):
            precision = "region" if found.level else "country"
        return Location(found.latitude, found.longitude, precision, SOURCE)

    def country_code(self, name: str) -> str | None:
        """The ISO 3166-1 two-letter code, or None unless this names exactly one country."""
        countries = countries_named(self._index, name)
        return countries[0].country if len(countries) == 1 else None

    def close(self) -> None:
        self._index.close()

    def _home(self, default_country: str | None) -> Scope:
        if not default_country:
            return WORLD
        if not self.country_code(default_country):
            raise UsageError(
                f'default_country: "{default_country}" does not name one country. '
                "Use its two-letter code, such as DE or US."
            )
        return Scope(tuple(countries_named(self._index, default_country)))
