"""What a partition's page says."""

import base64
import logging
import re
from urllib.parse import unquote_plus

import dagster as dg
import pytest
import yaml

from timetiles_dagster.domain.events.counts import RowCounts
from timetiles_dagster.domain.status import Stage
from timetiles_dagster.stages import progress, sheet
from timetiles_dagster.store.events import EventTable
from timetiles_dagster.ui import pictures
from timetiles_dagster_tests.readers.books import xlsx
from timetiles_dagster_tests.support.home import as_shown

pytestmark = pytest.mark.slow

FIRST = """date,title,city,country,seats
2024-03-01,Fair,Oslo,Norway,10
2024-03-01,Fair,Oslo,Norway,10
2024-02-30,Run,Rome,Italy,20
2024-03-04,Dance,Nowhere At All,Italy,30
,Market,Bergen,Norway,
"""
CLEAR = [["date", "city", "country"], ["2024-03-01", "Oslo", "Norway"]]
UNCLEAR = [["date", "city", "country"], ["03/04/2024", "Rome", "Italy"]]
AS_A_SENSOR = {"timetiles/lane": "new"}


def page(result, asset="sheet_events"):
    [event] = result.asset_materializations_for_node(asset)
    return as_shown(event)


def latest(home, key, asset="sheet_events"):
    return home.shown(asset, key)[-1]


def verdicts(home, key):
    return [latest(home, key, stage.value).get("verdict", "")[:10] for stage in Stage]


def captions(shown):
    images = re.findall(r"base64,([^)]+)", shown["map_and_timeline"])
    return [re.search("<title>(.*?)<", base64.b64decode(each).decode())[1] for each in images]


def forms(markdown):
    """Each link's job and filled-in form."""
    links = re.findall(r"/guess/(\w+)/playground/setup\?config=([^)]+)", markdown)
    return [
        (job, yaml.safe_load(unquote_plus(config))["ops"][f"{job}_form"]["config"])
        for job, config in links
    ]


def test_the_last_stage_tells_all_about_a_file(home):
    result = home.materialize(home.receive(FIRST))
    shown = page(result)
    assert "Landed, with warnings" in shown["verdict"]
    assert "3 created, 1 duplicate, 1 rejected" in shown["verdict"]
    assert "1 of 5 rows have no date" in shown["needs_attention"]
    counts = {"rows_read": 5, "rows_created": 3, "rows_updated": 0, "geocoded": 2, "undated": 1}
    assert shown.items() >= counts.items()
    assert captions(shown) == [
        "2 on the map · 1 without a location",
        "2 by day, 2024-03-01 to 2024-03-04 · 1 without a date",
    ]
    [rejected] = shown["rejected_by_reason"]
    assert (rejected["reason"], rejected["rows"]) == ("unreadable_date", "1")
    assert rejected["first"].startswith("Row 4: ")
    assert [miss["place"] for miss in shown["unresolved_places"]] == ["Nowhere At All, Italy"]
    assert [(event["row"], event["title"]) for event in shown["sample_events"]] == [
        ("2", "Fair"),
        ("5", "Dance"),
        ("6", "Market"),
    ]
    columns = {column.pop("column"): list(column.values()) for column in shown["column_details"]}
    assert columns["seats"] == ["integer", "", "1", "2", "10 to 30"]
    assert columns["date"][:2] == ["date", "occurred_at"]
    figures = shown["seconds_by_stage"][0].values()
    assert all(float(figure.replace(",", "")) >= 0 for figure in figures)
    assert page(result, "sheet_schema")["column_details"][0]["column"] == "date"

    wider = "date,title,city,country,seats,price\n2024-03-09,Fair,Oslo,Norway,1,2.5\n"
    shown = page(home.materialize(home.receive(wider)))
    assert shown["schema_change"].replace("\\", "") == '- + "price" (number)'
    assert "passed every check" in shown["verdict"]


