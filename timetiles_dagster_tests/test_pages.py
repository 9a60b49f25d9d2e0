"""What a partition's page says."""

import base64
import logging
import re
from urllib.parse import unquote

import dagster as dg
import yaml

from timetiles_dagster.orchestration.pages import pictures
from timetiles_dagster.pipeline import progress
from timetiles_dagster_tests.readers.books import xlsx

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
    return as_values(event.metadata)


def as_values(metadata):
    return {
        name: [row.data for row in entry.records] if hasattr(entry, "records") else entry.value
        for name, entry in metadata.items()
    }


def captions(shown):
    images = re.findall(r"base64,([^)]+)", shown["map_and_timeline"])
    return [re.search("<title>(.*?)<", base64.b64decode(each).decode())[1] for each in images]


def forms(markdown):
    """Each link's job and filled-in form."""
    links = re.findall(r"/guess/(\w+)/playground/setup\?config=([^)]+)", markdown)
    return [
        (job, yaml.safe_load(unquote(config))["ops"][f"{job}_form"]["config"])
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
    assert all(float(seconds) >= 0 for seconds in shown["seconds_by_stage"][0].values())
    assert page(result, "sheet_schema")["column_details"][0]["column"] == "date"

    wider = "date,title,city,country,seats,price\n2024-03-09,Fair,Oslo,Norway,1,2.5\n"
    shown = page(home.materialize(home.receive(wider)))
    assert shown["schema_change"].replace("\\", "") == '- + "price" (number)'
    assert "passed every check" in shown["verdict"]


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
    assert home.tick("withdrawn_files") == []
    assert home.launch(job, **form).success
    assert home.tick("withdrawn_files") == [key]
    shown = page(home.materialize(key, tags=AS_A_SENSOR))
    assert (shown["verdict"], shown["rows_created"], home.events()) == ("**Undone.**", 0, [])


def test_a_file_that_is_set_aside_says_why(sqlite_home):
    shown = page(sqlite_home.materialize(sqlite_home.receive("")), "ingest_file")
    assert "Set aside" in shown["verdict"]
    assert "zero bytes" in shown["needs_attention"]


def test_a_failed_sheet_does_not_hide_the_one_that_landed(sqlite_home):
    home = sqlite_home
    home.configure({"limits": {"rows": 2}})
    result = home.materialize(home.receive(xlsx(A=CLEAR, B=CLEAR + CLEAR[1:] * 5), "things.xlsx"))
    [observed] = result.asset_observations_for_node("sheet_events")
    shown = as_values(observed.metadata)
    assert (result.success, shown["rows_created"]) == (False, 1)
    assert "Set aside, in part" in shown["verdict"]


def test_a_very_large_sheet_is_drawn_from_a_sample_and_says_so(sqlite_home, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_EVENTS", 500)
    rows = "".join(f"2024-03-0{n % 4 + 1},{n}\n" for n in range(2000))
    shown = page(sqlite_home.materialize(sqlite_home.receive(f"date,n\n{rows}")))
    count, _, period = captions(shown)[0].partition(" by day, ")
    assert (400 < int(count) < 600, period) == (True, "2024-03-01 to 2024-03-04")
    assert "a random 1 in 4" in shown["map_and_timeline"]


def test_a_fault_in_a_picture_costs_no_event(sqlite_home, monkeypatch):
    monkeypatch.setattr(pictures, "draw_map", lambda tally: 1 / 0)
    result = sqlite_home.materialize(sqlite_home.receive(FIRST))
    assert (result.success, len(sqlite_home.events())) == (True, 3)
    assert "page_is_incomplete" in page(result)


def test_pull_takes_a_sources_name(sqlite_home):
    home = sqlite_home
    home.configure(settle_time=0)
    home.drop(FIRST)
    assert home.launch("pull").success
    assert len(home.tick("pending_files")) == 1
    failure = home.launch("pull", source="upload").failure_data_for_node("pull_form")
    assert "uploads" in failure.error.message


def test_a_form_left_blank_says_what_is_missing(sqlite_home):
    for job in ("approve", "reject", "replay", "dismiss", "undo", "rebuild", "restore"):
        error = sqlite_home.launch(job).failure_data_for_node(f"{job}_form").error
        assert (error.cls_name, error.cause) == (dg.Failure.__name__, None)


def test_a_long_load_logs_rows_percent_and_time_left(sqlite_home, monkeypatch, caplog):
    monkeypatch.setattr(progress, "SAVE_EVERY_SECONDS", 0)
    monkeypatch.setattr(progress, "LOG_EVERY_SECONDS", 0)
    sqlite_home.configure(batch_size=250)
    with caplog.at_level(logging.INFO):
        sqlite_home.ingest("date,n\n" + "".join(f"2024-03-01,{n}\n" for n in range(1000)))
    assert re.search(r"things.csv: 500 of 1,000 rows \(50%\), about \d+ s left", caplog.text)
