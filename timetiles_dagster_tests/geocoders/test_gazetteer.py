from unittest.mock import ANY

import pytest
from hypothesis import given
from hypothesis import strategies as st

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.place import Location, Place, Unresolved

BERLIN = 52.52, 13.41
PARIS = 48.85, 2.35
PARIS_TEXAS = 33.66, -95.56
LONDON = 51.51, -0.13
MUNICH = 48.14, 11.58
NEW_YORK = 40.71, -74.01
SPRINGFIELD_ILLINOIS = 39.80, -89.64
ST_LOUIS = 38.63, -90.20
WASHINGTON = 38.90, -77.04


def town_at(point):
    latitude, longitude = (pytest.approx(degrees, abs=0.15) for degrees in point)
    return Location(latitude, longitude, "city", "geonames", ANY)


@pytest.mark.parametrize(
    ("text", "point"),
    [
        ("Springfield, IL", SPRINGFIELD_ILLINOIS),
        ("Springfield IL 62701", SPRINGFIELD_ILLINOIS),
        ("Springfield, Ill.", SPRINGFIELD_ILLINOIS),
        ("springfield illinois usa", SPRINGFIELD_ILLINOIS),
        ("Springfield, Sangamon County", SPRINGFIELD_ILLINOIS),
        ("Paris (France)", PARIS),
        ("Paris, TX", PARIS_TEXAS),
        ("London, Ontario", (42.98, -81.23)),
        ("London, England", LONDON),
        ("Perth, WA", (-31.95, 115.86)),
        ("Campinas/SP", (-22.91, -47.06)),
        ("Ashford, Kent", (51.15, 0.87)),
        ("Modica (RG)", (36.86, 14.76)),
        ("Berlin, DE", BERLIN),
        ("Richmond, CA", (37.94, -122.35)),
        ("Athens, Georgia", (33.96, -83.38)),
        ("Batumi, Georgia", (41.64, 41.63)),
        ("Goma, Congo (Kinshasa)", (-1.67, 29.23)),
        ("Busan, Korea, Republic of", (35.10, 129.03)),
        ("Frankfurt (Oder)", (52.35, 14.55)),
        ("Dallas/Fort Worth, TX", (32.78, -96.81)),
        ("Central, LA", (30.55, -91.04)),
    ],
)
def test_the_region_or_country_in_a_text_picks_the_namesake(gazetteer, text, point):
    assert gazetteer.locate(Place(text)) == town_at(point)


@pytest.mark.parametrize(
    ("city", "region", "country", "point"),
    [
        ("Springfield", "US-IL", None, SPRINGFIELD_ILLINOIS),
        ("Neustadt an der Weinstraße", "Rhineland-Palatinate", "DEU", (49.35, 8.14)),
        ("Santa Maria", "RS", "Brasil", (-29.68, -53.81)),
        ("Baden", "AG", None, (47.47, 8.31)),
        ("Baden", None, "Österreich", (48.01, 16.23)),
        ("Reus", "Cataluña", None, (41.16, 1.11)),
        ("Newport", "Cymru", None, (51.59, -3.00)),
        ("Lund", "Skåne län", None, (55.71, 13.19)),
        ("Sakai", "大阪府", None, (34.58, 135.47)),
        ("Perth", None, "Scotland", (56.40, -3.43)),
        ("Ponce", "PR", "USA", (18.01, -66.61)),
        ("Washington", None, "US", WASHINGTON),
        ("Paris", "N/A", "unknown", PARIS),
        ("Lyon", "Sales area 3", "France", (45.75, 4.85)),
    ],
)
def test_separate_columns_are_read_together(gazetteer, city, region, country, point):
    assert gazetteer.locate(Place(None, city, region, country)) == town_at(point)


def test_a_text_can_say_more_about_the_town_in_the_city_column(gazetteer):
    assert gazetteer.locate(Place("Paris, Texas", "Paris")) == town_at(PARIS_TEXAS)
    assert gazetteer.locate(Place("London", "Paris")) == town_at(PARIS)


