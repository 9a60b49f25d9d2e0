import pytest

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.review import decisions as review
from timetiles_dagster.review.approval import approve
from timetiles_dagster.review.rebuild import rebuild
from timetiles_dagster.stages.events.writing import Writer
from timetiles_dagster_tests.readers.books import xlsx

UNCLEAR = "date,title\n03/04/2024,Fair\n"
REPEATS = "date,item\n" + "2024-03-01,rifle\n" * 20


def bad_dates(day):
    return "date,n\n" + "".join(f"2024-02-{30 if n % 2 else day},{n}\n" for n in range(20))


def dates(home):
    return [event["occurred_at"] for event in home.events()]


@pytest.mark.slow
def test_a_question_is_answered_once_from_the_command_line(home):
    home.ingest(UNCLEAR)
    [waiting] = home.json("review", "list")
    assert (waiting["reason"], home.events()) == ("ambiguous_date_order", [])
    assert "03/04/2024" in waiting["question"]
    command = waiting["question"].splitlines()[1].partition("timetiles ")[2]
    home.cli(*command.split(), "--by", "Night shift")
    assert home.ingest("date,title\n05/06/2024,Flood\n").status == "completed"
    assert dates(home) == ["2024-04-03", "2024-06-05"]
    decided = "SELECT decided_by FROM decisions WHERE decided_at IS NOT NULL"
    assert home.sql(decided) == [("Night shift",)]


def test_a_paused_sheet_holds_no_other_back(sqlite_home):
    book = xlsx(A=[["date"], ["03/04/2024"]], B=[["date"], ["2024-03-13"]])
    result = sqlite_home.materialize(sqlite_home.receive(book))
    failed = {
        check.check_name for check in result.get_asset_check_evaluations() if not check.passed
    }
    assert (result.success, failed) == (True, {"nothing_waits_for_review"})
    assert dates(sqlite_home) == ["2024-03-13"]


def test_a_later_answer_does_not_change_what_an_earlier_file_meant(home):
    home.approve(home.ingest(UNCLEAR), "date_order=dmy")
    contrary = home.ingest("date,title\n03/25/2024,Flood\n05/06/2024,Flood\n")
    assert contrary.reason == "ambiguous_date_order"
    home.approve(contrary, "date_order=mdy")
    with home.project() as project:
        assert rebuild(project, "things").notes == []
    assert dates(home) == ["2024-04-03", "2024-03-25", "2024-05-06"]


def test_a_wrong_answer_is_mended_in_the_settings_and_leaves_no_strays(home):
    home.approve(home.ingest(UNCLEAR), "date_order=dmy")
    home.configure({"date_order": "mdy"})
    home.ingest(UNCLEAR)
    assert dates(home) == ["2024-03-04"]


@pytest.mark.parametrize(("answers", "events"), [([], 1), (["id=keep-all"], 20)])
def test_the_answer_on_identical_rows_is_remembered(sqlite_home, answers, events):
    sqlite_home.approve(sqlite_home.ingest(REPEATS), *answers)
    assert sqlite_home.ingest(REPEATS.replace("rifle", "truck")).status == "completed"
    assert len(sqlite_home.events()) == 2 * events


def test_accepting_many_rejected_rows_holds_for_one_file(sqlite_home):
    first = sqlite_home.approve(sqlite_home.ingest(bad_dates(10)))
    assert (first.status, first.sheets[0].rows.rejected) == ("completed", 10)
    assert sqlite_home.ingest(bad_dates(11)).reason == "too_many_rejected_rows"


def test_thresholds_can_be_set_for_a_dataset(sqlite_home):
    sqlite_home.configure({"review": {"rejected_share": 0.6}})
    assert sqlite_home.ingest(bad_dates(10)).status == "completed"


def test_undated_data_can_be_approved_as_such(sqlite_home):
    sqlite_home.approve(sqlite_home.ingest("title,guests\nFair,3\n"), "roles.occurred_at=none")
    assert dates(sqlite_home) == [None]


@pytest.mark.parametrize(
    ("answer", "refusal"), [("roles.occurred_at=Datum", "no column"), ("id=title", "the file wins")]
)
def test_an_answer_that_cannot_hold_is_not_remembered(sqlite_home, answer, refusal):
    sqlite_home.configure({"id": "date"})
    with pytest.raises(UsageError, match=refusal):
        sqlite_home.approve(sqlite_home.ingest(UNCLEAR), answer)
    assert sqlite_home.sql("SELECT answers FROM datasets") == [("{}",)]


def test_a_plain_approval_needs_the_answer_to_have_come_some_other_way(sqlite_home):
    first, second = sqlite_home.ingest(UNCLEAR), sqlite_home.ingest(UNCLEAR + "05/06/2024,Flood\n")
    with pytest.raises(UsageError, match="needs a setting"):
        sqlite_home.approve(first)
    sqlite_home.configure({"date_order": "dmy"})
    assert sqlite_home.approve(first).status == "completed"
    assert sqlite_home.report(second.key).status == "completed"


def test_a_rejected_sheet_stays_out_and_its_bytes_can_come_again(home):
    paused = home.ingest(UNCLEAR)
    with home.project() as project:
        review.reject(project, [paused.sheets[0].job_id], "me")
    home.configure({"date_order": "dmy"})
    assert (home.run(paused.key, rerun=True).status, home.events()) == ("rejected", [])
    assert home.ingest(UNCLEAR).key != paused.key
    assert dates(home) == ["2024-04-03"]


