"""Which of several places of one name is meant, if any can be said to be."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from timetiles_dagster.geocoders.distance import kilometres
from timetiles_dagster.geocoders.gazetteer.records import Area, Naming, Town
from timetiles_dagster.geocoders.gazetteer.spelling import words

DWARFS = 10
"""A place is chosen over a namesake when it has this many times the people."""
OUTSHINES = 50
"""The same, where the namesake has the better claim to the name."""
LARGE_CITY = 100_000
SAME_PLACE_KM = 25
# GeoNames gives 0 where it has no count.
_LEAST_POPULATION = 500

P = TypeVar("P", bound=Town | Area)


class Undecided(NamedTuple):
    candidates: Sequence[Town | Area] = ()


Answer = Town | Area | Undecided


def contenders(towns: list[Town], name: str) -> list[Town]:
    """Main names beat alternate ones, which are often former names.

    A large city keeps its claim against tiny namesakes (Roma), and to its name's first words
    (Frankfurt).
    """
    main = [town for town in towns if town.naming is Naming.MAIN]
    if not main:
        return towns
    least = OUTSHINES * max(town.population for town in main)
    return main + [
        town
        for town in towns
        if town.naming is not Naming.MAIN
        and town.population >= LARGE_CITY
        and (town.population >= least or is_short_for(name, town))
    ]


def is_short_for(name: str, town: Town) -> bool:
    typed, full = words(name), words(town.name)
    return len(typed) < len(full) and full[: len(typed)] == typed


def dominant(places: Sequence[P]) -> P | Undecided:
    """The place that dwarfs all the others. One that is next door to it is no rival."""
    if not places:
        return Undecided()
    largest, *others = ranked = sorted(places, key=lambda place: -place.population)
    for other in others:
        is_dwarfed = largest.population >= DWARFS * max(other.population, _LEAST_POPULATION)
        if not is_dwarfed and not _is_same_place(largest, other):
            return Undecided(ranked)
    return largest


def _is_same_place(largest: Town | Area, other: Town | Area) -> bool:
    if isinstance(largest, Area) and largest.holds(other):
        return True
    return kilometres(largest, other) <= SAME_PLACE_KM
