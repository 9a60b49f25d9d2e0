"""Geocoding providers' replies, and a home that asks the local server for them."""

from timetiles_dagster_tests.support.web import Reply

KEY = "very-secret-key"
TYPES = ["nominatim", "photon", "google", "opencage", "locationiq"]


def hit(kind, house=True, lat=52.5, town="Berlin", is_exact=True):
    point, address = {"lat": lat, "lng": 13.4}, {"city": town, "country_code": "de"}
    osm = {"lat": str(lat), "lon": "13.4", "display_name": "x", "address": address}
    feature = {
        "geometry": {"coordinates": [13.4, lat]},
        "properties": {"type": "house" if house else "city", "city": town, "countrycode": "DE"},
    }
    google = {
        "geometry": {"location": point},
        "types": ["street_address" if house else "locality"],
        "formatted_address": "x",
        "address_components": [
            {"long_name": town, "short_name": town, "types": ["locality", "political"]},
            {"long_name": "Germany", "short_name": "DE", "types": ["country", "political"]},
        ],
    }
    cage = {
        "geometry": point,
        "formatted": "x",
        "components": address | {"_type": "building" if house else "city"},
    }
    quality = {
        "matchlevel": "building" if house else "city",
        "matchcode": "exact" if is_exact else "approximate",
    }
    bodies = {
        "nominatim": [osm | {"place_rank": 30 if house else 16}],
        "photon": {"features": [feature]},
        "google": {"status": "OK", "results": [google | {"partial_match": not is_exact}]},
        "opencage": {"results": [cage]},
        "locationiq": [osm | {"matchquality": quality}],
    }
    return Reply(bodies[kind])


def use(home, web, *kinds, dataset=None, **options):
    shared = {"url": f"http://{web.address}", "api_key": KEY, "requests_per_minute": 60_000}
    providers = [shared | {"type": kind} | options for kind in kinds]
    home.configure(
        dataset, defaults={"roles": {"place": "address"}}, geocoding={"providers": providers}
    )


def file(*numbers, day=1):
    return "date,address\n" + "".join(f'2024-03-0{day},"Hauptstr. {n}, Berlin"\n' for n in numbers)


def sources(home):
    return {(event["location_source"], event["location_precision"]) for event in home.events()}


def dots(home, **which):
    return [(each["location_source"], round(each["latitude"], 2)) for each in home.events(**which)]