@pytest.mark.parametrize(
    ("answers", "name"), [([], "guests"), (["renames.guest_count=none"], "guest_count")]
)
def test_a_likely_rename_is_mapped_or_declined_for_good(home, answers, name):
    home.ingest("date,guests\n2024-03-01,4\n")
    paused = home.ingest("date,guest_count\n2024-03-02,5\n")
    assert '"guest_count" looks like a new name for "guests"' in paused.message
    home.approve(paused, *answers)
    assert home.ingest("date,guest_count\n2024-03-03,6\n").status == "completed"
    assert home.values(name)[1:] == [5, 6]


@pytest.mark.slow
def test_schema_history_diff_and_rollback(sqlite_home):
    home = sqlite_home
    first = home.ingest("date,title,guests\n2024-03-01,Fair,4\n")
    second = home.approve(home.ingest("date,title\n2024-03-02,Flood\n"))
    assert home.cli("schema", "diff", "things", 1, 2).stdout == '- "guests"\n'
    assert "4 to 4" in home.cli("schema", "show", "things", 1).stdout
    home.cli("schema", "rollback", "things", 1, "--by", "Day shift")
    history = home.json("schema", "history", "things")
    assert [(v["file_key"], v["approved_by"], v["in_force"]) for v in history] == [
        (first.key, None, False),
        (second.key, "me", False),
        (None, "Day shift", True),
    ]
    assert home.ingest("date,title\n2024-03-03,Fire\n").reason == "schema_change"
    assert len(home.events()) == 2


def test_the_launchpad_approves_and_hands_the_file_to_the_sensor(sqlite_home):
    paused = sqlite_home.ingest(UNCLEAR)
    assert sqlite_home.launch("approve", job_id=1, settings=["date_order=mdy"]).success
    assert sqlite_home.tick("pending_files") == [paused.key]
    assert sqlite_home.tick("pending_files") == []
    sqlite_home.run(paused.key)
    assert dates(sqlite_home) == ["2024-03-04"]
    refusal = sqlite_home.launch("reject", job_id=1).failure_data_for_node("reject_form")
    assert "it is completed" in refusal.error.message


def test_an_answer_goes_with_the_last_file_that_rests_on_it(home):
    mistake = home.approve(home.ingest(UNCLEAR), "date_order=mdy")
    resting = home.ingest("date,title\n05/06/2024,Flood\n")
    others = [home.ingest(f"date,title\n{day},Run\n") for day in ("2024-03-01", "05/26/2024")]
    assert "the remembered answer date_order=mdy" in resting.sheets[0].notes[0]
    assert [report.sheets[0].notes for report in (mistake, *others)] == [[], [], []]
    home.undo(mistake.key)
    assert home.sql("SELECT CAST(answers AS TEXT) FROM datasets") != [("{}",)]
    home.undo(resting.key)
    assert home.ingest(UNCLEAR).reason == "ambiguous_date_order"
    assert dates(home) == ["2024-03-01", "2024-05-26"]


def test_an_answer_holds_again_once_the_one_that_replaced_it_is_undone(sqlite_home):
    home = sqlite_home
    home.approve(home.ingest(UNCLEAR), "date_order=dmy")
    contrary = home.ingest("date,title\n03/25/2024,Flood\n05/06/2024,Flood\n")
    home.undo(home.approve(contrary, "date_order=mdy").key)
    home.ingest("date,title\n07/08/2024,Run\n")
    assert dates(home) == ["2024-04-03", "2024-08-07"]


@pytest.mark.parametrize("answers", [[], ["id=keep-all"]])
def test_the_answer_on_identical_rows_goes_with_its_file_too(sqlite_home, answers):
    sqlite_home.undo(sqlite_home.approve(sqlite_home.ingest(REPEATS), *answers).key)
    assert sqlite_home.ingest(REPEATS).reason == "many_identical_rows"


def test_an_answer_that_is_given_while_a_file_loads_is_not_that_files(sqlite_home, monkeypatch):
    home, write = sqlite_home, Writer.write
    first, second = home.ingest(UNCLEAR), home.ingest("date,title\n07/08/2024,Run\n")
    with home.project() as project:
        approve(project, [first.sheets[0].job_id], ["date_order=mdy"], "me", only=True)
    home.run(first.key)

    def answer_meanwhile(*args):
        monkeypatch.undo()
        with home.project() as project:
            approve(project, [second.sheets[0].job_id], ["date_order=dmy"], "me", confirm=True)
        return write(*args)

    monkeypatch.setattr(Writer, "write", answer_meanwhile)
    home.ingest("date,title\n05/06/2024,Flood\n")
    home.run(second.key)
    home.rebuild()
    assert dates(home) == ["2024-03-04", "2024-08-07", "2024-05-06"]


def test_the_note_on_a_remembered_answer_goes_once_the_settings_overrule_it(sqlite_home):
    sqlite_home.approve(sqlite_home.ingest(UNCLEAR), "date_order=mdy")
    resting = sqlite_home.ingest("date,title\n05/06/2024,Flood\n")
    sqlite_home.configure({"date_order": "dmy"})
    sqlite_home.rebuild()
    assert sqlite_home.report(resting.key).sheets[0].notes == []


def test_a_file_in_which_every_row_is_rejected_waits_however_small_it_is(sqlite_home):
    home = sqlite_home
    assert home.ingest("date,title\n2024-03-01,Fair\nsoon,Yoga\n").status == "completed"
    paused = home.ingest("date,title\n2024-02-30,Brunch\n")
    assert (paused.reason, len(home.letters())) == ("too_many_rejected_rows", 1)
    assert (home.approve(paused).status, len(home.letters())) == ("completed", 2)
    assert home.ingest("date,title\n").status == "completed"
