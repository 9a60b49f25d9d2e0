"""The names under which a town is filed."""

import re

from timetiles_dagster.geocoders.gazetteer.build import facts
from timetiles_dagster.geocoders.gazetteer.spelling import keys

_KNOWN_BY_INITIALS = 1_000_000
_QUALIFIER = re.compile(facts.TOWN_QUALIFIER)


def main_keys(name: str) -> set[str]:
    """Halle (Saale) is as much a Halle as any other."""
    return keys(name) | keys(_QUALIFIER.sub("", name))


def alternate_keys(name: str, alternates: list[str], population: int) -> set[str]:
    found: set[str] = set()
    for alternate in alternates:
        if alternate == name:
            continue
        # In GeoNames, lower case marks a machine's transliteration, and capitals an airport's code.
        is_noise = alternate.isascii() and (alternate.islower() or alternate.isupper())
        if not is_noise or (population >= _KNOWN_BY_INITIALS and alternate == _initials(name)):
            found |= keys(alternate)
    return found


def _initials(name: str) -> str | None:
    words = name.split()
    return "".join(word[0] for word in words) if len(words) > 2 else None
