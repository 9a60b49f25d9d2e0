import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import pairwise

import pytest

from timetiles_dagster.domain.status import Stage
from timetiles_dagster.outputs.overview import overview
from timetiles_dagster.stages.file_run import FileRun, RunPlan
from timetiles_dagster.state import turns
from timetiles_dagster_tests.support.providers import KEY, TYPES, dots, file, hit, sources, use
from timetiles_dagster_tests.support.web import Reply

BERLIN = (52.5, 13.4)
SPENT = {
    "google": Reply({"status": "OVER_DAILY_LIMIT", "error_message": KEY, "results": []}),
    "opencage": Reply({"status": {"code": 402, "message": KEY}}, 402),
    "locationiq": Reply({"error": "Rate Limited Day"}, 429),
}
MISS = {
    "nominatim": Reply([]),
    "photon": Reply({"features": []}),
    "google": Reply({"status": "ZERO_RESULTS", "results": []}),
    "opencage": Reply({"status": {"code": 200, "message": "OK"}, "results": []}),
    "locationiq": Reply({"error": "Unable to geocode"}, 404),
}


@pytest.mark.parametrize("kind", TYPES)
def test_an_address_is_asked_once_and_a_town_never(sqlite_home, web, kind):
    use(sqlite_home, web, kind)
    web.answer = lambda _: hit(kind)
    sqlite_home.ingest(file(1))
    sqlite_home.ingest(file(1, day=2) + '2024-03-02,"Paris, France"\n')
    assert sources(sqlite_home) == {(kind, "address"), ("geonames", "city")}
    assert len(web.requests) == 1


@pytest.mark.parametrize("kind", TYPES)
def test_a_miss_a_town_centre_or_a_far_answer_leaves_the_town_and_is_cached(sqlite_home, web, kind):
    use(sqlite_home, web, kind)
    replies = [MISS[kind], hit(kind, house=False), hit(kind, lat=40)]
    web.answer = lambda _: replies.pop()
    report = sqlite_home.run(sqlite_home.ingest(file(1, 2, 3)).key, rerun=True)
    assert sources(sqlite_home) == {("geonames", "city")}
    assert (len(web.requests), report.sheets[0].figures["awaiting_provider"]) == (3, 0)


@pytest.mark.parametrize("kind", TYPES)
def test_a_street_in_the_next_town_is_refused(sqlite_home, web, kind):
    use(sqlite_home, web, kind)
    web.answer = lambda _: hit(kind, town="Berlin")
    sqlite_home.ingest(file(1) + '2024-03-02,"Hauptstr. 5, Potsdam"\n')
    assert dots(sqlite_home) == [(kind, 52.5), ("geonames", 52.4)]


@pytest.mark.parametrize("kind", ["google", "locationiq"])
def test_an_answer_that_its_provider_doubts_is_refused(sqlite_home, web, kind):
    use(sqlite_home, web, kind)
    web.answer = lambda _: hit(kind, is_exact=False)
    sqlite_home.ingest(file(1))
    assert sources(sqlite_home) == {("geonames", "city")}


def test_an_unchecked_answer_of_an_older_release_stays_with_its_event_alone(sqlite_home, web):
    home, potsdam = sqlite_home, 'date,address\n2024-03-0{},"Hauptstr. 5, Potsdam"\n'.format
    use(home, web, "photon")
    web.answer = lambda _: hit("photon", town="Potsdam")
    home.ingest(potsdam(1))
    home.sql("DELETE FROM geocodes")
    home.sql("UPDATE ingest_jobs SET code_version = 'older'")
    with home.project() as project:
        project.geocodes.keep(f"photon at http://{web.address}", "Hauptstr. 5, Potsdam", [BERLIN])
    web.answer = lambda _: hit("photon", town="Berlin")

    again = home.ingest(potsdam(1) + potsdam(3).partition("\n")[2])
    assert dots(home) == [("photon", 52.5), ("geonames", 52.4)]
    home.undo(again.key)
    home.ingest(potsdam(2))
    assert dots(home) == [("photon", 52.5), ("geonames", 52.4)]
    home.rebuild()
    assert (dots(home), len(web.requests)) == ([("photon", 52.5), ("geonames", 52.4)], 2)


@pytest.mark.parametrize("kind", SPENT)
def test_events_land_on_a_spent_quota_and_are_filled_in_later(sqlite_home, web, kind, caplog):
    caplog.set_level(logging.DEBUG)
    use(sqlite_home, web, kind)
    web.answer = lambda _: SPENT[kind]
    report = sqlite_home.ingest(file(1, 2, 3, 4))
    assert report.sheets[0].figures["awaiting_provider"] == 4
    assert len(web.requests) <= 3
    web.answer = lambda _: hit(kind)
    sqlite_home.run(report.key, rerun=True)
    assert sources(sqlite_home) == {(kind, "address")}
    assert KEY not in caplog.text
    assert KEY.encode() not in sqlite_home.all_that_is_kept()


