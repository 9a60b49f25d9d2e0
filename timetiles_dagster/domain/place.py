"""What a row says about its place, and what a geocoder makes of it."""

from collections.abc import Callable
from typing import Literal, NamedTuple

Precision = Literal["point", "address", "city", "region", "country"]


class Place(NamedTuple):
    """A row's place. Each part is as written, or None. Commas join a part's several columns."""

    text: str | None = None
    """Anything from an address to "Springfield, IL"."""
    city: str | None = None
    region: str | None = None
    country: str | None = None
    venue: str | None = None
    within: str | None = None
    """Further areas, such as a county."""
    postal_code: str | None = None

    @property
    def cells(self) -> tuple[str | None, ...]:
        """Its parts, from the smallest to the largest."""
        smaller = self.venue, self.text, self.city, self.postal_code
        return *smaller, self.within, self.region, self.country

    def __str__(self) -> str:
        return ", ".join(filter(None, self.cells))


class Location(NamedTuple):
    latitude: float
    longitude: float
    precision: Precision
    source: str
    country: str | None = None
    """Its ISO code, from the gazetteer alone."""


class Namesake(NamedTuple):
    name: str
    latitude: float
    longitude: float


class Unresolved(NamedTuple):
    candidates: tuple[Namesake, ...] = ()
    """Those between which nothing decides. Empty when the place is unknown."""


Locate = Callable[[Place], Location | Unresolved]

Extent = Literal["country", "region", "nearby", "other"]
"""What a name is to a place: its country, an area around it, a town near it, or none."""


class Atlas(NamedTuple):
    """The offline gazetteer. Its first use may take seconds, so it is asked only in doubt."""

    locate: Locate
    extent: Callable[[str, Place], Extent | None]
    """None if the place names no known town."""
    people_near: Callable[[float, float], int]
    """How many live in the towns within some 25 km of a latitude and longitude."""


NO_ATLAS = Atlas(lambda _place: Unresolved(), lambda _name, _place: None, lambda _lat, _lon: 0)
