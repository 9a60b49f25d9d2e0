"""A name is judged by the company it keeps: among Portuguese towns, Lagos is not Nigeria's."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import log10

from timetiles_dagster.geocoders.gazetteer.index import Index
from timetiles_dagster.geocoders.gazetteer.records import Area, Town, lineage

FEWEST_WITNESSES = 5
USUAL_SHARE = 0.8
MOST_LIFT = 3.0
ALL_UNKNOWN = -4.0
_REMEMBERED = 50_000
_OPEN_MIND = 2
"""So many more places are taken to lie anywhere, which keeps a few witnesses from ruling."""


class Company:
    """Where a sheet's witnesses lie: its towns and regions that their own rows settle."""

    def __init__(self, index: Index, witnesses: Iterable[Town | Area], unknown: float) -> None:
        """`unknown` is the share of the sheet's places for which there is no candidate."""
        self._index = index
        self.coincidence = ALL_UNKNOWN * unknown**2
        """Against a small town: among hamlets that are not listed, it may be just a namesake."""
        self._witnesses = set(map(_identity, witnesses))
        if len(self._witnesses) < FEWEST_WITNESSES:
            self._witnesses.clear()
        self._held = Counter(area for path, *_ in self._witnesses for area in ["", *lineage(path)])
        self._lift = lru_cache(_REMEMBERED)(self._lift_of_path)
        self._branches = Counter(area.rpartition("/")[0] for area in self._held if area)

    def __bool__(self) -> bool:
        return bool(self._witnesses)

    def usual_country(self) -> str | None:
        """The one that holds nearly all of them."""
        least = USUAL_SHARE * len(self._witnesses)
        return next((a for a, held in self._held.items() if len(a) == 2 and held >= least), None)

    def lift(self, place: Town | Area) -> tuple[float, float]:
        """How much likelier the sheet makes the place's country, and its spot in that country."""
        return self._lift(place.path, _identity(place) in self._witnesses)

    def _lift_of_path(self, path: str, itself: bool) -> tuple[float, float]:
        """Level by level, an area's share of the witnesses is set against its share of the people.

        The more areas they are spread over, the likelier is one more (Witten-Bell smoothing).
        A place that is `itself` a witness does not count as one.
        """
        lifts, parent = [], ""
        for area in lineage(path):
            all_held = self._held[parent] - itself
            if not all_held or not (people := self._index.people_in(area)):
                break
            expected = people / self._index.people_in(parent)
            unseen = self._branches[parent] + _OPEN_MIND
            held = self._held[area] - itself
            lifts.append(log10((held / expected + unseen) / (all_held + unseen)))
            parent = area
        return _bounded(sum(lifts[:1])), _bounded(sum(lifts[1:]))


def _identity(place: Town | Area) -> tuple[str, float, float]:
    return place.path, place.latitude, place.longitude


def _bounded(lift: float) -> float:
    return max(-MOST_LIFT, min(MOST_LIFT, lift))
