"""A hemisphere that is written in a column's name, or in a column of its own."""

import pytest

from timetiles_dagster_tests.domain.tables import dated, read
from timetiles_dagster_tests.support.previews import events


@pytest.mark.parametrize(
    ("lat", "lon", "signs"),
    [
        ("Latitude (S)", "Longitude (W)", (-1, -1)),
        ("Latitude (°N)", "Longitude (°W)", (1, -1)),
        ("Lat [ºS]", "Long [ºE]", (-1, 1)),
        ("latitude", "longitude_west", (1, -1)),
        ("LatS", "LonW", (-1, -1)),
        ("South latitude", "West longitude", (-1, -1)),
        ("Latitud Sur", "Longitud (O)", (-1, -1)),
        ("Breitengrad (Süd)", "Längengrad (O)", (-1, 1)),
        ("start_lat_deg_S", "start_lon_deg_W", (-1, -1)),
        ("Latitude (N/S)", "Longitude (E/W)", (1, 1)),
        ("Latitude (º)", "Longitude (º)", (1, 1)),
        ("Latitude (-S)", "Longitude (-W)", (1, 1)),
        ("s_lat", "s_lon", (1, 1)),
        ("lat_o", "lon_o", (1, 1)),
    ],
)
@pytest.mark.parametrize("north", [34.6, 34.6037])
def test_a_hemisphere_in_the_name_gives_the_sign(lat, lon, signs, north):
    result = dated({lat: [str(north)], lon: ["58.38"]})
    assert result.points == [(signs[0] * north, signs[1] * 58.38)]
    assert ("as the name says" in result.notes) == (-1 in signs)


def test_a_name_that_explains_the_sign_gives_none():
    names = "Latitude (south negative)", "Longitude (west negative)"
    assert dated({names[0]: ["34.6"], names[1]: ["58.4"]}).points == [(34.6, 58.4)]


@pytest.mark.parametrize(
    ("cells", "longitudes"),
    [
        (["-74", "-73.5"], [-74, -73.5]),
        (["74°30'", "74d30m00s", "2.5 E", "74 W", "0"], [-74.5, -74.5, 2.5, -74, 0]),
        (["74", "200"], [-74, 160]),
        (["74", "73", "-0.5"], [-74, -73, None]),
        (["-74", "-73", "0.5"], [-74, -73, None]),
        (["74", "-999", "-999"], [-74, None, None]),
    ],
)
def test_a_value_with_its_own_sign_or_letter_is_not_turned_over(cells, longitudes):
    result = dated({"Latitude (N)": ["40.7"] * len(cells), "Longitude (W)": cells})
    assert result.field("longitude") == longitudes
    assert result.field("bad_coordinates") == [each is None for each in longitudes]


def test_the_name_counts_for_parts_pairs_and_columns_that_are_set_or_known():
    parts = {"lat deg (S)": ["34"], "lat min": ["30"], "lon deg (W)": ["58"], "lon min": ["15"]}
    first = dated(parts)
    assert first.points == dated(parts, known=first.roles).points == [(-34.5, -58.25)]
    assert dated({"lon (W), lat (S)": ["58.25, 34.5"]}).points == [(-34.5, -58.25)]
    roles = {"latitude": "°S", "longitude": "°W"}
    assert dated({"°S": ["34.5"], "°W": ["58.25"]}, roles=roles).points == [(-34.5, -58.25)]


def test_the_signs_hold_when_the_town_is_compared():
    [event] = events("date,city,Latitude (S),Longitude (W)\n2024-03-13,Buenos Aires,34.6,58.38\n")
    assert (event["latitude"], event["longitude"]) == (-34.6, -58.38)


def test_the_edges_of_a_box_are_no_hemispheres():
    box = {"south_lat": ["52.3"], "north_lat": ["52.7"], "west_lon": ["13.1"], "east_lon": ["13.8"]}
    assert dated(box).points == [None]
    assert dated(box, roles={"latitude": "south_lat", "longitude": "west_lon"}).points == [
        (52.3, 13.1)
    ]


def test_an_o_that_no_language_settles_places_nothing():
    result = dated({"lat (N)": ["40.4"], "lon (O)": ["3.7"]})
    assert result.points == [None]
    assert "east (Ost) or west" in result.notes


@pytest.mark.parametrize("header", ["lat,NS,lon,EW", "Latitude,N/S,Longitude,E/W"])
def test_hemispheres_in_their_own_columns_give_the_sign(header):
    result = read(f"date,{header}\n2024-03-15,33.87,S,151.2,E\n2024-03-15,34.6,N,58.4,W")
    assert result.points == [(-33.87, 151.2), (34.6, -58.4)]


def test_a_direction_of_travel_is_no_hemisphere():
    assert read("date,lat,lon,direction\n2024-03-15,52.5,13.4,S").points == [(52.5, 13.4)]
