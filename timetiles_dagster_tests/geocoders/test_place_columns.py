"""Columns of a place that only their values give away."""

from itertools import permutations

import pytest

from timetiles_dagster_tests.support.previews import preview


def sheet_of(header, *rows, **settings):
    lines = [f"2024-03-{day:02};{row}" for day, row in enumerate(rows, 1)]
    return preview("\n".join([f"date;{header}", *lines]), **settings).sheets[0]


def latitudes(sheet):
    return [event["latitude"] and round(event["latitude"]) for event in sheet.events]


@pytest.mark.parametrize(
    ("header", "rows", "expected"),
    [
        ("city;ST", ["Paris;TX"], [34]),
        ("Comune;Prov.", ["Castro;BG", "Castro;LE"], [46, 40]),
        ("city;cc", ["Cordoba;AR", "Valencia;VE", "London;CA"], [-31, 10, 43]),
        ("town;county", ["Boston;Lincolnshire", "Newport;Isle of Wight"], [53, 51]),
        ("commune;dep", ["Valence;26", "Valence;82", "Bourg;33"], [45, 44, 45]),
        ("city;county;state", ["Brentwood;Contra Costa;CA", "Brentwood;Los Angeles;CA"], [38, 34]),
        ("ville;département", ["Vienne;38"], [46]),
        ("Ort;Landkreis", ["Essen;Cloppenburg"], [53]),
        ("city;county", ["Perth;Perthshire"], [None]),
        ("address_city;address_zip", ["Portland;04101", "Portland;97201"], [44, 46]),
        ("city;address.postalCode", ["Perth;PH1 5EJ", "Boston;PE21 6EH"], [56, 53]),
        ("country;stadium", ["Spain;Camp Nou"], [None]),
        ("Country;Host", ["Norway;Oslo", "Italy;Catania", "France;Lille"], [60, 37, 51]),
        ("city;zip", ["Portland;04101", "Portland;97201"], [44, 46]),
        ("country;x", ["Norway;Oslo", "Norway;Oslo"], [60, 60]),
        ("venue;country", ["University of Oxford;UK", "Rockefeller;Norway"], [52, None]),
        ("address", ["東京都渋谷区神南2-1", "서울특별시 중구 세종대로 110"], [36, 38]),
        (
            "where_coordinates;adm_1;adm_2;country",
            [
                "Narsingdi town;Dhaka Division;Narsingdi District;Bangladesh",
                "Xyzzy village;Khulna Division;Kushtia District;Bangladesh",
            ],
            [24, None],
        ),
    ],
)
def test_every_column_that_tells_of_the_place_is_heard(header, rows, expected):
    sheet = sheet_of(header, *rows)
    assert set(sheet.roles["place"]) == set(header.split(";"))
    assert latitudes(sheet) == expected
    assert latitudes(sheet_of(header, *rows, roles={"place": sheet.roles["place"]})) == expected


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("city;qty", ["Paris;75", "Lyon;12", "Nice;3", "Lille;44"]),
        ("city;status", ["Paris;OK", "Berlin;NO", "Dublin;OK", "London;IN"]),
        ("city;status", ["Miami;OK"]),
        ("city;degree", ["Houston;MS"]),
        ("city;zip", ["Chicago;10001", "Boston;94103"]),
    ],
)
def test_a_column_that_disagrees_with_the_towns_is_left_out(header, rows):
    sheet = sheet_of(header, *rows)
    assert sheet.roles["place"] == ["city"]
    assert None not in latitudes(sheet)


def test_surnames_that_are_towns_too_are_no_place():
    assert "place" not in sheet_of("担当者", "松本", "川崎", "山口", "宮崎", "福島").roles


def test_the_order_of_unnamed_columns_changes_nothing():
    rows = [("Norway", "Oslo", "Blå"), ("Norway", "Bergen", "USF"), ("Sweden", "Malmö", "KB")]
    for order in permutations(range(3)):
        lines = [";".join(row[n] for n in order) for row in rows]
        assert latitudes(sheet_of("c1;c2;c3", *lines)) == [60, 60, 56]


def test_two_columns_of_towns_do_not_leave_the_middle_of_the_country():
    rows = ["Germany;Berlin;Hamburg", "Germany;Hamburg;Munich", "Germany;Munich;Cologne"]
    sheet = sheet_of("country;c1;c2", *rows)
    assert latitudes(sheet) == [None] * 3
    assert "roles.place" in sheet.notes[0]


def test_a_later_file_reads_its_columns_as_the_first_did(sqlite_home):
    sqlite_home.ingest("date,city,ST,zip\n2024-03-01,Dublin,OH,43016\n2024-03-02,Moscow,ID,83843\n")
    sqlite_home.ingest("date,city,ST,zip\n2024-03-03,Paris,TX,\n2024-03-04,Portland,,04101\n")
    assert sorted(round(event["latitude"]) for event in sqlite_home.events()) == [34, 40, 44, 47]


@pytest.mark.parametrize(
    "name", ["postal_address", "postal address", "mailing_address", "Postanschrift"]
)
def test_a_postal_address_is_a_place(name):
    sheet = sheet_of(name, "Hauptstr. 1, 10827 Berlin", "Marienplatz 8, 80331 München")
    assert (sheet.roles["place"], latitudes(sheet)) == ([name], [53, 48])


def test_a_mailing_address_gives_way_to_any_other_place():
    sheet = sheet_of("mailing_address;city", "Hauptstr. 1, 10827 Berlin;Oslo")
    assert (sheet.roles["place"], latitudes(sheet)) == (["city"], [60])
