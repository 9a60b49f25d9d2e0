"""What the catalog shows without a click: an asset is red while a check of it fails as an error."""

import dagster as dg
import pytest

from timetiles_dagster.review.checks import CHECKS
from timetiles_dagster_tests.readers.books import xlsx
from timetiles_dagster_tests.support.servers import free_port

pytestmark = pytest.mark.slow

CLEAR = "date,title\n2024-03-01,Fair\n"
UNCLEAR = "date,title\n03/04/2024,Fair\n"


def errors(home):
    """The checks that make `dead_letters` red, once its sensor has seen to it."""
    assert home.tick("alerts")
    result = home.launch("list_dead_letters")
    assert result.success
    failed = [check for check in result.get_asset_check_evaluations() if not check.passed]
    assert {check.severity.value for check in failed} <= {"ERROR"}
    names = {check.check_name for check in failed}
    assert ("nobody_is_needed" in names) == bool(names)
    assert not home.tick("alerts")
    return sorted(names - {"nobody_is_needed"})


def not_passed(home):
    """The stages' checks whose latest record is a failure, or was planned and never made."""
    with home.instance() as instance:
        latest = {
            check.name: instance.get_latest_asset_check_evaluation_record(
                dg.AssetCheckKey(dg.AssetKey(check.stage.value), check.name)
            )
            for check in CHECKS
        }
    return [name for name, record in latest.items() if record.status.value != "SUCCEEDED"]


def test_dead_letters_is_red_for_a_question_and_for_a_letter_until_each_is_settled(sqlite_home):
    home = sqlite_home
    paused = home.ingest(UNCLEAR)
    assert errors(home) == ["no_question_is_open"]
    home.approve(paused, "date_order=dmy")
    broken = home.ingest("", "other.csv")
    assert errors(home) == ["no_letter_is_open"]
    home.launch("dismiss", file_key=broken.key)
    assert errors(home) == []


def test_checks_that_another_run_has_displaced_are_made_again(sqlite_home):
    home = sqlite_home
    home.ingest(UNCLEAR)
    assert errors(home) == ["no_question_is_open"]
    with home.instance() as instance:
        page = instance.get_latest_materialization_event(dg.AssetKey("dead_letters"))
        instance.report_runless_asset_event(page.asset_materialization)
    assert errors(home) == ["no_question_is_open"]


def test_a_letters_link_has_a_page_to_open_in_an_instance_that_never_saw_the_file(sqlite_home):
    home = sqlite_home
    rows, broken = home.ingest(f"{CLEAR}2024-02-31,Run\n"), home.ingest("", "other.csv")
    assert errors(home) == ["no_letter_is_open"]
    assert home.shown("sheet_events", rows.key)[-1]["rejected_rows"][0]["row"] == "3"
    assert "zero bytes" in home.shown("ingest_file", broken.key)[-1]["needs_attention"]


def test_dead_letters_is_red_while_an_upload_cannot_be_taken(sqlite_home):
    home = sqlite_home
    home.configure({"limits": {"file_bytes": 5}}, settle_time=0)
    upload = home.drop(CLEAR)
    home.tick("uploads")
    assert errors(home) == ["sources_work"]
    assert "things.csv cannot be taken" in home.shown("dead_letters")[-1]["needs_attention"]
    upload.unlink()
    home.tick("uploads")
    assert errors(home) == []


def test_dead_letters_is_red_while_alerts_reach_nobody(sqlite_home):
    home = sqlite_home
    home.configure(alerts={"urls": [f"json://127.0.0.1:{free_port()}"]})
    home.launch("weekly_review")
    assert errors(home) == ["alerts_are_delivered"]


@pytest.mark.parametrize(
    ("content", "name", "failing"),
    [
        (b"PK\x03\x04cut short", "things.xlsx", ["file_is_readable"]),
        (
            xlsx(A=[["date"], ["2024-03-01"]], B=[["date"], *[["2024-03-02"]] * 9]),
            "things.xlsx",
            ["file_is_readable"],
        ),
        (UNCLEAR, "things.csv", ["nothing_waits_for_review"]),
        ("date,title\n2024-03-01,Fair\n,Run\n", "things.csv", ["dates"]),
    ],
    ids=["corrupt", "one sheet too long", "a question", "no date"],
)
def test_a_check_fails_only_for_what_it_checks(sqlite_home, content, name, failing):
    sqlite_home.configure({"limits": {"rows": 2}})
    sqlite_home.materialize(sqlite_home.receive(content, name))
    assert not_passed(sqlite_home) == failing


def test_a_run_that_fails_and_will_be_tried_again_fails_no_check(sqlite_home, monkeypatch):
    monkeypatch.setattr("timetiles_dagster.stages.sheet.survey_columns", lambda *_: 1 / 0)
    assert not sqlite_home.materialize(sqlite_home.receive(CLEAR)).success
    assert not_passed(sqlite_home) == []


def test_the_upload_folder_is_materialized_once_for_the_files_that_it_brings(sqlite_home):
    home = sqlite_home
    home.configure(settle_time=0)
    home.drop(CLEAR)
    [key] = home.tick("uploads")
    home.tick("uploads")
    home.run(key)
    home.drop(CLEAR, "other.csv")
    [pulled] = home.json("pull", "uploads")["files"]
    shown = home.shown(["sources", "uploads"])
    assert [each["file_keys"] for each in shown] == [key, pulled["key"]]
