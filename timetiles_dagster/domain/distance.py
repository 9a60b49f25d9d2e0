"""The great-circle distance. geopy has it too, but importing that loads every provider's client."""

import math
from typing import Protocol

EARTH_RADIUS_KM = 6_371


class Located(Protocol):
    @property
    def latitude(self) -> float: ...

    @property
    def longitude(self) -> float: ...


def kilometres(one: Located, other: Located) -> float:
    lat1, lat2 = math.radians(one.latitude), math.radians(other.latitude)
    across = math.sin(math.radians(other.longitude - one.longitude) / 2) ** 2
    haversine = math.sin((lat2 - lat1) / 2) ** 2 + math.cos(lat1) * math.cos(lat2) * across
    # Turned coordinates can give a latitude beyond 90, where rounding may leave this below zero.
    return 2 * EARTH_RADIUS_KM * math.asin(min(1, math.sqrt(abs(haversine))))
