"""What a provider's answer says about itself: where it lies, and whether it is in doubt."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from timetiles_dagster.geocoders.providers.precision import Answer

TOWNS = ("city", "town", "village", "locality", "postal_town")
DISTRICTS = (
    *("borough", "city_district", "district", "suburb", "quarter", "neighbourhood", "hamlet"),
    *("sublocality", "sublocality_level_1", "neighborhood"),
)
WIDER_AREAS = (
    *("municipality", "county", "province", "state"),
    *(f"administrative_area_level_{level}" for level in (1, 2, 3)),
)
OPENCAGE_WITHIN_5_KM = 7


class Found(NamedTuple):
    latitude: float
    longitude: float
    names: tuple[str, ...] = ()
    """Of its town and of the districts that it lies in."""
    postal_code: str = ""
    country: str = ""


def _google(answer: Answer) -> Mapping[str, Any]:
    return {
        kind: part.get("short_name" if kind == "country" else "long_name")
        for part in answer.get("address_components", ())
        for kind in part.get("types", ())
    }


ADDRESS: dict[str, Callable[[Answer], Mapping[str, Any]]] = {
    "nominatim": lambda answer: answer.get("address", {}),
    "photon": lambda answer: answer["properties"],
    "google": _google,
    "opencage": lambda answer: answer.get("components", {}),
    "locationiq": lambda answer: answer.get("address", {}),
}


def is_in_doubt(answer: Answer) -> bool:
    """Whether Google or LocationIQ flags it as rough, or OpenCage as over 5 km across."""
    code = answer.get("matchquality", {}).get("matchcode", "exact")
    is_rough = answer.get("geometry", {}).get("location_type") == "APPROXIMATE"
    is_wide = 0 < answer.get("confidence", 0) < OPENCAGE_WITHIN_5_KM
    return bool(answer.get("partial_match")) or is_rough or is_wide or code != "exact"


def read_answer(provider: str, answer: Answer, latitude: float, longitude: float) -> Found:
    address = ADDRESS[provider](answer)

    def named(*kinds: str) -> list[str]:
        return [str(address[kind]) for kind in kinds if address.get(kind)]

    # A province is often named after its capital, so it counts only where it is the town itself.
    names = [*(named(*TOWNS) or named(*WIDER_AREAS)), *named(*DISTRICTS)]
    code, *_ = *named("postcode", "postal_code"), ""
    country, *_ = *named("country_code", "countrycode", "country"), ""
    return Found(latitude, longitude, tuple(names), code, country.upper())
