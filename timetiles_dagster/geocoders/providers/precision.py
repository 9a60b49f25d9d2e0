"""Whether a provider's answer is finer than a town. A kind that is not known here is not."""

from collections.abc import Callable, Mapping
from typing import Any

Answer = Mapping[str, Any]

OSM_CLASSES = {"building", "highway", "amenity", "shop", "tourism", "office", "leisure", "historic"}
NOMINATIM_STREET_RANK = 26
GOOGLE_TYPES = {
    *("street_address", "premise", "subpremise", "route", "intersection"),
    *("establishment", "point_of_interest"),
}
OPENCAGE_TYPES = {"building", "road"}
OPENCAGE_WITHIN_500_M = 9
OPENCAGE_AREAS = {"place", "postcode", "natural/water", "unknown"}


def _nominatim(answer: Answer) -> bool:
    if "place_rank" in answer:
        return int(answer["place_rank"]) >= NOMINATIM_STREET_RANK
    return answer.get("class") in OSM_CLASSES or answer.get("type") == "house"


def _locationiq(answer: Answer) -> bool:
    if level := answer.get("matchquality", {}).get("matchlevel"):
        return level in ("venue", "building", "street")
    return _nominatim(answer)


def _photon(answer: Answer) -> bool:
    return answer["properties"].get("type") in ("house", "street")


def _google(answer: Answer) -> bool:
    kinds = set(answer.get("types", ()))
    return bool(kinds & GOOGLE_TYPES) and not kinds & {"political", "natural_feature"}


def _opencage(answer: Answer) -> bool:
    parts = answer.get("components", {})
    is_venue = parts.get("_category", "unknown") not in OPENCAGE_AREAS
    is_small = answer.get("confidence", 0) >= OPENCAGE_WITHIN_500_M
    return parts.get("_type") in OPENCAGE_TYPES or (is_venue and is_small)


FINER_THAN_TOWN: dict[str, Callable[[Answer], bool]] = {
    "nominatim": _nominatim,
    "photon": _photon,
    "google": _google,
    "opencage": _opencage,
    "locationiq": _locationiq,
}
