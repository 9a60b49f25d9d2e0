"""Where the middle of a country or a region is, by its towns."""

import math
from collections import defaultdict
from collections.abc import Iterable

from timetiles_dagster.domain.distance import kilometres
from timetiles_dagster.geocoders.gazetteer.records import LEAST_POPULATION, Town

_NEAR_KM = 40
_FEW = 0.2


def towns_by_area(towns: Iterable[Town]) -> dict[str, list[Town]]:
    held = defaultdict(list)
    for town in towns:
        path = town.path
        while path:
            held[path].append(town)
            path = path.rpartition("/")[0]
    return held


def middle_and_radius(towns: list[Town]) -> tuple[Town, float]:
    """The middle is the town nearest to the mean of all, so it is never at sea or abroad."""
    points = [_on_globe(town) for town in towns]
    mean = [sum(axis) / len(points) for axis in zip(*points, strict=True)]
    inside_out = sorted(zip([math.dist(point, mean) for point in points], towns, strict=True))
    middle = inside_out[0][1]
    return middle, kilometres(middle, inside_out[len(towns) * 9 // 10][1])


def largest(towns: list[Town]) -> Town:
    return max(towns, key=lambda town: (town.population, town.fame))


def are_gathered(towns: list[Town]) -> bool:
    seat = largest(towns)
    far = [town for town in towns if kilometres(seat, town) > _NEAR_KM]
    return _people(far) <= _FEW * _people(towns)


def _people(towns: list[Town]) -> int:
    return sum(max(town.population, LEAST_POPULATION) for town in towns)


def _on_globe(town: Town) -> tuple[float, float, float]:
    lat, lon = math.radians(town.latitude), math.radians(town.longitude)
    return math.cos(lat) * math.cos(lon), math.cos(lat) * math.sin(lon), math.sin(lat)