def test_the_page_lists_rejected_rows_of_each_reason_with_all_their_cells(sqlite_home):
    bad = [f"2024-02-31,Bad {n}," for n in range(60)] + ["2024-03-01,Too,many,cells,here"]
    good = [f"2024-03-01,Good {n},Oslo" for n in range(2000)]
    key = sqlite_home.receive("\n".join(["date,title,city", *good[:9], *bad, *good[9:]]))
    shown = page(sqlite_home.materialize(key))
    first, *_, last = shown["rejected_rows"]
    assert (first["row"], first["values"]) == ("11", "date: 2024-02-31 · title: Bad 0")
    assert (last["row"], len(shown["rejected_rows"])) == ("71", 51)
    assert last["values"].endswith("title: Too · city: many · (further cells): cells,here")
    assert shown["all_rejected_rows"] == (
        f"[Download all 61 as a workbook](/timetiles/files/{key}/rejected-rows.xlsx)"
    )


def test_a_sample_event_is_one_that_the_table_holds(home):
    home.configure({"id": ["id"], "on_existing": "skip"})
    home.ingest("id,date\n1,2024-03-01 10:00\n2,2024-03-02 10:00\n3,2024-03-03 10:00\n")
    home.correct(home.events()[2]["id"], hide=True)
    rows = "1,2024-03-01 18:00\n2,2024-03-02 10:00\n3,2024-03-03 10:00\n4,2024-03-04 10:00\n"
    shown = page(home.materialize(home.receive(f"id,date\n{rows}")))
    in_table = [event["occurred_at"] for event in home.events()]
    assert [(event["row"], event["when"]) for event in shown["sample_events"]] == [
        ("3", in_table[1]),
        ("5", in_table[2]),
    ]


def test_a_link_answers_the_question_and_the_page_then_shows_both_sheets(sqlite_home):
    home = sqlite_home
    key = home.receive(xlsx(North=CLEAR, South=UNCLEAR), "things.xlsx")
    shown = page(home.materialize(key))
    assert "Waits for your answer, in part" in shown["verdict"]
    assert "3 April or 4 March" in shown["needs_attention"]
    (job, form), _, (declining, _) = forms(shown["answer_job_2"])
    assert (job, form["settings"], declining) == ("approve", ["date_order=dmy"], "reject")
    assert home.launch(job, **form).success
    shown = page(home.materialize(key, tags=AS_A_SENSOR))
    assert (shown["rows_created"], "answer_job_2" in shown) == (2, False)
    assert [event["sheet"] for event in shown["sample_events"]] == ["North", "South"]
    assert captions(shown) == ["2 on the map", "2 by day, 2024-03-01 to 2024-04-03"]


def test_after_an_undo_the_page_no_longer_says_landed(sqlite_home):
    home = sqlite_home
    key = home.receive(FIRST)
    (job, form), *others = forms(page(home.materialize(key))["verdict"])
    assert [job, *(job for job, _ in others)] == ["undo", "replay", "dismiss"]
    assert home.launch(job, **form).success
    shown = latest(home, key)
    assert shown["verdict"].startswith("**Undone.**\n\nBy Dagster UI, at ")
    assert (shown["rows_created"], home.events(), home.tick("stale_pages")) == (0, [], [])
    assert [len(home.shown(stage.value, key)) for stage in Stage] == [2] * 5
    assert verdicts(home, key) == ["**Undone.*"] * 5
    assert "sample_events" not in shown

    [(job, form)] = forms(shown["verdict"])
    for _ in range(2):
        assert home.launch(job, **form).success
    [again] = home.tick("pending_files")
    assert (page(home.materialize(again))["rows_created"], len(home.events())) == (3, 3)


def test_an_undo_that_is_cut_off_leaves_no_page_that_says_landed(home, monkeypatch, parsed):
    home.materialize(key := home.receive(FIRST))
    with monkeypatch.context() as patched, pytest.raises(AttributeError):
        patched.delattr(EventTable, "delete")
        home.undo(key)
    assert home.tick("stale_pages") == []
    assert (verdicts(home, key), len(parsed)) == (["**Undone.*"] * 5, 1)


def test_a_backfill_writes_each_page_as_it_was_and_parses_nothing(sqlite_home, parsed):
    home = sqlite_home
    key = home.receive(FIRST)
    for _ in range(2):
        assert home.materialize(key).success
    for stage in Stage:
        first, second = home.shown(stage.value, key)
        varying = {"seconds", "seconds_by_stage"}
        assert {name for name in first | second if first[name] != second[name]} <= varying
    assert len(parsed) == 1


