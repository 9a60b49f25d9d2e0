import pytest

from timetiles_dagster.geocoders.providers.precision import FINER_THAN_TOWN


def opencage(kind, category, confidence):
    return {"components": {"_type": kind, "_category": category}, "confidence": confidence}


@pytest.mark.parametrize(
    ("provider", "finer", "coarser"),
    [
        ("nominatim", {"place_rank": 26}, {"place_rank": 25}),
        ("nominatim", {"class": "place", "type": "house"}, {"class": "place", "type": "city"}),
        ("photon", {"properties": {"type": "street"}}, {"properties": {"type": "locality"}}),
        (
            "google",
            {"types": ["establishment", "museum", "point_of_interest"]},
            {"types": ["establishment", "natural_feature"]},
        ),
        ("opencage", opencage("museum", "travel/tourism", 9), opencage("village", "place", 9)),
        ("opencage", opencage("road", "road", 7), opencage("park", "outdoors/recreation", 7)),
        (
            "locationiq",
            {"matchquality": {"matchlevel": "venue"}},
            {"matchquality": {"matchlevel": "neighbourhood"}},
        ),
    ],
)
def test_a_street_or_venue_counts_and_an_area_does_not(provider, finer, coarser):
    assert FINER_THAN_TOWN[provider](finer)
    assert not FINER_THAN_TOWN[provider](coarser)
