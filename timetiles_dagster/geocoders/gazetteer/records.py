"""What the index holds.

A path says where something lies: "US", "US/IL", "US/IL/167". A territory lies under its state, as
in "US/PR".
"""

from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

LEAST_POPULATION = 500
"""What a town is taken to have where GeoNames has no count."""


class Naming(IntEnum):
    """How a name belongs to a place."""

    MAIN = 0
    ALTERNATE = 1
    CODE = 2


class Town(NamedTuple):
    naming: Naming
    name: str
    path: str
    population: int
    latitude: float
    longitude: float
    fame: int = 0
    """How many other names and spellings GeoNames has for it."""


class Area(NamedTuple):
    naming: Naming
    name: str
    path: str
    population: int
    latitude: float
    longitude: float
    country: str
    level: int
    """0 for a country, 1 for a state or the like, 2 for a county or the like."""
    is_well_known: bool
    """False for the counties and districts that ISO 3166-2 does not list."""
    radius_km: float
    """Nine in ten of its towns lie this near its middle."""
    is_gathered: bool
    """Whether nearly all of its people live near its largest town."""

    def holds(self, other: "Town | Area") -> bool:
        return other.path.startswith(self.path) and f"{other.path}/"[len(self.path)] == "/"


def lineage(path: str) -> list[str]:
    """The paths from the country's down to this one."""
    return list(accumulate(path.split("/"), "{}/{}".format))