def test_a_question_at_a_later_stage_reaches_all_pages_and_so_does_its_answer(sqlite_home):
    home = sqlite_home
    home.ingest(FIRST)
    home.materialize(key := home.receive("date,title\n2024-03-01,Fair\n"))
    assert verdicts(home, key) == ["**Waits fo"] * 5
    home.launch("approve", job_id=2)
    home.materialize(key, tags=AS_A_SENSOR)
    assert verdicts(home, key) == ["", "", "", "", "**Landed, "]


def test_a_page_says_when_a_remembered_answer_was_used(sqlite_home):
    sqlite_home.approve(sqlite_home.ingest("date\n03/04/2024\n"), "date_order=dmy")
    shown = page(sqlite_home.materialize(sqlite_home.receive("date\n05/06/2024\n")))
    assert "remembered answer date_order=dmy" in shown["notes"]


def test_counts_that_do_not_add_up_fail_the_blocking_check(sqlite_home, monkeypatch):
    count_fates = sheet.count_fates

    def lose_a_row(*args, **options):
        fates = count_fates(*args, **options)
        return fates.model_copy(update={"counts": fates.counts + RowCounts(duplicate=-1)})

    monkeypatch.setattr(sheet, "count_fates", lose_a_row)
    result = sqlite_home.materialize(sqlite_home.receive(FIRST))
    [check] = (c for c in result.get_asset_check_evaluations() if c.check_name == "rows_add_up")
    assert (result.success, check.passed, check.severity.value) == (False, False, "ERROR")
    assert "do not add up" in sqlite_home.shown("sheet_events")[-1]["needs_attention"]


def test_pages_follow_an_undo_of_an_earlier_file_and_a_rebuild(home):
    rows = "date,city\n03/04/2024,Springfield\n"
    home.configure({"date_order": "dmy"})
    first, second = home.receive(rows), home.receive(rows + "05/04/2024,Oslo\n")
    assert [page(home.materialize(key))["rows_created"] for key in (first, second)] == [1, 1]
    home.launch("undo", file_key=first)
    assert latest(home, second)["rows_created"] == 2

    home.configure({"date_order": "mdy", "pins": {"Springfield": [39.8, -89.65]}})
    home.launch("rebuild", dataset="things")
    assert latest(home, second)["sample_events"][0]["when"] == "2024-03-04"
    assert (
        latest(home, second, "sheet_geocoding").items() >= {"geocoded": 2, "unresolved": 0}.items()
    )
    assert "passed every check" in latest(home, second)["verdict"]
    with home.instance() as instance:
        check = dg.AssetCheckKey(dg.AssetKey("sheet_geocoding"), "locations")
        evaluation = instance.get_latest_asset_check_evaluation_record(check).evaluation
    assert (evaluation.passed, evaluation.partition) == (True, second)


def test_a_paused_sheet_shows_what_it_would_reject(sqlite_home):
    rows = "".join(f"2024-02-{20 + n},{n}\n" for n in range(20))
    shown = page(sqlite_home.materialize(sqlite_home.receive(f"date,n\n{rows}")))
    assert (shown["rows_created"], shown["rejected_by_reason"][0]["rows"]) == (0, "10")
    assert (len(shown["events_if_approved"]), len(shown["rejected_rows"])) == (5, 10)
    assert not {"sample_events", "map_and_timeline"} & shown.keys()


def test_a_file_that_is_set_aside_says_why(sqlite_home):
    home = sqlite_home
    key = home.receive("")
    result = home.materialize(key)
    shown = page(result, "ingest_file")
    assert "Set aside" in shown["verdict"]
    assert ("zero bytes" in shown["needs_attention"], result.success) == (True, False)

    listing = page(home.launch("list_dead_letters"), "dead_letters")
    assert "zero bytes" in listing["letter_1"]
    _, (job, form) = forms(listing["letter_1"])
    assert home.launch(job, **form).success
    assert "None of its dead letters is open" in latest(home, key)["verdict"]
    result = home.materialize(key)
    assert result.success
    assert "None of its dead letters is open" in page(result)["verdict"]


def test_a_failed_sheet_does_not_hide_the_one_that_landed(sqlite_home):
    home = sqlite_home
    home.configure({"limits": {"rows": 2}})
    result = home.materialize(home.receive(xlsx(A=CLEAR, B=CLEAR + CLEAR[1:] * 5), "things.xlsx"))
    shown = page(result)
    assert (result.success, shown["rows_created"]) == (False, 1)
    assert "Set aside, in part" in shown["verdict"]


