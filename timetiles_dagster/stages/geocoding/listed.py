"""Finding a place in a list by its name, as `pins` has it."""

import re
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from timetiles_dagster.domain.place import Place
from timetiles_dagster.geocoders.gazetteer.spelling import words

_SPACE_OUTSIDE_NUMBERS = re.compile(r"(?<!\d) | (?!\d)")

T = TypeVar("T")


class ByPlace(Generic[T]):
    def __init__(self, entries: Mapping[str, T], reserved: Iterable[Place] = ()) -> None:
        """The entry of a `reserved` place serves no other."""
        self._entries = {_key(name): entry for name, entry in entries.items()}
        self._reserved = {_key(str(place)) for place in reserved} if entries else set()

    def get(self, place: Place) -> T | None:
        """The entry for the whole place, or else for it without the cells that only add to it."""
        if not self._entries:
            return None
        plain = place._replace(within=None, postal_code=None)
        whole, *loose = (_key(str(each)) for each in (place, plain, plain._replace(venue=None)))
        names = [whole, *(name for name in loose if name not in self._reserved)]
        return next((self._entries[name] for name in names if name in self._entries), None)


def _key(name: str) -> str:
    """Spaces count only between digits: 1 23rd Street is not 12 3rd Street."""
    return _SPACE_OUTSIDE_NUMBERS.sub("", " ".join(words(name))) or name