@pytest.mark.parametrize(
    ("text", "point"),
    [
        ("Hauptstr. 5, 10115 Berlin", BERLIN),
        ("Hauptstraße 5 10115 Berlin", BERLIN),
        ("12 Rue de Lyon, 75012 Paris", PARIS),
        ("10 Downing St, London SW1A 2AA, UK", LONDON),
        ("123 Boston St Springfield IL", SPRINGFIELD_ILLINOIS),
        ("1600 Pennsylvania Ave NW, Washington, DC 20500", WASHINGTON),
        ("Dam 1, 1012 JS Amsterdam", (52.37, 4.89)),
        ("Via Roma 10, 20121 Milano MI", (45.46, 9.19)),
        ("Central Park, New York", NEW_YORK),
    ],
)
def test_an_address_gets_the_town_it_ends_in(gazetteer, text, point):
    assert gazetteer.locate(Place(text)) == town_at(point)


@pytest.mark.parametrize(
    ("names", "point"),
    [
        (["Berlin", "BERLIN", " berlin "], BERLIN),
        (["Paris"], PARIS),
        (["London"], LONDON),
        (["München", "Muenchen", "MUNCHEN", "Munich", "Mu\u0308nchen"], MUNICH),
        (["Köln", "Koeln", "Cologne"], (50.93, 6.95)),
        (["Wien", "Vienna"], (48.21, 16.37)),
        (["Roma", "Rome"], (41.89, 12.51)),
        (["Lisboa", "Lisbon"], (38.72, -9.14)),
        (["Moscow", "Москва"], (55.75, 37.62)),
        (["Tokyo", "東京"], (35.69, 139.69)),
        (["Łódź", "Lodz"], (51.77, 19.47)),
        (["Frankfurt"], (50.12, 8.68)),
        (["New York", "NYC", "New York, NY"], NEW_YORK),
        (["St Louis, MO", "Saint Louis, MO", "St. Louis MO"], ST_LOUIS),
        (["Ft. Worth", "Fort Worth"], (32.73, -97.32)),
        (["Mt Vernon, NY", "Mount Vernon, NY"], (40.91, -73.84)),
        (["Tucumcari"], (35.17, -103.72)),
    ],
)
def test_a_well_known_or_distinctive_name_needs_no_more(gazetteer, names, point):
    assert [gazetteer.locate(Place(name)) for name in names] == [town_at(point)] * len(names)


@pytest.mark.parametrize(
    ("place", "some"),
    [
        (Place("Springfield"), ["Illinois", "Missouri", "Massachusetts"]),
        (Place("Cambridge"), ["United Kingdom", "United States"]),
        (Place("Salem, IN"), ["Indiana", "Tamil"]),
        (Place("Washington"), ["District of Columbia", "Washington, United States"]),
        (Place(region="TN"), ["Tennessee", "Tamil"]),
        (Place(country="Congo"), ["Democratic"]),
    ],
)
def test_an_ambiguous_name_lists_its_candidates(gazetteer, place, some):
    candidates = gazetteer.locate(place).candidates
    assert len(candidates) > 1
    assert all(word in " | ".join(each.name for each in candidates) for word in some)


@pytest.mark.parametrize(
    "place",
    [
        Place("Xyzzyville, Germany"),
        Place("Xyzzyville, Bavaria"),
        Place("Xyzzyville, New York"),
        Place("Xyzzyville, Valencia, Spain"),
        Place("Xyzzyville", region="TX"),
        Place(city="Xyzzyville", region="Bayern", country="DE"),
        Place("5 Main St, Florida"),
    ],
)
def test_an_unknown_town_does_not_fall_back_to_its_area(gazetteer, place):
    assert isinstance(gazetteer.locate(place), Unresolved)


@pytest.mark.parametrize(
    "place",
    [
        Place("Munich, France"),
        Place("Paris, Bavaria"),
        Place("Austin, Ohio"),
        Place("Salem, Washington"),
        Place("Paris, Narnia"),
        Place("Chicago, Boston"),
        Place(city="Paris", region="Texas", country="France"),
        Place(city="Paris", country="Narnia"),
        Place("Paris, France", country="US"),
    ],
)
def test_a_region_or_country_that_disagrees_leaves_the_town_unresolved(gazetteer, place):
    assert gazetteer.locate(place) == Unresolved()


@pytest.mark.parametrize("default_country", [None, "US", "GB", "DE"])
@pytest.mark.parametrize(
    "texts",
    [
        "Online|Home|Office|Unknown|TBD|North|Central|Room 4|open|N/A|Police|Europe|-|42",
        "Main Street|London Road|12 Oxford Street|Via Roma 10|Rue de Lyon|1600 Madison|West Texas",
    ],
)
def test_words_and_streets_are_not_dots(gazetteer, texts, default_country):
    places = [place for text in texts.split("|") for place in (Place(text), Place(city=text))]
    assert [p for p in places if type(gazetteer.locate(p, default_country)) is Location] == []


