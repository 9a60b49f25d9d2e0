"""The offline geocoder, on GeoNames' towns. A wrong dot on a map is worse than none."""

from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.place import Atlas, Location, Place, Unresolved
from timetiles_dagster.geocoders.gazetteer.clues import Clues
from timetiles_dagster.geocoders.gazetteer.index import Index
from timetiles_dagster.geocoders.gazetteer.locator import Locator
from timetiles_dagster.geocoders.gazetteer.records import Area


class Gazetteer:
    """Finds places by name. The index is opened, or built, only on the first look-up."""

    def __init__(self, cache_dir: Path | None = None) -> None:
        self._index = Index(cache_dir)
        self._clues = Clues(self._index)

    def locate(self, place: Place, default_country: str | None = None) -> Location | Unresolved:
        """Locate a place by its own row. `default_country` is for rows that name none."""
        return self.for_sheet([], default_country).locate(place)

    def for_sheet(self, places: Iterable[Place], default_country: str | None) -> Locator:
        return Locator(self._index, self._clues, self._home(default_country), places)

    def atlas(self, default_country: str | None) -> Atlas:
        """The look-ups that the domain may ask for, each made when asked and then remembered."""
        locator = cache(partial(self.for_sheet, [], default_country))
        return Atlas(
            locate=cache(lambda place: locator().locate(place)),
            extent=cache(lambda name, place: locator().extent(name, place)),
            people_near=self._index.people_near,
        )

    def country_code(self, name: str) -> str | None:
        """The ISO 3166-1 two-letter code, or None unless this names exactly one country."""
        countries = self._clues.countries(name)
        return countries[0].country if len(countries) == 1 else None

    def close(self) -> None:
        self._index.close()

    def _home(self, default_country: str | None) -> tuple[Area, ...]:
        if not default_country:
            return ()
        if not self.country_code(default_country):
            raise UsageError(
                f'default_country: "{default_country}" does not name one country. '
                "Use its two-letter code, such as DE or US."
            )
        return tuple(self._clues.countries(default_country))
