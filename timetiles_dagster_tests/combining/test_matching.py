"""Which events are one. The cases of a table share a home, each on a day of its own."""

import pytest

from timetiles_dagster.review.pairs import list_pairs
from timetiles_dagster_tests.combining.conftest import Calendar
from timetiles_dagster_tests.support.home import UserHome

HALL = 'Tempodrom,"Berlin, Germany"'
BERLIN = ',"Berlin, Germany"'
ONE, TWO = "one", "two"

TITLES = [
    ("Moderat", "MODERAT (live)", ONE),
    ("Björk", "Bjork in concert", ONE),
    ("Die Ärzte", "Die Aerzte", ONE),
    ("Guns N' Roses", "Guns n Roses", ONE),
    ("Summer Fair", "Summerfair 2005", ONE),
    ("Royal Opera House Gala", "ROH Gala", ONE),
    ("Marathon", "Berlin Marathon", ONE),
    ("Nils Frahm + Anne Müller", "Anne Müller & Nils Frahm", ONE),
    ("東京ジャズ祭", "第20回 東京ジャズ祭", ONE),
    ("Щелкунчик", "Балет «Щелкунчик»", ONE),
    ("Workshop: Python", "Workshop: Rust", "title"),
    ("Symphony No. 5", "Symphony No. 9", "title"),
    ("Cup Final U17", "Cup Final U19", "title"),
    ("Hamlet (part 1)", "Hamlet (part 2)", "title"),
    ("Hertha v Union", "Hertha Women v Union Women", "title"),
    ("Hertha v Union", "Hertha U19 v Union U19", "title"),
    ("City Marathon", "City Half Marathon", "title"),
    ("Queen", "Queen Tribute Night", "title"),
    ("(" + "la " * 40 + ") Moderat", "(" + "la " * 9 + ")", ONE),
    ("Hertha - Union", "Hertha - Union (Frauen)", "title"),
    ("Hertha v Union", "Hertha BSC - 1. FC Union", ONE),
    ("Man Utd v Everton", "Manchester United - Everton", ONE),
    ("AC/DC", "ACDC", ONE),
    ("Rocky II", "Rocky 2", ONE),
    ("Richard II", "Richard III", "title"),
    ("Shrek", "Shrek 2", "title"),
    ("Caribou live", "Caribou on tour", ONE),
    ("Apparat", "Rammstein", TWO),
]
PLACES = [
    (HALL, BERLIN, ONE),
    (HALL, "Das Tempodrom,Berlin", ONE),
    (HALL, "Tempodrom,", ONE),
    (HALL, "Möckernstraße 10,Berlin", ONE),
    (HALL, ",Germany", ONE),
    (HALL, ",", ONE),
    (',"Munich, Germany"', ',"München, Deutschland"', ONE),
    (HALL, 'Columbiahalle,"Berlin, Germany"', "venue"),
    ('Hall A,"Berlin, Germany"', 'Hall B,"Berlin, Germany"', "venue"),
    (BERLIN, ',"Potsdam, Germany"', "distance"),
    (HALL, 'Tempodrom,"Hamburg, Germany"', TWO),
    ('Rathaus,"Berlin, Germany"', 'Rathaus,"Potsdam, Germany"', "distance"),
    (",NC", ",PA", "venue"),
    ('"Melderskin, Hord.",', '"Sandfjellet, Hord.",', "venue"),
    (BERLIN, ",Hintertupfingen", "venue"),
    (HALL, ",France", TWO),
    (',"Osaka, Japan"', ",Springfield", TWO),
]
TIMES = [
    ("2031-05-05 20:00,", "2031-05-05 19:00,", ONE),
    ("2031-05-05 20:00,", "2031-05-05,", ONE),
    ("2031-05-05 20:00,", "2031-05-05 00:00,", ONE),
    ("2031-05-05 23:45,", "2031-05-06 00:15,", ONE),
    ("2031-05-05 20:00,", "2031-05,", ONE),
    ("2031-05-05,2031-05-08", "2031-05-06,2031-05-08", ONE),
    ("2031-05-05 20:00,", "2031-05-05 18:00,", "time"),
    ("2031-05-05 19:00,2031-05-05 19:45", "2031-05-05 20:00,", "time"),
    ("2031-05-05 20:00,", "2031-05-05 15:00,", TWO),
    ("2031-05-05 20:00,", "2031-05-06,", TWO),
    ("2031-05-05 22:00,2031-05-06 06:00", "2031-05-06,", TWO),
    ("2031-05-05 20:00,", "2032-05-05 20:00,", TWO),
    ("2031-05-05 23:30,", "2031-05-06 00:00,", ONE),
    ("2031-05-05,2031-05-28", "2031-05-20,2031-05-28", ONE),
]
CASES = {
    "titles": [
        (f"{a},{2000 + n}-01-05 20:00,,{HALL}", f"{b},{2000 + n}-01-05 20:00,,{HALL}", expected)
        for n, (a, b, expected) in enumerate(TITLES, 1)
    ],
    "places": [
        (f"Moderat,2031-01-{n:02} 20:00,,{a}", f"Moderat,2031-01-{n:02} 20:00,,{b}", expected)
        for n, (a, b, expected) in enumerate(PLACES, 1)
    ],
    "times": [
        (*(f"Moderat,{each},{HALL}".replace("203", f"{195 + n}") for each in (a, b)), expected)
        for n, (a, b, expected) in enumerate(TIMES, 1)
    ],
}


