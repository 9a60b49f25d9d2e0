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