def test_a_timeout_falls_back_to_the_next_provider(sqlite_home, web):
    use(sqlite_home, web, "nominatim", "photon", timeout=0.2)
    web.answer = lambda asked: hit("photon") if asked.path == "/api" else time.sleep(0.5) or Reply()
    sqlite_home.ingest(file(1, 2))
    assert sources(sqlite_home) == {("photon", "address")}
    assert sum(asked.path == "/search" for asked in web.requests) == 3


def test_retry_after_is_honoured(sqlite_home, web):
    use(sqlite_home, web, "nominatim")
    replies, times = [hit("nominatim"), Reply(b"", 429, {"Retry-After": 1})], []
    web.answer = lambda _: times.append(time.monotonic()) or replies.pop()
    sqlite_home.ingest(file(1))
    assert times[1] - times[0] >= 1
    assert sources(sqlite_home) == {("nominatim", "address")}


def test_concurrent_runs_share_the_cache_the_rate_and_the_quota(home, web):
    use(home, web, "photon", requests_per_minute=600, daily_quota=4)
    times = []
    web.answer = lambda _: times.append(time.monotonic()) or hit("photon")
    keys = [home.receive(file(1, 2, n, n + 1), f"{name}.csv") for name, n in [("a", 3), ("b", 5)]]
    with ThreadPoolExecutor() as pool:
        list(pool.map(home.run, keys))
    assert len({asked.query["q"] for asked in web.requests}) == len(times) == 4
    assert min(later - earlier for earlier, later in pairwise(times)) >= 0.1
    with home.project() as project:
        assert overview(project)["geocoders"][0]["requests_today"] == 4


def test_a_rework_in_an_outage_keeps_coordinates_even_of_expired_answers(sqlite_home, web):
    use(sqlite_home, web, "google")
    web.answer = lambda _: hit("google")
    first = sqlite_home.ingest(file(1))
    sqlite_home.ingest(file(2))
    sqlite_home.sql("UPDATE geocodes SET asked_at = '2020-01-01 00:00:00.000000'")
    sqlite_home.sql("UPDATE datasets SET rework_pending = true")
    web.answer = lambda _: Reply(b"", 503)
    sqlite_home.run(first.key, rerun=True)
    assert sources(sqlite_home) == {("google", "address")}
    assert {asked.query["address"] for asked in web.requests[2:]} == {"Hauptstr. 1, Berlin"}


def test_geocoding_alone_leaves_a_changed_sheet_due_to_land(sqlite_home, web):
    use(sqlite_home, web, "photon")
    web.answer = lambda _: Reply(b"", 503)
    key = sqlite_home.ingest(file(1)).key
    web.answer = lambda _: hit("photon")
    plan = RunPlan("alone", is_rerun=True, loads=False)
    with sqlite_home.project() as project:
        with closing(FileRun(project, key, plan, logging.getLogger(__name__))) as run:
            run.run(Stage.GEOCODING)
            run.finish()
        assert [due.key for due in turns.claim_due(project, {}, 1)] == [key]
    sqlite_home.run(key)
    assert sources(sqlite_home) == {("photon", "address")}


@pytest.mark.parametrize("has_results", [True, False], ids=["with results", "without"])
def test_no_event_moves_once_the_cache_is_deleted(home, web, has_results):
    use(home, web, "google")
    web.answer = lambda _: hit("google")
    home.ingest(file(1))
    mistake, before = home.ingest(file(2)), home.events()[:1]
    home.sql("DELETE FROM geocodes")
    if not has_results:
        home.sql("DELETE FROM stage_results")
    home.undo(mistake.key)
    assert (home.events(), sources(home)) == (before, {("google", "address")})
    home.rebuild()
    assert (home.events(), len(web.requests)) == (before, 2)


def test_a_row_with_a_postal_code_takes_no_dot_of_the_same_address_without(sqlite_home, web):
    use(sqlite_home, web, "photon", dataset={"roles": {"place": ["address", "zip"]}})
    web.answer = lambda asked: MISS["photon"] if "13158" in asked.query["q"] else hit("photon")
    rows = '2024-03-01,"Hauptstr. 1, Berlin",\n2024-03-02,"Hauptstr. 1, Berlin",13158\n'
    sqlite_home.ingest(f"date,address,zip\n{rows}")
    sqlite_home.rebuild()
    assert [source for source, _ in dots(sqlite_home)] == ["photon", "geonames"]
