"""What each geocoding provider allows and asks for, on its public server and its free plan."""

from collections.abc import Collection, Mapping
from typing import NamedTuple


class Credit(NamedTuple):
    text: str
    url: str


class Terms(NamedTuple):
    url: str
    per_minute: float
    daily_quota: int | None = None
    needs_key: bool = False
    keep_days: int | None = None
    """How long an answer may be cached."""
    dots_expire: bool = False
    """Whether the events must give up its coordinates after that time too."""
    allows_other_maps: bool = True
    credits: tuple[Credit, ...] = ()


OSM = Credit("© OpenStreetMap contributors", "https://www.openstreetmap.org/copyright")
TERMS = {
    "nominatim": Terms("https://nominatim.openstreetmap.org", 4, credits=(OSM,)),
    "photon": Terms("https://photon.komoot.io", 30, credits=(OSM,)),
    "google": Terms(
        "https://maps.googleapis.com",
        per_minute=600,
        daily_quota=300,
        needs_key=True,
        keep_days=30,
        dots_expire=True,
        allows_other_maps=False,
    ),
    "opencage": Terms(
        "https://api.opencagedata.com",
        per_minute=60,
        daily_quota=2_500,
        needs_key=True,
        credits=(Credit("OpenCage", "https://opencagedata.com/credits"), OSM),
    ),
    "locationiq": Terms(
        "https://us1.locationiq.com",
        per_minute=60,
        daily_quota=5_000,
        needs_key=True,
        keep_days=2,
        credits=(Credit("Search by LocationIQ.com", "https://locationiq.com"), OSM),
    ),
}
OFF_OUR_MAPS = [source for source, terms in TERMS.items() if not terms.allows_other_maps]


def credits_for(sources: Collection[str]) -> list[Credit]:
    """What a map must say that has dots of these `location_source`s."""
    owed = {credit for source in TERMS if source in sources for credit in TERMS[source].credits}
    return sorted(owed)


def off_the_map(sources: Mapping[str, int]) -> dict[str, int]:
    """Of events counted by `location_source`, how many a map must leave out, by the reason."""
    return {
        f"located by {source.title()}, whose terms forbid other maps": sources[source]
        for source in OFF_OUR_MAPS
        if sources.get(source)
    }
