"""One answer settles every sheet of the dataset that waits with that question."""

import subprocess

import pytest

from timetiles_dagster import api
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.review.approval import approve
from timetiles_dagster_tests.readers.books import xlsx

CONTRARY = "date\n03/25/2024\n05/06/2024\n"


def unclear(day):
    return f"date\n{day:02}/12/2024\n"


def bad_dates(day):
    return [["date", "n"], *([f"2024-02-{30 if n % 2 else day}", n] for n in range(20))]


def days(home):
    return sorted(event["occurred_at"] for event in home.events())


def waiting(home):
    with home.project() as project:
        return [job.id for job in project.jobs.paused()]


def answer(home, job_ids, *settings, **how):
    with home.project() as project:
        done = approve(project, job_ids, settings, "me", **how)
    for key in done.file_keys:
        home.run(key)
    return [job.id for job in done.settled]


def test_an_answer_reaches_other_sheets_and_files_but_no_other_dataset_or_question(home):
    home.ingest(xlsx(**{f"S{n}": [["date"], [f"0{n}/12/2024"]] for n in (1, 2)}))
    home.ingest(unclear(3))
    home.ingest(unclear(4), "others.csv")
    home.ingest("date\nMar-24\n")
    assert answer(home, [3], "date_order=dmy") == [1, 2, 3]
    assert (days(home), waiting(home)) == (["2024-12-01", "2024-12-02", "2024-12-03"], [4, 5])
    assert home.sql("SELECT job_id FROM decisions ORDER BY id") == [(1,), (2,), (3,)]


def test_approving_each_in_turn_goes_on_working_unless_the_answer_differs(sqlite_home):
    home = sqlite_home
    for day in (1, 2, 3):
        home.ingest(unclear(day))
    listed = home.cli("review", "list").stdout
    assert (listed.count("1 December: "), listed.count("\n  Job ")) == (1, 2)
    assert answer(home, [1, 2], "date_order=dmy") == [1, 2, 3]
    assert answer(home, [2], "date_order=dmy") == answer(home, [3]) == []
    with pytest.raises(UsageError, match="settled already, by me with date_order=dmy"):
        answer(home, [3], "date_order=mdy", confirm=True)
    assert home.sql("SELECT count(*) FROM decisions") == [(3,)]


def test_the_same_answer_again_does_not_accept_the_next_question(sqlite_home):
    home = sqlite_home
    home.ingest("date,n\n2024-03-01,1\n")
    home.ingest("date,n\n01/02/2024,2\n")
    changed = home.ingest(unclear(3))
    answer(home, [2], "date_order=dmy")
    assert answer(home, [3], "date_order=dmy") == []
    assert home.report(changed.key).reason == "schema_change"


def test_the_answer_outlasts_an_undo_of_the_file_that_it_was_given_for(sqlite_home):
    home = sqlite_home
    first, second = home.ingest(unclear(1)), home.ingest(unclear(2))
    answer(home, [1], "date_order=dmy")
    home.undo(first.key)
    assert home.sql("SELECT answers FROM datasets") != [("{}",)]
    home.undo(second.key)
    assert home.sql("SELECT answers FROM datasets") == [("{}",)]


def test_settled_files_land_in_their_order_of_arrival(sqlite_home):
    sqlite_home.configure({"id": "id"})
    for state in ("open", "closed"):
        sqlite_home.ingest(f"id,date,state\n1,01/02/2024,{state}\n")
    answer(sqlite_home, [2], "date_order=dmy")
    assert sqlite_home.values("state") == ["closed"]


def test_accepting_rejected_rows_holds_for_the_sheets_of_one_file(sqlite_home):
    sqlite_home.ingest(xlsx(A=bad_dates(10), B=bad_dates(11)))
    sqlite_home.ingest(xlsx(A=bad_dates(12)))
    assert (answer(sqlite_home, [1]), waiting(sqlite_home)) == ([1, 2], [3])


def test_accepting_a_schema_change_holds_for_the_same_change_alone(sqlite_home):
    home = sqlite_home
    home.ingest("date,hall,seats\n2024-03-01,Barn,4\n")
    for day, seats in ((2, "many"), (3, "few")):
        home.ingest(f"date,hall,seats\n2024-03-0{day},Barn,{seats}\n")
    home.ingest("date,hall\n2024-03-04,Barn\n")
    assert (answer(home, [2]), waiting(home)) == ([2, 3], [4])


def test_an_acceptance_that_is_remembered_reaches_other_files(sqlite_home):
    for day in (1, 2):
        sqlite_home.ingest("date\n" + f"2024-03-0{day}\n" * 20)
    assert (answer(sqlite_home, [1]), len(sqlite_home.events())) == ([1, 2], 2)


def test_a_sheet_that_lacks_the_column_goes_on_waiting(sqlite_home):
    sqlite_home.ingest("title,code\nFair,x\n")
    sqlite_home.ingest("title\nRun\n")
    assert answer(sqlite_home, [1], "roles.occurred_at=none", "id=code") == [1]


def test_sheets_can_be_given_different_answers(sqlite_home):
    home = sqlite_home
    home.ingest(unclear(1))
    home.ingest(unclear(2))
    assert answer(home, [1], "date_order=dmy", only=True) == [1]
    answer(home, [2], "date_order=mdy", confirm=True)
    assert days(home) == ["2024-02-12", "2024-12-01"]


@pytest.mark.slow
def test_an_answer_that_contradicts_the_remembered_one_warns_first(sqlite_home):
    home, place = sqlite_home, {"home": sqlite_home.root, "database_url": ""}
    first = home.approve(home.ingest(unclear(1)), "date_order=dmy")
    keys = [home.ingest(CONTRARY).key, home.ingest(CONTRARY + "07/08/2024\n").key]
    with pytest.raises(api.UsageError, match="pass confirm=True") as warning:
        api.approve(2, settings="date_order=mdy", **place)
    for words in ("remembers date_order=dmy, which me gave", first.key, "for 2 waiting sheets"):
        assert words in str(warning.value)
    refusal = home.launch("approve", job_id=2, settings=["date_order=mdy"])
    assert "`confirm: true`" in refusal.failure_data_for_node("approve_form").error.message

    def at_the_terminal(reply):
        command = ("review", "approve", 2, "--set", "date_order=mdy")
        return home.start(*command, stdin=subprocess.PIPE).communicate(reply, timeout=300)

    assert "Files that have landed keep their reading.\nGo on?" in at_the_terminal("n\n")[1]
    assert (waiting(home), home.sql("SELECT count(*) FROM decisions")) == ([2, 3], [(1,)])
    assert "Job 2, things.csv: settled.\nJob 3, things.csv: settled." in at_the_terminal("y\n")[0]
    reports = api.approve(2, 3, settings=["date_order=mdy"], **place)
    assert [(report.key, report.status) for report in reports] == [(k, "completed") for k in keys]
    assert days(home) == ["2024-03-25", "2024-05-06", "2024-07-08", "2024-12-01"]


def test_ingest_and_status_spell_out_one_of_many_like_questions(sqlite_home):
    book = xlsx(**{f"Week {day}": [["date"], [f"{day:02}/12/2024"]] for day in range(1, 7)})
    told = sqlite_home.cli("ingest", sqlite_home.write(book, "things.xlsx"), status=3).stdout
    for text in (told, sqlite_home.cli("status").stdout):
        assert (text.count("date_order=dmy"), "5 more sheets wait with" in text) == (1, True)
