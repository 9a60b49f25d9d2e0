import pytest

from timetiles_dagster.cli.summary import print_remarks
from timetiles_dagster.domain.wording import candidates_in_words

FILE = "date,title,city\n2024-03-01,Fair,Springfield\n2024-03-02,Run,München\n"


def located(home):
    return {e["title"]: (e["latitude"], e["location_source"]) for e in home.events()}


def test_an_unresolved_place_is_reported_with_its_candidates_until_it_is_pinned(
    sqlite_home, capsys
):
    report = sqlite_home.ingest(FILE)
    [place] = report.sheets[0].unresolved_places
    assert (place["place"], place["rows"]) == ("Springfield", 1)
    print_remarks([report])
    said = " ".join("".join(capsys.readouterr()).split())
    assert place["candidates"][0] in said
    assert "pins:" in said

    sqlite_home.configure({"pins": {"Springfield": [39.8, -89.65]}})
    assert sqlite_home.run(report.key, rerun=True).sheets[0].unresolved_places == []
    assert located(sqlite_home)["Fair"] == (39.8, "pin")


@pytest.mark.parametrize("spelling", ["München", "MUNCHEN", " mün chen"])
def test_a_pin_beats_the_gazetteer_however_it_is_spelled(sqlite_home, spelling):
    sqlite_home.configure(defaults={"pins": {spelling: [1.5, 2.5]}})
    sqlite_home.ingest(FILE)
    assert located(sqlite_home)["Run"] == (1.5, "pin")


def test_a_lone_candidate_comes_with_the_reason_why_it_was_not_taken(sqlite_home, capsys):
    print_remarks([sqlite_home.ingest("date,city\n2024-03-01,CORUCHE\n2024-03-02,Xyzzyville\n")])
    said = " ".join("".join(capsys.readouterr()).split())
    assert '"CORUCHE" (1): only Coruche' in said
    assert "too small or doubtful without a region or country" in said
    assert '"Xyzzyville" (1): unknown' in said


def test_candidates_past_the_first_few_are_counted():
    assert candidates_in_words(list("ABCDE"), 2) == "A | B | 3 more"
    assert candidates_in_words(list("AB"), 2) == "A | B"


def test_a_pin_holds_for_each_county_and_postal_code_unless_one_has_its_own(sqlite_home):
    sqlite_home.configure({"pins": {"Xyzzy": [1, 1], "Xyzzy, 10115": [2, 2]}})
    sqlite_home.ingest("date,title,city,zip\n2024-03-01,A,Xyzzy,10115\n2024-03-01,B,Xyzzy,53111\n")
    assert located(sqlite_home) == {"A": (2, "pin"), "B": (1, "pin")}


def test_a_pin_need_not_name_a_region_that_only_its_values_gave_away(sqlite_home):
    sqlite_home.configure({"pins": {"Xyzzy, USA": [1, 1]}})
    rows = "2024-03-01,A,Xyzzy,TX,USA\n2024-03-01,B,Paris,TX,USA\n"
    sqlite_home.ingest(f"date,title,city,ST,country\n{rows}")
    assert located(sqlite_home) == {"A": (1, "pin"), "B": (33.66094, "geonames")}


def test_all_unresolved_places_are_listed_as_lines_that_pin_them(sqlite_home):
    odd = 'Xy "z": ${HOME}\u2028#\nzy'
    rows = ["Springfield", odd, *(f"Xyzzy{letter}" for letter in "abcdefghijkl")]
    cells = [row.replace('"', '""') for row in rows]
    lines = "".join(f'2024-03-01,T{n},"{cell}"\n' for n, cell in enumerate(cells))
    sqlite_home.ingest(f"date,title,city\n{lines}")
    sqlite_home.ingest("date,title,city\n2024-03-02,Again,Springfield\n")

    listed = sqlite_home.cli("unresolved", "things").stdout.splitlines()
    [illinois] = (line for line in listed if "Illinois" in line)
    assert illinois.endswith("# 2 rows; Springfield, Sangamon County, Illinois, United States")
    unknown = [line.replace("LATITUDE, LONGITUDE", "1, 2") for line in listed if "unknown" in line]
    assert len(unknown) == len(rows) - 1

    chosen = "".join(f"    {line[2:]}\n" for line in [illinois, *unknown[:-1]])
    (sqlite_home.root / "timetiles.yaml").write_text(
        f"defaults:\n  pins:\n{chosen}", encoding="utf-8"
    )
    assert sqlite_home.json("unresolved", "things") == [
        {"place": "Xyzzyl", "rows": 1, "candidates": []}
    ]
    sqlite_home.rebuild()
    found = located(sqlite_home)
    assert (found["Again"], found["T1"]) == ((39.80172, "pin"), (1, "pin"))


def test_sheets_whose_places_are_not_on_record_are_counted(sqlite_home):
    sqlite_home.ingest(FILE)
    sqlite_home.sql("DELETE FROM stage_results")
    said = " ".join(sqlite_home.cli("unresolved", "things").stderr.split())
    assert "1 more rows are not on record. To list those too, run: timetiles rebuild" in said
