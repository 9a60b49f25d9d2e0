"""A name is judged by the company it keeps: among Portuguese towns, Lagos is not Nigeria's."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import log10
from statistics import median
from typing import NamedTuple

from timetiles_dagster.domain.distance import kilometres
from timetiles_dagster.geocoders.gazetteer.index import Index
from timetiles_dagster.geocoders.gazetteer.records import Area, Town, lineage

FEWEST_WITNESSES = 5
USUAL_SHARE = 0.8
MOST_LIFT = 3.0
ALL_UNKNOWN = -4.0
FAR_OFF = -3.0
_NEVER_FAR_KM = 100
_REMEMBERED = 50_000
_OPEN_MIND = 2
"""So many more places are taken to lie anywhere, which keeps a few witnesses from ruling."""

Namesakes = Sequence[Town | Area]


class _Spot(NamedTuple):
    path: str
    latitude: float
    longitude: float


class Company:
    """Where a sheet's witnesses lie: the towns and regions that it surely names."""

    def __init__(self, index: Index, settled: list[Town | Area], open_: list[Namesakes]) -> None:
        """`settled` is what some places are by their own rows, and `open_` what the rest may be."""
        self._index = index
        unknown = sum(not some for some in open_)
        self._unknown = unknown / (len(settled) + len(open_)) if unknown >= FEWEST_WITNESSES else 0
        self._witnesses = set(map(_spot, _witnesses(settled, open_)))
        if len(self._witnesses) < FEWEST_WITNESSES:
            self._witnesses.clear()
        self._held = Counter(area for each in self._witnesses for area in ["", *lineage(each.path)])
        self._branches = Counter(area.rpartition("/")[0] for area in self._held if area)
        self._lift = lru_cache(_REMEMBERED)(self._lift_of_path)

    def __bool__(self) -> bool:
        return bool(self._witnesses or self._unknown)

    @property
    def is_of_hamlets(self) -> bool:
        """Whether most of its places are too small to be listed."""
        return self._unknown > 0.5

    @cached_property
    def usual_country(self) -> str | None:
        """The country that holds nearly all the witnesses."""
        least = USUAL_SHARE * len(self._witnesses)
        return next((a for a, held in self._held.items() if len(a) == 2 and held >= least), None)

    def is_mostly_in(self, country: str) -> bool:
        return 2 * self._held[country] > len(self._witnesses)

    def against_village(self, town: Town) -> float:
        """Points against a village among many unlisted hamlets, or far from the other places."""
        is_far = False
        if town.path[:2] == self.usual_country:
            middle, reach = self._middle_and_reach
            is_far = kilometres(middle, town) > reach
        return ALL_UNKNOWN * self._unknown**2 + FAR_OFF * is_far

    @cached_property
    def _middle_and_reach(self) -> tuple[_Spot, float]:
        """The witnesses' middle, and twice the distance within which most of them lie."""
        _, latitudes, longitudes = zip(*self._witnesses, strict=True)
        middle = _Spot("", median(latitudes), median(longitudes))
        distances = sorted(kilometres(middle, each) for each in self._witnesses)
        return middle, max(_NEVER_FAR_KM, 2 * distances[int(USUAL_SHARE * (len(distances) - 1))])

    def lift(self, place: Town | Area) -> tuple[float, float]:
        """How much likelier the sheet makes the place's country, and its spot in that country."""
        return self._lift(place.path, _spot(place) in self._witnesses)

    def _lift_of_path(self, path: str, itself: bool) -> tuple[float, float]:
        """Level by level, an area's share of the witnesses is set against its share of the people.

        The more areas they are spread over, the likelier is one more (Witten-Bell smoothing).
        A place that is `itself` a witness does not count as one.
        """
        lifts, parent = [], ""
        for area in lineage(path):
            all_held = self._held[parent] - itself
            if all_held <= 0 or not (people := self._index.people_in(area)):
                break
            expected = people / self._index.people_in(parent)
            unseen = self._branches[parent] + _OPEN_MIND
            held = self._held[area] - itself
            lifts.append(log10((held / expected + unseen) / (all_held + unseen)))
            parent = area
        return _bounded(sum(lifts[:1])), _bounded(sum(lifts[1:]))


def _witnesses(settled: list[Town | Area], open_: list[Namesakes]) -> list[Town | Area]:
    """The sure towns and regions, and doubtful ones too if one country alone has nearly all."""
    options = [{each.path[:2] for each in some} for some in open_ if some]
    options += [{each.path[:2]} for each in settled]
    held = Counter(country for countries in options for country in countries)
    usual = [country for country, count in held.items() if count >= USUAL_SHARE * len(options)]
    at_home = ([each for each in some if [each.path[:2]] == usual] for some in open_)
    sure = settled + [some[0] for some in at_home if len(some) == 1]
    return [each for each in sure if isinstance(each, Town) or each.level]


def _spot(place: Town | Area) -> _Spot:
    return _Spot(place.path, place.latitude, place.longitude)


def _bounded(lift: float) -> float:
    return max(-MOST_LIFT, min(MOST_LIFT, lift))
