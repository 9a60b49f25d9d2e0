"""The candidate that clearly leads, by its row alone or with its sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from timetiles_dagster.domain.distance import kilometres
from timetiles_dagster.geocoders.gazetteer import evidence
from timetiles_dagster.geocoders.gazetteer.claims import SIZEABLE
from timetiles_dagster.geocoders.gazetteer.company import Company
from timetiles_dagster.geocoders.gazetteer.records import Area, Town
from timetiles_dagster.geocoders.gazetteer.scoring import Candidate

SAME_PLACE_KM = 25
LEAD = 1.0
LEAD_IN_DOUBT = 1.5
"""A name that is not understood may be there to point at the smaller namesake."""


class Undecided(NamedTuple):
    candidates: Sequence[Town | Area] = ()


Answer = Town | Area | Undecided


def in_company(candidates: list[Candidate], company: Company) -> list[Candidate]:
    """The candidates, with what the rest of the sheet says for or against each."""
    return [_lifted(each, company) for each in candidates]


def leader(candidates: list[Candidate]) -> Answer:
    able = [each for each in candidates if each.may_win and _has_enough(each)]
    best = max(able, key=lambda each: each.score, default=None)
    if best:
        least = best.score - (LEAD_IN_DOUBT if best.doubt else LEAD)
        if not any(other.score > least and _is_rival(other, best) for other in candidates):
            return best.place
    towns = [each for each in candidates if isinstance(each.place, Town) or each.may_win]
    return Undecided([each.place for each in towns if best or each.doubt > evidence.UNEXPLAINED])


def _lifted(candidate: Candidate, company: Company) -> Candidate:
    place = candidate.place
    if isinstance(place, Area) and place.level == 0:
        return candidate
    country, spot = company.lift(place)
    if not company.is_mostly_in(place.path[:2]) and not candidate.support:
        # In a sheet of many countries, Boston is no reason to put Hull beside it.
        country, spot = min(country, 0), min(spot, 0)
    named = max(candidate.support.values(), default=0)
    if isinstance(place, Town) and place.population < SIZEABLE:
        spot += company.against_village(place)
    # Of what the row says itself, the sheet can only break ties.
    tie_break = country * (named >= evidence.IN_COUNTRY) + spot * (named >= evidence.IN_COUNTY)
    may_win = candidate.may_win and not (candidate.may_be_area and company.is_of_hamlets)
    score = candidate.score + country + spot
    return candidate._replace(score=score, tie_break=tie_break, may_win=may_win)


def _has_enough(candidate: Candidate) -> bool:
    return isinstance(candidate.place, Area) or candidate.score >= candidate.tie_break


def _is_rival(other: Candidate, best: Candidate) -> bool:
    if other is best or other.position in best.support:
        return False
    if isinstance(best.place, Area) and best.place.holds(other.place):
        return False
    return kilometres(best.place, other.place) > SAME_PLACE_KM
