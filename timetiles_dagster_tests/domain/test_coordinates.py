import pytest

from timetiles_dagster_tests.domain.tables import dated

BERLIN = (52.52, 13.405)


@pytest.mark.parametrize(
    ("lat", "lon", "point"),
    [
        ("48,7784", "9,18", (48.7784, 9.18)),
        ("−33.5", "'-72.0", (-33.5, -72)),
        (" +08.5 ", "007.25°", (8.5, 7.25)),
        ("51°28'39\"", "-0°26'46\"", (51.4775, -0.4461)),
        ("33° 52′ 08″ S", "151°12'33''E", (-33.8689, 151.2092)),
        ("N 51° 28.650'", "W 000° 26.767", (51.4775, -0.4461)),
        ("51 28 39 N", "0:26:46w", (51.4775, -0.4461)),
        ("51d28m39s", "0d26m46sW", (51.4775, -0.4461)),
        ("12.5S", "94.8W", (-12.5, -94.8)),
        ("51.48", "0", (51.48, 0)),
    ],
)
def test_angles_are_read_in_any_notation(lat, lon, point):
    assert dated({"lat": [lat], "lon": [lon]}).points == [point]


@pytest.mark.parametrize(
    ("lat", "lon"),
    [
        ("0", "0.0"),
        ("-999", "-999"),
        ("-1", "-1"),
        ("40°99'99\"N", "3°10'00\"W"),
        ("-40.5N", "3"),
        ("95", "3"),
        ("40E", "3E"),
        ("40", ""),
        ("inf", "3"),
        ("north", "3"),
    ],
)
def test_unusable_coordinates_are_flagged_and_cost_no_row(lat, lon):
    result = dated({"lat": ["48.1", "48.2", lat, "NA", ""], "lon": ["11.5", "11.5", lon, "NA", ""]})
    assert result.points[1:] == [(48.2, 11.5), None, None, None]
    assert result.field("bad_coordinates") == [False, False, True, False, False]
    assert set(result.field("reject_reason")) == {None}


@pytest.mark.parametrize(
    ("lat", "lon"),
    [
        ("LAT", "LNG"),
        ("Breitengrad", "Längengrad"),
        ("Breite", "Länge"),
        ("latitud", "longitud"),
        ("Latitudine", "Longitudine"),
        ("breedtegraad", "lengtegraad"),
        ("decimalLatitude", "decimalLongitude"),
        ("geo_lat", "geo_long"),
        ("location.lat", "location.lon"),
        ("Latitude (°N)", "Longitude (°E)"),
        ("reclat", "reclong"),
        ("GPSLatitude", "GPSLongitude"),
        ("Y", "X"),
        ("coord_y", "coord_x"),
    ],
)
def test_coordinates_are_found_by_name(lat, lon):
    assert dated({lon: ["13.405"], lat: ["52.52"]}).points == [BERLIN]


@pytest.mark.parametrize(
    "columns",
    [
        {"x": ["2683304", "2600670"], "y": ["1247926", "1199655"]},
        {"lon": ["2683304.5", "2600670.1", "45.5"], "lat": ["1247926.1", "1199655.2", "12.1"]},
        {"x": ["3", "4"], "y": ["5", "6"]},
        {"x": ["0.123", "0.456"], "y": ["0.789", "0.012"]},
        {"Länge": ["4,5", "12,25"], "Breite": ["2,5", "3"]},
        {"lat_error": ["1.123"], "lon_error": ["2.123"]},
        {"score": ["3, 4", "1, 2"]},
        {"position": ["48,13", "12,5"]},
        {"geom": ["POINT (2683304 1247926)"]},
    ],
)
def test_other_numbers_are_never_taken_for_degrees(columns):
    assert set(dated(columns).points) == {None}


def test_the_start_and_real_degrees_are_preferred():
    columns = {
        "verbatimLatitude": ["159088"], "verbatimLongitude": ["126384"],
        "end_lat": ["1.5"], "end_lng": ["2.5"],
        "start_station_lat": ["52.52"], "start_station_lng": ["13.405"],
    }  # fmt: skip
    assert dated(columns).points == [BERLIN]


