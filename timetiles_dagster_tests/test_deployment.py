"""One `timetiles up` as docs/deployment.md sets it up: on PostgreSQL, behind nginx."""

import time
from pathlib import Path

import dagster as dg
import psutil
import pytest
from playwright.sync_api import expect

from timetiles_dagster.domain import addresses
from timetiles_dagster_tests.support import nginx
from timetiles_dagster_tests.support.browser import keep_screenshot, open_page
from timetiles_dagster_tests.support.servers import free_port, wait_until
from timetiles_dagster_tests.test_other_sites import undo_by_a_link
from timetiles_dagster_tests.test_served_addresses import MESSY, REPORT, gauges, sheets_of

pytestmark = pytest.mark.slow

SCHEDULES = ("weekly_review_schedule", "housekeeping_schedule")
EIGHT_DAYS = 8 * 86400
POWERS = """() => {
    let storage = "open";
    try { localStorage.length; } catch { storage = "shut"; }
    return [origin, storage];
}"""


def test_the_service_works_tells_when_it_does_not_and_catches_up(postgresql_home, web):
    home, port = postgresql_home, free_port()
    ui = f"https://{nginx.NAME}:{port}"
    alerts = {"urls": [f"json://{web.address}/"]}
    home.configure(settle_time=0, ui={"url": ui}, alerts=alerts)
    home.drop(MESSY)
    with (
        home.up() as service,
        home.instance() as instance,
        nginx.documented_proxy(home.folder / "nginx", port, service.port),
        open_page(ignore_https_errors=True, http_credentials=nginx.LOGIN) as page,
    ):

        def health():
            answer = page.goto(ui + addresses.HEALTH)
            assert answer.status == (200 if answer.json()["ok"] else 503)
            return answer.json()["problems"].get("daemon", answer.status)

        def metrics():
            return gauges(page.goto(ui + addresses.METRICS).text())

        def delivered(words):
            return [each.json() for each in web.requests if words in each.json()["title"]]

        [(key,)] = wait_until(lambda: home.sql("SELECT key FROM ingest_files WHERE announced"))
        wait_until(lambda: health() == 200)
        assert metrics().items() >= {(("daemon_up",), 1), (("open_dead_letters",), 2)}
        assert doctor_on_daemon(home, 0)["status"] == "ok"
        read_the_report(page, ui)
        [rows] = downloaded(page, ui + addresses.REJECTED_ROWS.format(key=key)).values()
        assert [row[0] for row in rows] == ["row", 42, 43]

        wait_until(lambda: len(schedules_in(instance)) == len(SCHEDULES))
        [daemon] = (
            child
            for child in psutil.Process(service.pid).children()
            if "timetiles_dagster.orchestration.daemon" in child.cmdline()
        )
        daemon.suspend()
        [sensor] = (each for each in instance.all_instigator_state() if each.name == "uploads")
        for state, words in (
            (sensor.with_status(type(sensor.status).STOPPED), "is switched off"),
            (sensor.with_data(None), "has not run"),
        ):
            instance.update_instigator_state(state)
            assert f"The sensor uploads {words}" in health()
        instance.update_instigator_state(sensor)
        let_eight_days_pass(instance)
        assert "no heartbeat" in health()
        assert metrics()["daemon_up",] == 0
        assert "no heartbeat" in doctor_on_daemon(home, 1)["message"]

        # `up` starts it again, and it launches what each schedule has missed last.
        daemon.kill()
        for name in SCHEDULES:
            fired = dg.RunsFilter(
                statuses=[dg.DagsterRunStatus.SUCCESS], tags={"dagster/schedule_name": name}
            )
            wait_until(lambda fired=fired: instance.get_runs_count(fired))
        wait_until(lambda: delivered("Weekly review: 2 open"))
        [workbook] = home.root.glob("reviews/*")
        weekly = downloaded(page, ui + addresses.WEEKLY_REVIEW.format(name=workbook.name))
        assert len(weekly["1 things"]) == 3
        wait_until(lambda: health() == 200)

        page.goto(f"{ui}/runs")
        expect(page.get_by_text("housekeeping_schedule").first).to_be_visible(timeout=90_000)
        page.set_content("<a>Open</a>")
        undo_by_a_link(page, ui, key)
        assert home.events() == []
        service.terminate()
        service.wait(60)
    assert doctor_on_daemon(home, 0)["status"] == "warning"


def doctor_on_daemon(home, status):
    checks = home.json("doctor", status=status)["checks"]
    return next(each for each in checks if each["check"] == "daemon")


def read_the_report(page, ui):
    faults = []
    page.on("pageerror", note := lambda error: faults.append(error))
    page.goto(ui + REPORT)
    expect(page.get_by_text("Fair").locator("visible=true").first).to_be_visible(timeout=90_000)
    keep_screenshot(page, "served-report")
    assert page.evaluate(POWERS) == ["null", "shut"]
    page.get_by_role("searchbox").fill("fair")
    page.wait_for_url(lambda url: "fair" in url.partition("#")[2])
    page.reload()
    expect(page.get_by_role("searchbox")).to_have_value("fair", timeout=90_000)
    page.remove_listener("pageerror", note)
    assert faults == []


def downloaded(page, address):
    with page.expect_download() as download:
        page.evaluate("address => { location = address; }", address)
    return sheets_of(Path(download.value.path()).read_bytes())


def schedules_in(instance):
    return [state for state in instance.all_instigator_state() if state.name in SCHEDULES]


def let_eight_days_pass(instance):
    """By moving back all that the daemon has noted."""
    then = time.time() - EIGHT_DAYS
    for beat in instance.get_daemon_heartbeats().values():
        instance.add_daemon_heartbeat(beat._replace(timestamp=then))
    for state in schedules_in(instance):
        data = state.instigator_data._replace(start_timestamp=then, last_iteration_timestamp=then)
        instance.update_instigator_state(state.with_data(data))
