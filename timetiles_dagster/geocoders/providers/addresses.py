"""Which places are worth a provider's time, and which of its answers can be trusted."""

import re
from typing import NamedTuple

from timetiles_dagster.domain.place import Locate, Location, Place, Unresolved
from timetiles_dagster.geocoders.distance import kilometres
from timetiles_dagster.geocoders.gazetteer.parts import is_street, split
from timetiles_dagster.geocoders.gazetteer.place_search import LONGEST_PLACE
from timetiles_dagster.geocoders.gazetteer.spelling import key

FROM_TOWN_KM = 50
SAME_ADDRESS_KM = 5
_POSTAL_CODE = re.compile(r"\s\d{4,}\b")


class Point(NamedTuple):
    latitude: float
    longitude: float


def is_address(place: Place, offline: Location | Unresolved, locate: Locate) -> bool:
    """Whether it says more than a town, and enough that a provider need not guess the town."""
    parts = [part.text for part in split(str(place))] if len(str(place)) <= LONGEST_PLACE else []
    if len(parts) < 2:
        return False
    if isinstance(offline, Unresolved):
        is_decided = not offline.candidates or bool(_POSTAL_CODE.search(str(place)))
        return is_decided and any(map(is_street, parts))
    if offline.precision != "city" or key(parts[0]) in map(key, parts[1:]):
        return False
    if is_street(parts[0]):
        return True
    rest = ", ".join(part.text for part in split(place.text or "")[1:])
    return bool(place.text) and locate(place._replace(text=rest or None)) == offline


def trusted(points: list[Point], town: Location | None) -> Point | None:
    """The best answer near the town or, where no town is known, one that no other contradicts."""
    if town:
        return next((each for each in points if kilometres(each, town) <= FROM_TOWN_KM), None)
    agree = all(kilometres(each, points[0]) <= SAME_ADDRESS_KM for each in points)
    return points[0] if points and agree else None
