"""What a sheet's other places say for or against a candidate."""

import random

from timetiles_dagster.domain.place import Location, Place
from timetiles_dagster_tests.support.previews import preview

PORTUGUESE = "Braga Coimbra Aveiro Setúbal Funchal Leiria Évora Viseu Guimarães Amadora Almada"
PORTUGUESE += " Matosinhos Odivelas Portimão Queluz"
AMERICAN = "Chicago Denver Seattle Tucson Omaha Milwaukee Sacramento Nashville Tulsa Pittsburgh"
AMERICAN += " Detroit Philadelphia Minneapolis Albuquerque Indianapolis Baltimore"


def latitudes(gazetteer, *names, cell="city", **shared):
    places = {name: Place(**{cell: name}, **shared) for name in names}
    locator = gazetteer.for_sheet(places.values(), None)
    found = {name: locator.locate(place) for name, place in places.items()}
    return {
        name: round(at.latitude) if isinstance(at, Location) else None for name, at in found.items()
    }


def test_a_name_that_the_sheets_own_country_has_too_is_not_put_abroad(gazetteer):
    expected = {"Lagos": None, "Ystad": None, "Tokyo": 36, "Ystad, Sweden": 55}
    assert latitudes(gazetteer, "Lagos", "Ystad") == {"Lagos": 6, "Ystad": 55}
    assert latitudes(gazetteer, *PORTUGUESE.split(), *expected).items() >= expected.items()


def test_among_the_worlds_cities_the_large_one_is_meant(gazetteer):
    found = latitudes(gazetteer, "Braga", "Coimbra", "Tokyo", "Nairobi", "Lima", "Oslo", "Lagos")
    assert found["Lagos"] == 6


def test_the_sheets_country_settles_villages_and_namesakes_and_says_so():
    lines = "".join(f"2024-03-01,{town}\n" for town in [*PORTUGUESE.split(), "Marvão", "Beja"])
    [sheet] = preview(f"date,city\n{lines}").sheets
    assert [round(event["latitude"]) for event in sheet.events[-2:]] == [39, 38]
    assert '"Beja", which was taken for Beja, Beja, Portugal' in sheet.notes[0]


def test_villages_and_codes_that_only_one_country_has_all_of_settle_each_other(gazetteer):
    villages = ["Marvão", "Coruche", "Sabugal", "Mértola", "Penacova", "Vimioso"]
    assert latitudes(gazetteer, "Marvão", "Coruche") == {"Marvão": None, "Coruche": None}
    assert [*latitudes(gazetteer, *villages).values()] == [39, 39, 40, 38, 40, 42]
    states = latitudes(gazetteer, *["CA", "OH", "FL", "TN", "WA", "GA", "IN"], cell="region")
    assert (states["TN"], states["WA"]) == (36, 47)


def test_among_american_towns_a_code_is_a_state(gazetteer):
    expected = {"Ontario, CA": 34, "Winthrop, WA": None, "Berlin, DE": 53}
    assert latitudes(gazetteer, *AMERICAN.split(), *expected).items() >= expected.items()


def test_the_only_namesake_loses_if_the_sheets_other_rows_lie_far_from_it(gazetteer):
    bavarian = "Passau Deggendorf Straubing Landshut Regensburg Rosenheim Traunstein Freising"
    bavarian += " Erding Dachau Ingolstadt Augsburg Kempten Memmingen Bamberg Bayreuth Coburg"
    assert latitudes(gazetteer, "Sagard") == {"Sagard": None}
    assert (
        latitudes(gazetteer, "Sagard", "Hamburg", "Kiel", "Rostock", "Schwerin", "Stralsund")[
            "Sagard"
        ]
        == 55
    )
    found = latitudes(gazetteer, *bavarian.split(), "Sagard", "Hamburg", "Bodenmais")
    assert (found["Sagard"], found["Hamburg"], found["Bodenmais"]) == (None, 54, 49)


def test_among_unlisted_hamlets_a_village_that_only_its_country_backs_is_a_chance(gazetteer):
    hamlets = [f"Xyzzy{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    towns = ["Izmir", "Ankara", "Bursa", "Antalya", "Konya", "Seymen"]
    assert latitudes(gazetteer, *towns, country="Turkey")["Seymen"] == 41
    found = latitudes(gazetteer, *towns, *hamlets, country="Turkey")
    assert (found["Seymen"], found["Bursa"]) == (None, 40)


def test_a_sheet_of_many_countries_settles_nothing(gazetteer):
    towns = ["Leeds", "Grimsby", "Boston", "Melbourne", "Perth", "Halifax", "Hull"]
    assert latitudes(gazetteer, *towns)["Hull"] is None


def test_the_order_of_the_rows_changes_nothing(gazetteer, monkeypatch):
    monkeypatch.setattr("timetiles_dagster.geocoders.gazetteer.locator.MOST_WITNESSES", 8)
    names = [*PORTUGUESE.split(), *AMERICAN.split()[:4], "Beja", "Lagos", "Marvão", "Salem"]
    expected = latitudes(gazetteer, *names)
    for seed in range(10):
        assert latitudes(gazetteer, *random.Random(seed).sample(names, len(names))) == expected
