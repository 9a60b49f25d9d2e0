"""Which of a provider's answers is the address that the row gives, if any."""

import re

from timetiles_dagster.domain.distance import kilometres
from timetiles_dagster.domain.place import Locate, Location, Place
from timetiles_dagster.geocoders.gazetteer.parts import split
from timetiles_dagster.geocoders.gazetteer.spelling import key
from timetiles_dagster.geocoders.providers.addresses import EAST_ASIAN
from timetiles_dagster.geocoders.providers.answers import Found

FROM_TOWN_KM = 50
SAME_ADDRESS_KM = 5
STANDS_ALONE = 4
"""The first group of a postal code is written without the rest if it is this long, as a ZIP is."""
_GROUP = re.compile(r"[A-Z0-9]+")


def trusted(
    answers: list[Found], place: Place, town: Location | None, locate: Locate
) -> Found | None:
    """The best that agrees with the row. With no known town, no other such may contradict it."""
    near = (each for each in answers if not town or kilometres(each, town) <= FROM_TOWN_KM)
    fitting = [each for each in near if _agrees(each, str(place), town, locate)]
    is_clear = town or all(kilometres(each, fitting[0]) <= SAME_ADDRESS_KM for each in fitting)
    return fitting[0] if fitting and is_clear else None


def _agrees(found: Found, row: str, town: Location | None, locate: Locate) -> bool:
    if (by_code := _has_its_postal_code(row, found.postal_code)) is not None:
        return by_code
    if not found.names:
        return True
    written = _up_to_the_town(row, town, locate)
    return any(
        key(name) in map(key, written)
        or (EAST_ASIAN.match(name) and name in row)
        # The gazetteer knows that München is Munich.
        or (town and locate(Place(city=name, country=found.country or None)) == town)
        for name in found.names
    )


def _has_its_postal_code(row: str, code: str) -> bool | None:
    """Whether the row has this code. None if it has none of that form, or one a few doors on."""
    if not (groups := _GROUP.findall(code.upper())):
        return None
    head, tail = groups[0], "".join(groups[1:])
    # Codes nearby begin alike, which tells them from most house numbers.
    start, rest = head[0] + _form(head[1:]), f"(?:[ -]?({_form(tail)}))"
    optional = "?" if len(head) >= STANDS_ALONE else ""
    written = re.findall(rf"\b({start}){rest}{optional}\b", row.upper(), re.ASCII)
    if (head, tail) in written or (head, "") in written:
        return True
    return False if written and head not in dict(written) else None


def _form(code: str) -> str:
    return "".join(r"\d" if each.isdigit() else "[A-Z]" for each in code)


def _up_to_the_town(row: str, town: Location | None, locate: Locate) -> list[str]:
    """The row's parts up to its town. In "Yonkers, New York", what follows is only the region."""
    parts = [part.text for part in split(row)]
    for at in reversed(range(len(parts)) if town else ()):
        if locate(Place(", ".join(parts[at:]))) == town:
            return parts[: at + 1]
    return parts
