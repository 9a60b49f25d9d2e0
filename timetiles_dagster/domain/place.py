"""What a row says about its place, and what a geocoder makes of it."""

from collections.abc import Callable
from typing import Literal, NamedTuple

Precision = Literal["point", "address", "city", "region", "country"]


class Place(NamedTuple):
    """Each part is as written, or None."""

    text: str | None = None
    """Anything from an address to "Springfield, IL"; several such columns are joined by commas."""
    city: str | None = None
    region: str | None = None
    country: str | None = None

    def __str__(self) -> str:
        return ", ".join(part for part in self if part)


class Location(NamedTuple):
    latitude: float
    longitude: float
    precision: Precision
    source: str
    country: str | None = None
    """Its ISO code, from the gazetteer alone."""


class Unresolved(NamedTuple):
    candidates: tuple[str, ...] = ()
    """The namesakes between which nothing decides. Empty when the place is unknown."""


Locate = Callable[[Place], Location | Unresolved]
"""The offline gazetteer. Its first use may take seconds, so it is asked only in doubt."""


def nowhere(_place: Place) -> Unresolved:
    return Unresolved()
