"""Each of a row's names and postal codes counts for or against every candidate."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from timetiles_dagster.domain.place import Place, Unresolved
from timetiles_dagster_tests.geocoders.test_gazetteer import BERLIN, PARIS, town_at

BONN = 50.73, 7.10
LEEDS = 53.80, -1.55
FRANKFURT_ODER = 52.35, 14.55


@pytest.mark.parametrize(
    ("place", "point"),
    [
        (Place("Perth PH1 5EJ"), (56.40, -3.43)),
        (Place("High St 1, PH1 5EJ", "Perth"), (56.40, -3.43)),
        (Place("London N6A 3K7"), (42.98, -81.23)),
        (Place("Birmingham 35203"), (33.52, -86.80)),
        (Place("Portland, 04101"), (43.66, -70.26)),
        (Place("Ontario, CA 91764"), (34.06, -117.65)),
        (Place("15230 Frankfurt"), FRANKFURT_ODER),
        (Place("Hauptstr. 5, 15230", "Frankfurt"), FRANKFURT_ODER),
        (Place(city="Frankfurt", postal_code="15230"), FRANKFURT_ODER),
        (Place(city="Springfield", postal_code="1103"), (42.10, -72.59)),
        (Place(city="Amsterdam", postal_code="1012 AB"), (52.37, 4.89)),
        (Place("123 Main St, Paris 75460"), (33.66, -95.56)),
        (Place(city="Leeds", postal_code="LS1"), LEEDS),
    ],
)
def test_a_postal_code_picks_the_namesake(gazetteer, place, point):
    assert gazetteer.locate(place) == town_at(point)


@pytest.mark.parametrize(
    ("text", "point"),
    [
        ("Paris 2024", PARIS),
        ("Room 2207, Berlin", BERLIN),
        ("Suite 4, 1200 Pike, Seattle", (47.61, -122.33)),
        ("1067 Dresden", (51.05, 13.74)),
        ("1000 Lisboa", (38.72, -9.14)),
    ],
)
def test_a_year_a_room_or_a_clipped_postal_code_rules_nothing_out(gazetteer, text, point):
    assert gazetteer.locate(Place(text)) == town_at(point)


@pytest.mark.parametrize(
    ("text", "point"),
    [
        ("Lima, Peru", (-12.04, -77.03)),
        ("Buenos Aires, Argentina", (-34.61, -58.38)),
        ("Sofia, Bulgaria", (42.70, 23.32)),
        ("Tashkent, Uzbekistan", (41.26, 69.22)),
        ("Panama, Panama", (8.99, -79.52)),
        ("Luxembourg, Luxembourg", (49.61, 6.13)),
    ],
)
def test_a_capital_beats_the_area_that_shares_its_name(gazetteer, text, point):
    assert gazetteer.locate(Place(text)) == town_at(point)


@given(
    st.sampled_from(["Paris", "Roma", "Boston", "Oper", "Hotel Berlin", "Manhattan"]),
    st.sampled_from(
        [
            ("Am Ufer 1, 53111 Bonn", BONN),
            ("Am Ufer 1, 53347 Alfter, Germany", (50.73, 7.02)),
            ("1 High St, Leeds, LS1 4AP", LEEDS),
            ("12 Main St, Springfield, IL 62701", (39.80, -89.64)),
        ]
    ),
    st.sampled_from(["{0}, {1}", "{1}, {0}"]),
)
def test_a_venues_name_does_not_move_a_whole_address(gazetteer, venue, address, order):
    text, point = address
    assert gazetteer.locate(Place(order.format(venue, text))) == town_at(point)


@pytest.mark.parametrize(
    ("place", "point"),
    [
        (Place("Tokyo, Kantō, Japan"), (35.69, 139.69)),
        (Place("Leeds, West Yorkshire"), LEEDS),
        (Place(city="Leeds", region="North"), LEEDS),
        (Place("London, Middlesex"), (51.51, -0.13)),
        (Place("Birmingham, Midlands, UK"), (52.48, -1.90)),
        (Place("Chicago, Midwest, USA"), (41.85, -87.65)),
        (Place(None, "Manchester", "North West", "UK"), (53.48, -2.24)),
        (Place("Berlin, Hauptstr. 5"), BERLIN),
    ],
)
def test_an_informal_region_or_a_street_does_not_veto_a_large_city(gazetteer, place, point):
    assert gazetteer.locate(place) == town_at(point)


def test_a_former_name_does_not_beat_the_town_that_has_it(gazetteer):
    assert gazetteer.locate(Place("Newtown, Connecticut")) == town_at((41.41, -73.30))
    assert gazetteer.locate(Place("Southampton")) == town_at((50.90, -1.40))


def test_a_town_in_the_region_column_is_found(gazetteer):
    assert gazetteer.locate(Place(region="Lyon", country="France")) == town_at((45.75, 4.85))
    assert gazetteer.locate(Place(region="Leeds")) == town_at(LEEDS)
    assert gazetteer.locate(Place("Opera House", region="Sydney")) == town_at((-33.87, 151.21))


def test_a_county_that_agrees_outvotes_a_region_that_has_since_been_split(gazetteer):
    place = Place("Jamalpur town", None, "Dhaka Division", "Bangladesh", within="Jamalpur District")
    assert gazetteer.locate(place) == town_at((24.92, 89.95))


@pytest.mark.parametrize(
    ("place", "point"),
    [
        (Place("La Riviera, Madrid"), (40.42, -3.70)),
        (Place("Driv, Tromsø, Norway"), (69.65, 18.96)),
        (Place("Estragon, Bologna, Italy"), (44.49, 11.34)),
        (Place("Bonn", venue="Paris"), BONN),
        (Place("Building 67", venue="University of Southampton", country="GB"), (50.90, -1.40)),
        (Place("Am Ufer 1, Bonn, Oper"), BONN),
        (Place("Berlin, Hauptstr. 5, 14467 Potsdam"), (52.40, 13.07)),
        (Place("Norway, Oslo"), (59.91, 10.75)),
        (Place("USA, Texas, Paris"), (33.66, -95.56)),
    ],
)
def test_the_town_is_found_wherever_it_stands(gazetteer, place, point):
    assert gazetteer.locate(place) == town_at(point)


@pytest.mark.parametrize(
    "place",
    [
        Place("Ontario, CA"),
        Place("Portland, New England, USA"),
        Place("Portland, 5 Main St"),
        Place("Am Ufer 1, 53347 Xyzzyville, Paris"),
        Place("Am Ufer 1, 53347 Xyzzyville, Boston"),
        Place("Am Ufer 1, Alfter, Paris"),
        Place("Xyzzyville, New York 14850"),
        Place("10115 Berlin, France"),
        Place(city="New Jersey", country="United States"),
        Place(city="Maryland", country="United States"),
        Place(city="Pernambuco", country="Brazil"),
        Place("Xyzzyville, Barcelona"),
        Place(venue="Olympia", country="United States"),
        Place(venue="Rockefeller", country="Norway"),
        Place(city="Munich", region="Hamburg"),
        Place(city="Xyzzyville", region="Hamburg"),
        Place(city="Springfield", region="IL", within="Cook County"),
        Place("北海道茅部郡森町", "森町"),
        Place(city="Baltimore", region="Cork"),
        Place(city="Perth", region="Perthshire"),
        Place(city="Munich", region="Kent"),
        Place("Xyzzy", region="Ibaraki", country="Japan"),
        Place("Calle Thames 12, Palermo, Buenos Aires"),
    ],
)
def test_no_dot_is_drawn_where_no_candidate_clearly_leads(gazetteer, place):
    assert isinstance(gazetteer.locate(place), Unresolved)
