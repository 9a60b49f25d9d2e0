"""Which places are worth a provider's time."""

import re

from timetiles_dagster.domain.place import Locate, Location, Place, Unresolved
from timetiles_dagster.geocoders.gazetteer.parts import is_street, split
from timetiles_dagster.geocoders.gazetteer.row import LONGEST_PLACE
from timetiles_dagster.geocoders.gazetteer.spelling import key, words

EAST_ASIAN = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3]")
# A city, ward or county, then a quarter or a street, then a number.
_LARGE_TO_SMALL = re.compile(rf"\w[都市区區町村県县縣시군구].*{EAST_ASIAN.pattern}\s?\d")


def is_address(place: Place, offline: Location | Unresolved, locate: Locate) -> bool:
    """Whether it says more than a town, and enough that a provider need not guess the town."""
    if len(text := str(place)) > LONGEST_PLACE:
        return False
    # The number of a département is no house's.
    codes = [cell for cell in (place.region, *(place.within or "").split(", ")) if cell]
    parts = [part.text for part in split(text)]
    has_postal_code = len(words(text)) > len(words(" ".join(parts)))
    is_whole = bool(_LARGE_TO_SMALL.search(text))
    parts = [part for part in parts if not (part.isdigit() and part in codes)]
    is_numbered = has_postal_code and any(map(str.isdigit, words(" ".join(parts))))
    has_street = is_whole or is_numbered or (len(parts) > 1 and any(map(is_street, parts)))
    if isinstance(offline, Unresolved) or offline.precision != "city":
        return has_street and (is_whole or has_postal_code or offline == Unresolved())
    if has_street:
        return True
    if len(parts) < 2 or key(parts[0]) in map(key, parts[1:]):
        return False
    return locate(_without(parts[0], place)) == offline


def _without(first: str, place: Place) -> Place:
    """The place without its first part, which is a venue if the town is found all the same."""
    for field, cell in place._asdict().items():
        if cell and str(place).startswith(cell):
            rest = " ".join(cell.replace("\n", ",").split()).partition(first)[2]
            return place._replace(**{field: rest.lstrip(" ,;|") or None})
    return place
