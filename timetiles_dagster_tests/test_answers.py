import pytest

from timetiles_dagster import api
from timetiles_dagster.domain.status import Status


def doubtful(day):
    return f"date,n\n0{day}/04/2024,{day}\n"


def test_a_forgotten_answer_is_asked_again_even_after_an_undo_and_moves_no_event(sqlite_home):
    home, place = sqlite_home, {"home": sqlite_home.root, "database_url": ""}
    first = home.approve(home.ingest(doubtful(1)), "date_order=dmy")
    second, third = home.ingest(doubtful(2)), home.ingest(doubtful(3))
    [answer] = api.list_answers(**place)
    assert (answer.key, answer.value, answer.file_key) == ("date_order", "dmy", first.key)
    with pytest.raises(api.UsageError, match="It remembers: date_order"):
        api.forget_answers("things", "date_order", "date", **place)
    api.forget_answers("things", "date_order", **place)
    home.undo(third.key)
    home.run(second.key, rerun=True)
    home.rebuild()
    assert api.list_answers("things", **place) == []
    assert [event["occurred_at"][:10] for event in home.events()] == ["2024-04-01", "2024-04-02"]
    again = home.ingest(doubtful(5))
    assert again.status is Status.NEEDS_REVIEW
    home.approve(again, "date_order=dmy")
    home.undo(second.key)
    assert [each.file_key for each in api.list_answers(**place)] == [again.key]


@pytest.mark.slow
def test_forgetting_what_makes_the_ids_says_what_follows(sqlite_home):
    home = sqlite_home
    home.approve(home.ingest(doubtful(1)), "date_order=dmy", "id=n")
    listed = home.json("answers", "list", "things")
    assert {each["assignment"] for each in listed} == {"date_order=dmy", "id=n"}
    assert "timetiles rebuild things" in home.cli("answers", "forget", "things", "id").stdout
    assert home.launch("forget_answers", dataset="things", all=True).success
    assert home.sql("SELECT answers FROM datasets") == [("{}",)]
