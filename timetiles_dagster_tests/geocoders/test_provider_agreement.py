import pytest

from timetiles_dagster.domain.place import Location, Place, Unresolved
from timetiles_dagster.geocoders.providers.addresses import is_address
from timetiles_dagster.geocoders.providers.agreement import trusted
from timetiles_dagster.geocoders.providers.answers import is_in_doubt, read_answer


@pytest.mark.parametrize(
    ("row", "address", "agrees"),
    [
        ("Hauptstr. 5, Potsdam", {"city": "Berlin", "suburb": "Wannsee"}, False),
        ("Berliner Str. 5, Potsdam", {"state": "Berlin"}, False),
        ("Hauptstr. 5, Potsdam, Brandenburg", {"town": "Werder", "state": "Brandenburg"}, False),
        ("Hauptstr. 5, Berlin", {"state": "Berlin"}, True),
        ("Marienplatz 8, Munich", {"city": "München", "country_code": "de"}, True),
        ("Marienplatz 8, München", {"city": "Munich", "country_code": "de"}, True),
        ("Via Roma 1, Milano", {"town": "Corsico", "county": "Milano"}, False),
        ("200 Eastern Pkwy, Brooklyn, NY", {"city": "New York", "suburb": "Brooklyn"}, True),
        ("200 Eastern Pkwy, New York, NY", {"sublocality": "Brooklyn", "state": "New York"}, True),
        ("20 Main St, Yonkers, New York", {"city": "New York", "suburb": "Queens"}, False),
        ("Hauptstr. 5, 10827 Berlin", {"city": "Berlin", "postcode": "13158"}, False),
        ("Hauptstr. 5, 10827 Berlin", {"city": "Berlin", "postcode": "10827"}, True),
        ("10 Downing St, London SW1A 2AA", {"city": "Westminster", "postcode": "SW1A 2AA"}, True),
        ("10 Downing St, London SW1A 2AA", {"city": "London", "postcode": "SW1A 2AB"}, True),
        ("1 Main St, Boston, MA 02129", {"city": "Charlestown", "postcode": "02129-3786"}, True),
        ("10250 Pico Blvd, Los Angeles", {"city": "Los Angeles", "postcode": "90064"}, True),
        ("東京都新宿区西新宿2-8-1", {"city": "新宿区", "postcode": "163-8001"}, True),
        ("東京都新宿区西新宿2-8-1", {"city": "川崎市"}, False),
        ("Dorfstr. 3, Xyzzyhausen", {"village": "Xyzzyhausen"}, True),
        ("Dorfstr. 3, Xyzzyhausen", {"city": "Berlin"}, False),
    ],
)
def test_an_answer_must_have_the_rows_postal_code_or_town(gazetteer, row, address, agrees):
    offline = gazetteer.locate(Place(row))
    town = offline if isinstance(offline, Location) else None
    found = read_answer("nominatim", {"address": address}, *(town[:2] if town else (1, 1)))
    assert trusted([found], Place(row), town, gazetteer.locate) == (found if agrees else None)


@pytest.mark.parametrize(
    ("place", "is_sent"),
    [
        (Place("Hauptstr. 5, 10827"), True),
        (Place("10 Downing St, SW1A 2AA"), True),
        (Place("5 High St, Newport NP20 1FQ"), True),
        (Place("Kleist Forum, 15230 Frankfurt"), True),
        (Place("Berlin, Hauptstr. 5"), True),
        (Place("Town Hall", "Springfield", "IL"), True),
        (Place("東京都新宿区西新宿2-8-1"), True),
        (Place("서울특별시 중구 세종대로 110"), True),
        (Place("北京市东城区景山前街4号"), True),
        (Place("東京都新宿区"), False),
        (Place("会議室3"), False),
        (Place("10827 Berlin"), False),
        (Place("Hauptstr. 5"), False),
        (Place("5 Main St, Springfield"), False),
        (Place(None, "Lima", "Lima", "Peru"), False),
    ],
    ids=str,
)
def test_what_is_sent_to_a_provider(gazetteer, place, is_sent):
    assert is_address(place, gazetteer.locate(place), gazetteer.locate) is is_sent


@pytest.mark.parametrize("offline", [Location(35.7, 139.7, "city", "geonames"), Unresolved()])
def test_an_address_with_no_commas_is_sent_whether_or_not_its_town_is_known(offline):
    assert is_address(Place("東京都新宿区西新宿2-8-1"), offline, lambda _: offline)


def test_a_rough_or_wide_match_is_in_doubt():
    kinds = ("ROOFTOP", "GEOMETRIC_CENTER", "APPROXIMATE")
    assert [is_in_doubt({"geometry": {"location_type": k}}) for k in kinds] == [False, False, True]
    assert [is_in_doubt({"confidence": n}) for n in (10, 7, 6, 2)] == [False, False, True, True]