def test_degrees_minutes_and_hemisphere_may_be_apart():
    columns = {
        "lat_deg": ["33"], "lat_min": ["52"], "lat_sec": ["8"], "lat_dir": ["S"],
        "lon_deg": ["151"], "lon_min": ["12"], "lon_sec": ["33"], "lon_dir": ["E"],
    }  # fmt: skip
    assert dated(columns).points == [(-33.8689, 151.2092)]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("geom", "POINT (13.405 52.52)"),
        ("shape", "SRID=4326;Point Z(13.405 52.52 34)"),
        ("geo", '{"type": "Point", "coordinates": [13.405, 52.52]}'),
        ("where", "52°31'12\"N 13°24'18\"E"),
        ("Koordinaten", "13,405 E, 52,52 N"),
        ("coords", "N 52° 31.2' E 13° 24.3'"),
        ("lat_lon", "52.52, 13.405"),
        ("LatLng", "(52.52,13.405)"),
        ("lon/lat", "[13.405 52.52]"),
        ("latlon", "52,52; 13,405"),
        ("location", "{'lat': 52.52, 'lng': 13.405}"),
    ],
)
def test_one_cell_can_hold_both_and_say_their_order(name, cell):
    assert dated({name: [cell]}).points == [BERLIN]


@pytest.mark.parametrize(
    "cell", ["-122.42, 37.77", "37.77,-122.42", "-122.42,37.77,0", "1 Main St\n(37.77, -122.42)"]
)
def test_the_range_settles_the_order_of_a_pair(cell):
    assert dated({"location": [cell]}).points == [(37.77, -122.42)]


def test_a_pair_that_fits_both_ways_is_asked_about():
    columns = {"coordinates": ["52.52, 13.405"] * 30 + ["152.52, 13.405"]}
    [question] = dated(columns).reading.questions
    assert question.reason == "ambiguous_coordinate_order"
    assert "52.52, 13.405" in question.text
    assert question.answers == ["coordinate_order=lat-lon", "coordinate_order=lon-lat"]
    assert dated(columns, coordinate_order="lat-lon").points[0] == BERLIN
    assert dated(columns, coordinate_order="lon-lat").points[0] == BERLIN[::-1]


def test_swapped_names_are_mended_and_stay_so_in_the_next_file():
    first = dated({"lat": ["139.69", "135.5"], "lon": ["35.69", "34.69"]})
    assert first.points == [(35.69, 139.69), (34.69, 135.5)]
    assert "only fit that way" in first.notes
    assert dated({"lat": ["13.405"], "lon": ["52.52"]}, known=first.roles).points == [BERLIN]


def test_names_that_some_values_contradict_are_asked_about():
    columns = {
        "lat": ["139.69", "135.5", *["13.405"] * 4],
        "lon": ["35.69", "34.69", *["52.52"] * 4],
    }
    assert dated(columns).reasons == ["ambiguous_coordinate_order"]
    assert dated(columns, coordinate_order="lon-lat").points[-1] == BERLIN
    assert dated(columns, roles={"latitude": "lat", "longitude": "lon"}).points[0] is None


def test_the_order_of_pairs_does_not_turn_named_columns():
    columns = {"lon": ["13.405"], "lat": ["52.52"]}
    assert dated(columns, coordinate_order="lon-lat").points == [BERLIN]


def test_longitudes_run_to_360_only_where_none_is_negative():
    assert dated({"lat": ["21.3", "35.7"], "lon": ["202.1", "139.7"]}).field("longitude") == [
        -157.9, 139.7
    ]  # fmt: skip
    assert dated({"lat": ["21.3", "40.7"], "lon": ["202.1", "-74"]}).points == [None, (40.7, -74)]


@pytest.mark.parametrize(
    ("names", "cells", "longitude"),
    [
        (("lat", "lon"), ["3.5 O", "1 W"], 3.5),
        (("lat", "lon"), ["3.5 O", "1 E"], -3.5),
        (("Breitengrad", "Längengrad"), ["3.5 O", "1 O"], 3.5),
        (("latitud", "longitud"), ["3.5 O", "1 O"], -3.5),
        (("lat", "lon"), ["3.5 O", "1 O"], None),
    ],
)
def test_the_letter_o_is_east_or_west_by_the_tables_language(names, cells, longitude):
    result = dated({names[0]: ["40 N", "41 N"], names[1]: cells})
    assert result.field("longitude")[0] == longitude


def test_coordinates_can_be_named_or_switched_off():
    columns = {"a": ["52.52"], "lat": ["1.5"], "lon": ["13.405"]}
    assert dated(columns, roles={"latitude": "A"}).points == [BERLIN]
    assert dated(columns, roles={"latitude": "none"}).points == [None]
    assert dated(columns, roles={"coordinates": "none"}).points == [None]
