"""A bare name is judged by the company it keeps: among Portuguese towns, Lagos is not Nigeria's."""

from collections import Counter
from collections.abc import Mapping

from timetiles_dagster.domain.place import Location, Place, Unresolved

LEAST_TOWNS = 10
LEAST_SHARE = 0.8
KNOWN_ABROAD = 500_000
"""A smaller town is less likely to be meant than a village that the gazetteer lacks."""

Answers = Mapping[Place, Location | Unresolved]


def usual_country(answers: Answers) -> str | None:
    """The one that holds nearly all the towns of the places that name no region or country."""
    towns = set(bare_towns(answers).values())
    for country, count in Counter(town.country for town in towns).most_common(1):
        if count >= max(LEAST_TOWNS, LEAST_SHARE * len(towns)):
            return country
    return None


def bare_towns(answers: Answers) -> dict[Place, Location]:
    return {
        place: answer
        for place, answer in answers.items()
        if isinstance(answer, Location) and answer.country and answer.precision == "city"
        if not (place.region or place.country)
    }