def test_a_bare_code_is_not_a_town(gazetteer):
    assert [c for c in ("PA", "LAX", "HO") if type(gazetteer.locate(Place(c))) is Location] == []


@pytest.mark.parametrize(
    ("place", "precision", "latitudes", "longitudes"),
    [
        (Place("Texas"), "region", (28, 34), (-102, -95)),
        (Place("Oklahoma"), "region", (34, 37), (-99, -95)),
        (Place(region="BY", country="Germany"), "region", (47.5, 50), (10, 13)),
        (Place(region="Georgia"), "region", (31, 35), (-85, -82)),
        (Place(region="Maine"), "region", (43, 47), (-71, -67)),
        (Place(country="Georgia"), "country", (41, 43), (41, 46)),
        (Place("Mexico"), "country", (17, 25), (-104, -96)),
        (Place(region="US"), "country", (33, 45), (-105, -83)),
        (Place(country="Fiji"), "country", (-19, -16), (177, 180)),
    ],
)
def test_a_place_that_names_only_an_area_gets_a_point_in_it(
    gazetteer, place, precision, latitudes, longitudes
):
    found = gazetteer.locate(place)
    assert found.precision == precision
    assert latitudes[0] < found.latitude < latitudes[1]
    assert longitudes[0] < found.longitude < longitudes[1]


def test_the_default_country_is_for_places_that_name_no_other(gazetteer):
    assert gazetteer.locate(Place("Cambridge"), "United Kingdom") == town_at((52.20, 0.12))
    assert gazetteer.locate(Place("London"), "CA") == town_at((42.98, -81.23))
    assert gazetteer.locate(Place("Paris, France"), "US") == town_at(PARIS)
    assert gazetteer.locate(Place(city="Paris", country="FR"), "US") == town_at(PARIS)
    assert gazetteer.locate(Place("Springfield, IL"), "DE") == town_at(SPRINGFIELD_ILLINOIS)
    assert gazetteer.locate(Place("Tucumcari"), "DE") == Unresolved()


def test_an_unknown_default_country_is_refused(gazetteer):
    with pytest.raises(UsageError, match="Narnia"):
        gazetteer.locate(Place("Paris"), "Narnia")


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("DE", ["de", "DEU", "Germany", "Deutschland", "Allemagne"]),
        ("NL", ["Netherlands", "The Netherlands", "Holland"]),
        ("GB", ["UK", "U.K.", "Great Britain"]),
        ("CI", ["Côte d'Ivoire", "Ivory Coast"]),
        ("BA", ["Bosnia & Herzegovina", "Bosnia and Herzegovina"]),
        (None, ["Congo", "Texas", "Narnia", ""]),
    ],
)
def test_a_country_is_known_by_its_codes_and_other_names(gazetteer, code, names):
    assert [gazetteer.country_code(name) for name in names] == [code] * len(names)


PIECES = ["Paris", "IL", "Georgia", "Main St", "10115", "5", ",", "(", ")", "/", "-", "\n", "\0"]
PIECES += ["town", "University of", "東京都", "市", "중구", "อำเภอ", "30 km"]
parts = st.none() | st.text() | st.lists(st.sampled_from(PIECES)).map(" ".join)


@given(st.builds(Place, *[parts] * len(Place._fields)), st.sampled_from([None, "US"]))
def test_any_place_gets_a_point_on_earth_or_none(gazetteer, place, default_country):
    found = gazetteer.locate(place, default_country)
    assert isinstance(found, Unresolved) or (
        abs(found.latitude) <= 90 and abs(found.longitude) <= 180
    )


@given(
    st.sampled_from([("Évora", "Portugal"), ("Mount Gambier", "SA"), ("Sankt Pölten", "AT")]),
    st.sampled_from([str.upper, str.lower, str.title]),
    st.sampled_from(["{}, {}", "{} ({})", " {} ,{} ", "{} - {}", "{} {}", "{}\n{}"]),
)
def test_case_and_punctuation_do_not_move_a_town(gazetteer, names, case, layout):
    clean = gazetteer.locate(Place(", ".join(names)))
    assert clean.precision == "city"
    assert gazetteer.locate(Place(case(layout.format(*names)))) == clean
