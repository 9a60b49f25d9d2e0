"""Each candidate collects evidence from all of its row's names and postal codes."""

from collections.abc import Iterator
from typing import NamedTuple

from timetiles_dagster.geocoders.gazetteer import evidence
from timetiles_dagster.geocoders.gazetteer.claims import LARGE_CITY, claims
from timetiles_dagster.geocoders.gazetteer.clues import Cell, Clue
from timetiles_dagster.geocoders.gazetteer.evidence import IN_COUNTRY, RULED_OUT
from timetiles_dagster.geocoders.gazetteer.index import Index
from timetiles_dagster.geocoders.gazetteer.postal import codes_of_row, postal_evidence
from timetiles_dagster.geocoders.gazetteer.readings import (
    area_is_all_it_says,
    may_stand_for_area,
    town_is_all_it_says,
    town_may_be_meant,
)
from timetiles_dagster.geocoders.gazetteer.records import Area, Town
from timetiles_dagster.geocoders.gazetteer.row import Row

_NAMING_CELLS: tuple[tuple[Cell, ...], ...] = (
    ("city",),
    ("venue", "text"),
    ("region",),
    ("country",),
)


class Surroundings(NamedTuple):
    """What is known of a place from outside its row."""

    default_countries: tuple[Area, ...] = ()
    sheets_country: str | None = None


class Candidate(NamedTuple):
    place: Town | Area
    score: float
    position: int
    """Of its name among the row's clues."""
    support: dict[int, float]
    """By position, from the names that agree with it."""
    doubt: float
    """From a later name that neither agrees with it nor rules it out."""
    may_win: bool
    """If not, it can still keep another from leading."""
    may_be_area: bool
    """Its name may only be there to say in which area some hamlet lies."""
    tie_break: float = 0
    """The part of its score that ranks it, but does not count towards having enough."""


class Scoring:
    def __init__(self, index: Index, row: Row, around: Surroundings) -> None:
        self._index, self._around = index, around
        self._row, self._codes = row

    def candidates(self) -> list[Candidate]:
        """The candidates of the first kind of cell that has any. The rest only give evidence."""
        return next(filter(None, (list(self._of(cells)) for cells in _NAMING_CELLS)), [])

    def _of(self, cells: tuple[Cell, ...]) -> Iterator[Candidate]:
        leaned_on: set[int] = set()
        for position, clue in enumerate(self._row):
            # A column of cities may hold one in which the address goes on to name a town.
            is_naming = clue.cell in cells or (clue.cell == "text" and clue.kind == "town")
            if not is_naming or position in leaned_on or not (clue.towns or clue.areas):
                continue
            for place, claim in claims(self._within_country(clue), self._row[position + 1 :]):
                found = self._scored(place, claim, position)
                if found and (found.may_win or clue.cell not in ("region", "country")):
                    yield found
                    leaned_on.update(_leaned_on(found, clue))

    def _within_country(self, clue: Clue) -> Clue:
        if self._row[-1].cell != "country":
            return clue
        paths = tuple(area.path for area in self._row[-1].areas)
        return clue._replace(areas=[area for area in clue.areas if area.path.startswith(paths)])

    def _scored(self, place: Town | Area, claim: float, position: int) -> Candidate | None:
        row, own = self._row, self._row[position]
        if row[-1].cell == "country" and not any(area.holds(place) for area in row[-1].areas):
            return None
        support = evidence.support(place, position, row)
        codes = [code for n in (position, *support) if (code := row[n].part.postal_code)]
        postal = postal_evidence(self._index, codes[0], place.path) if codes else 0
        doubt = evidence.against_from_after(place, position, row, support, postal > 0)
        if doubt == RULED_OUT:
            return None
        score = claim + sum(support.values()) + doubt + self._by_default(place, support)
        if isinstance(place, Town):
            if not town_may_be_meant(place, position, row, support):
                return None
            score += evidence.against_from_before(place, position, row, support)
            score += evidence.AFTER_STREET * evidence.follows_street(place, position, row)
        if score == RULED_OUT:
            return None
        if not codes:
            others = self._codes + codes_of_row(row, place.path)
            postal = max((postal_evidence(self._index, c, place.path) for c in others), default=0)
        may_win = (
            town_is_all_it_says(place, position, row, support)
            if isinstance(place, Town)
            else area_is_all_it_says(place, own, row, self._is_home)
        )
        may_be_area = isinstance(place, Town) and may_stand_for_area(place, position, row)
        return Candidate(place, score + postal, position, support, doubt, may_win, may_be_area)

    def _by_default(self, place: Town | Area, support: dict[int, float]) -> float:
        if self._is_village_abroad(place, support):
            return RULED_OUT
        countries = self._around.default_countries
        if not countries or self._row[-1].cell == "country":
            return 0
        if any(country.holds(place) for country in countries):
            return IN_COUNTRY
        # Only a region's or a country's name takes a place out of the default country.
        return 0 if evidence.names_its_area(support) or isinstance(place, Area) else RULED_OUT

    def _is_village_abroad(self, place: Town | Area, support: dict[int, float]) -> bool:
        """Whether it is a small namesake abroad, as Australia's "Winthrop, WA" among US towns."""
        if not support or place.population >= LARGE_CITY or not any(self._around):
            return False
        return not self._is_home(place) and all(
            any(map(self._is_home, self._row[n].areas)) for n in support
        )

    def _is_home(self, place: Town | Area) -> bool:
        countries, usual = self._around
        return any(country.holds(place) for country in countries) or place.path[:2] == usual


def _leaned_on(candidate: Candidate, own: Clue) -> list[int]:
    """The names that are there to say where it lies, as London is in "Richmond, London"."""
    is_plain = isinstance(candidate.place, Town) and not (own.is_inside_a_town or own.is_attached)
    if not (is_plain and candidate.may_win) or candidate.score < 0:
        return []
    return [n for n, weight in candidate.support.items() if weight >= evidence.NEAR_CITY]