@pytest.mark.parametrize("aspect", CASES)
def test_time_place_and_title_each_join_or_part_or_leave_a_doubt(aspect, tmp_path):
    calendar, cases = Calendar(UserHome(tmp_path)), CASES[aspect]
    for side, supplier in enumerate("ab"):
        calendar.add(supplier, *(f"{n},{case[side]}" for n, case in enumerate(cases)))
    found = dict.fromkeys(range(len(cases)), TWO)
    found |= {n: ONE for n in found if f"a{n} b{n}" in calendar.groups()}
    with calendar.home.project() as project:
        for pair in list_pairs(project, "calendar"):
            [n] = {int(event["members"][0]["id"]) for event in pair["events"]}
            found[n] = pair["reason"]
    assert [(*case[:2], found[n]) for n, case in enumerate(cases)] == cases


def test_a_title_that_only_begins_alike_or_a_talk_in_a_long_run_needs_more(sqlite_calendar):
    sqlite_calendar.add(
        "a", f"1,Queen,2031-05-05 20:00,,{BERLIN}", f"2,Klee,2031-06-01,2031-09-30,{HALL}"
    )
    sqlite_calendar.add(
        "b",
        f"1,Queensryche,2031-05-05 20:00,,{BERLIN}",
        f"2,Klee: Lecture,2031-06-01 18:00,,{HALL}",
    )
    assert (len(sqlite_calendar.groups()), sqlite_calendar.doubts()) == (4, ["title", "title"])


def test_a_time_in_utc_meets_a_local_time_and_a_local_day(sqlite_calendar):
    place = ',"Los Angeles, USA"'
    sqlite_calendar.add("a", f"1,Moderat,2031-05-06T03:00Z,,{place}")
    sqlite_calendar.add("b", f"1,Moderat,2031-05-05 20:00,,{place}")
    sqlite_calendar.add("c", f"1,Moderat,2031-05-05,,{place}", f"2,Moderat,2031-05-06,,{place}")
    assert sqlite_calendar.groups() == ["a1 b1 c1", "c2"]


def test_a_zone_that_nothing_tells_leaves_a_doubt(sqlite_calendar):
    sqlite_calendar.add("a", "1,Moderat,2031-05-06T03:00Z", header="id,title,start\n")
    sqlite_calendar.add("b", "1,Moderat,2031-05-05 20:00", header="id,title,start\n")
    assert (sqlite_calendar.groups(), sqlite_calendar.doubts()) == (["a1", "b1"], ["zone"])


def test_two_shows_of_one_day_each_find_their_own(sqlite_calendar):
    shows = [f"{n},Hamlet,2031-05-05 {hour}:00,,{HALL}" for n, hour in enumerate((19, 20))]
    sqlite_calendar.add("a", *shows)
    sqlite_calendar.add("b", *shows)
    assert (sqlite_calendar.groups(), sqlite_calendar.doubts()) == (["a0 b0", "a1 b1"], [])


@pytest.mark.parametrize("suppliers", ["aa", "ac"])
def test_a_day_alone_joins_neither_of_two_shows(sqlite_calendar, suppliers):
    for number, (supplier, hour) in enumerate(zip(suppliers, (15, 20), strict=True)):
        sqlite_calendar.add(supplier, f"{number},Hamlet,2031-05-05 {hour}:00,,{HALL}")
    sqlite_calendar.add("b", f"1,Hamlet,2031-05-05,,{HALL}")
    assert (len(sqlite_calendar.groups()), sqlite_calendar.doubts()) == (3, ["rival", "rival"])


def test_a_word_counts_for_less_once_many_titles_have_it(sqlite_calendar):
    sqlite_calendar.add("a", f"1,Sommerbühne: Moderat,2031-05-05 20:00,,{HALL}")
    sqlite_calendar.add("b", f"1,Moderat Tournee,2031-05-05 20:00,,{HALL}")
    assert sqlite_calendar.groups() == ["a1", "b1"]
    others = (f"{n},Sommerbühne Tournee {n},2031-07-{n},,{HALL}" for n in range(10, 30))
    sqlite_calendar.add("c", *others)
    assert "a1 b1" in sqlite_calendar.groups()


def test_events_with_no_titles_are_said_to_be_left_out_until_time_and_distance_decide(
    sqlite_calendar,
):
    header = "id,time,latitude,longitude,magnitude\n"
    ours = ["1,2031-05-05T23:59:55Z,-17.5,179.9,6.1", "2,2031-05-06T00:00:20Z,-17.6,179.8,5.0"]
    theirs = ["1,2031-05-05T23:59:57Z,-17.4,-179.9,6.2", "2,2031-05-06T00:00:21Z,35.0,135.0,4.0"]
    sqlite_calendar.add("a", *ours, header=header)
    sqlite_calendar.add("b", *theirs, header=header)
    assert "with no title (`matching: {titles: false}`" in sqlite_calendar.home.cli("status").stdout
    sqlite_calendar.configure(matching={"titles": False, "time": "30s", "km": 100})
    sqlite_calendar.home.rebuild("calendar")
    assert sqlite_calendar.groups() == ["a1 b1", "a2", "b2"]


def test_a_place_inside_nested_json_counts(sqlite_calendar):
    for supplier, hall in (("a", "Tempodrom"), ("b", "Columbiahalle")):
        record = '{"id": 1, "title": "Moderat", "start": "2031-05-05", '
        record += f'"location": {{"venue": "{hall}", "city": "Berlin", "country": "Germany"}}}}'
        sqlite_calendar.home.ingest(f"[{record}]", f"{supplier}.json")
    assert sqlite_calendar.doubts() == ["venue"]