def test_a_very_large_dataset_is_drawn_from_a_sample_and_says_so(home, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_EVENTS", 3000)
    monkeypatch.setattr(pictures, "SAMPLE", 1000)
    rows = "".join(f"2024-03-0{n % 4 + 1},{n}\n" for n in range(4000))
    result = home.materialize(home.receive(f"date,n\n{rows}"))
    assert captions(page(result)) == ["4,000 by day, 2024-03-01 to 2024-03-04"]
    [shown] = home.shown(["datasets", "things"])
    count, _, period = captions(shown)[0].replace(",", "", 1).partition(" by day")
    assert (600 < int(count) < 1400, period[-24:]) == (True, "2024-03-01 to 2024-03-04")
    assert "a sample of about 1 in 4" in shown["map_and_timeline"]


def test_a_fault_in_a_picture_costs_no_event(sqlite_home, monkeypatch):
    monkeypatch.setattr(pictures, "draw_map", lambda tally: 1 / 0)
    result = sqlite_home.materialize(sqlite_home.receive(FIRST))
    assert (result.success, len(sqlite_home.events())) == (True, 3)
    assert "page_is_incomplete" in page(result)


def test_pull_takes_a_sources_name(sqlite_home):
    home = sqlite_home
    home.configure(settle_time=0)
    home.drop(FIRST)
    assert page(home.launch("pull"), "pull_form")["new_files"] == 1
    assert len(home.tick("pending_files")) == 1
    failure = home.launch("pull", source="upload").failure_data_for_node("pull_form")
    assert "uploads" in failure.error.message


def test_a_form_left_blank_says_what_is_missing(sqlite_home):
    for job in (
        "approve",
        "reject",
        "replay",
        "dismiss",
        "undo",
        "rebuild",
        "restore",
        "ingest_again",
    ):
        error = sqlite_home.launch(job).failure_data_for_node(f"{job}_form").error
        assert (error.cls_name, error.cause) == ("Refused", None)


def test_a_long_load_logs_rows_percent_and_time_left(sqlite_home, monkeypatch, caplog):
    monkeypatch.setattr(progress, "SAVE_EVERY_SECONDS", 0)
    monkeypatch.setattr(progress, "LOG_EVERY_SECONDS", 0)
    sqlite_home.configure(batch_size=250)
    with caplog.at_level(logging.INFO):
        sqlite_home.ingest("date,n\n" + "".join(f"2024-03-01,{n}\n" for n in range(1000)))
    assert re.search(
        r"things.csv, loading: 500 of 1,000 rows \(50%\), about \d+ s left", caplog.text
    )


def test_a_change_that_was_declined_leaves_the_page_of_what_landed(sqlite_home):
    home = sqlite_home
    key = home.receive("date,n\n2024-03-01,1\n" + "".join(f"2024-03-01,x{n}\n" for n in range(10)))
    landed = page(home.materialize(key))
    home.configure({"columns": {"n": {"type": "integer"}}})
    assert page(home.materialize(key))["rejected_by_reason"][0]["rows"] == "10"
    home.launch("reject", job_id=1)
    shown = latest(home, key)
    assert ("rejected_by_reason" in shown, shown["sample_events"]) == (
        False,
        landed["sample_events"],
    )


def test_a_file_with_no_stored_results_keeps_its_pictures_and_samples(sqlite_home):
    home = sqlite_home
    before = page(home.materialize(key := home.receive(FIRST)))
    home.sql("DELETE FROM stage_results")
    home.launch("dismiss", file_key=key)
    shown = latest(home, key)
    assert "None of its dead letters is open" in shown["verdict"]
    for name in ("map_and_timeline", "sample_events", "column_details", "rejected_by_reason"):
        assert shown[name] == before[name]


def test_pages_follow_a_rejection_and_a_dismissal_from_the_command_line(sqlite_home):
    home = sqlite_home
    landed, paused = home.receive(FIRST), home.receive("date\n03/04/2024\n", "other.csv")
    for key in (landed, paused):
        home.materialize(key)
    home.cli("dead-letters", "dismiss", "--all")
    assert "None of its dead letters is open" in latest(home, landed)["verdict"]
    home.cli("review", "reject", home.report(paused).sheets[0].job_id)
    assert latest(home, paused)["verdict"].startswith("**Left out.")
