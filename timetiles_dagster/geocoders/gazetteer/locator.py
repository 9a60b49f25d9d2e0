"""The gazetteer for one sheet, whose places are evidence for each other."""

import heapq
from collections.abc import Hashable, Iterable, Sequence
from zlib import crc32

from timetiles_dagster.domain.place import Extent, Location, Namesake, Place, Precision, Unresolved
from timetiles_dagster.geocoders.gazetteer.clues import Clues
from timetiles_dagster.geocoders.gazetteer.company import Company
from timetiles_dagster.geocoders.gazetteer.decision import Undecided, in_company, leader
from timetiles_dagster.geocoders.gazetteer.index import Index
from timetiles_dagster.geocoders.gazetteer.names import Name
from timetiles_dagster.geocoders.gazetteer.records import Area, Town
from timetiles_dagster.geocoders.gazetteer.row import Row, read_row
from timetiles_dagster.geocoders.gazetteer.scoring import Candidate, Scoring, Surroundings

SOURCE = "geonames"
MOST_CANDIDATES = 10
MOST_WITNESSES = 1000
_REMEMBERED = 4096


class Locator:
    def __init__(
        self, index: Index, clues: Clues, home: tuple[Area, ...], places: Iterable[Place]
    ) -> None:
        self._index, self._clues, self._around = index, clues, Surroundings(home)
        # A draw that does not depend on the order of the rows.
        drawn = heapq.nsmallest(MOST_WITNESSES, places, key=lambda p: crc32(repr(p).encode()))
        self._alone = {place: leader(self._candidates(place)) for place in drawn}
        self._company = Company(
            index,
            [each for each in self._alone.values() if not isinstance(each, Undecided)],
            [each.candidates for each in self._alone.values() if isinstance(each, Undecided)],
        )
        self._around = Surroundings(home, self._company.usual_country)
        self._by_gist: dict[Hashable, Location | Unresolved] = {}
        self.settled_by_sheet: dict[Place, str] = {}
        """The first place that got its dot from the rest of the sheet, with the town's name."""

    def locate(self, place: Place) -> Location | Unresolved:
        row = read_row(self._clues, place)
        if not any(clue.is_inside_a_town for clue in row.clues):
            return self._decide(place, row)
        if not (found := self._by_gist.get(gist := row.gist())):
            if len(self._by_gist) == _REMEMBERED:
                self._by_gist.clear()
            found = self._by_gist[gist] = self._decide(place, row)
        return found

    def extent(self, name: str, place: Place) -> Extent | None:
        """What `name` is to the towns that the place may be. None if it may be none."""
        towns = [each.place for each in self._candidates(place) if isinstance(each.place, Town)]
        if not towns:
            return None
        if any(area.holds(town) for area in self._clues.countries(name) for town in towns):
            return "country"
        clues = self._clues.of("region", name)
        if any(area.holds(town) for clue in clues for area in clue.areas for town in towns):
            return "region"
        named = (Name(name, clue.towns, []) for clue in clues)
        return "nearby" if any(each.surrounds(t) for each in named for t in towns) else "other"

    def _decide(self, place: Place, row: Row) -> Location | Unresolved:
        candidates = Scoring(self._index, row, self._around).candidates()
        found = leader(in_company(candidates, self._company) if self._company else candidates)
        if isinstance(found, Undecided):
            return self._unresolved(found.candidates)
        may_be_first = self._company and not self.settled_by_sheet
        if may_be_first and found != (self._alone.get(place) or leader(candidates)):
            self.settled_by_sheet[place] = self._index.label(found)
        precision: Precision = "city"
        if isinstance(found, Area):
            precision = "region" if found.level else "country"
        return Location(found.latitude, found.longitude, precision, SOURCE, found.path[:2])

    def _candidates(self, place: Place) -> list[Candidate]:
        return Scoring(self._index, read_row(self._clues, place), self._around).candidates()

    def _unresolved(self, candidates: Sequence[Town | Area]) -> Unresolved:
        largest = sorted(candidates, key=lambda each: -each.population)[:MOST_CANDIDATES]
        labelled = (Namesake(self._index.label(c), c.latitude, c.longitude) for c in largest)
        return Unresolved(tuple(dict.fromkeys(labelled)))
