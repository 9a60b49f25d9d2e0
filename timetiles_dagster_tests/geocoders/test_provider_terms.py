import base64
import re
from datetime import timedelta

import pytest

from timetiles_dagster.domain.errors import SettingsError
from timetiles_dagster.outputs.html_report.page import report_page
from timetiles_dagster.stages.combining.following import follow_members
from timetiles_dagster.stages.geocoding.expiry import expire_answers
from timetiles_dagster.store import tables
from timetiles_dagster.store.snapshot import Snapshot
from timetiles_dagster.ui import pictures
from timetiles_dagster_tests.html_report.reading import latitudes_in, rows_in
from timetiles_dagster_tests.support.providers import dots, file, hit, use
from timetiles_dagster_tests.support.web import Reply

OSM = "© OpenStreetMap contributors"
TOWN = ("geonames", 52.52)


def ingest(home, web, kind, content=None, **options):
    use(home, web, kind, **options)
    web.answer = lambda _: hit(kind, lat=52.4567)
    return home.ingest(content or file(1))


def age_answers(home, **age):
    with home.project() as project:
        project.db.execute(
            tables.geocodes.update().values(asked_at=tables.now() - timedelta(**age))
        )


def sweep(home, **age):
    age_answers(home, **age)
    with home.project() as project:
        return expire_answers(project)


def everything_stored(home):
    names = ["events", "event_versions", "stage_results", "geocodes", "ingest_jobs"]
    return str([home.sql(f"SELECT * FROM {name}") for name in names])


def test_locationiq_is_cached_for_48_hours_and_its_dots_stay(sqlite_home, web):
    ingest(sqlite_home, web, "locationiq")
    age_answers(sqlite_home, hours=49)
    web.answer = lambda _: Reply(b"", 401)
    sqlite_home.ingest(file(1, day=2))
    assert sweep(sqlite_home, hours=25)["geocoder answers"] == 1
    sqlite_home.rebuild()
    assert dots(sqlite_home) == [("locationiq", 52.46), TOWN]


def test_googles_dots_are_asked_afresh_before_30_days_are_up(home, web):
    ingest(home, web, "google")
    sweep(home, days=28)
    assert len(web.requests) == 1

    assert sweep(home, days=29.5)["sheets of expired coordinates"] == 0
    assert (dots(home), len(web.requests)) == ([("google", 52.46)], 2)

    web.answer = lambda _: hit("google", lat=52.6)
    assert sweep(home, days=29.5)["sheets of expired coordinates"] == 1
    assert (dots(home), len(web.requests)) == ([("google", 52.6)], 3)
    assert "52.4567" not in everything_stored(home)


@pytest.mark.parametrize("trouble", ["an outage", "no results", "no provider", "older code"])
def test_googles_dots_that_cannot_be_renewed_go_back_to_the_town(sqlite_home, web, trouble):
    home, versioned = sqlite_home, {"id": "id", "on_existing": "version"}
    first = 'id,date,address\n1,2024-03-01,"Hauptstr. 1, Berlin"\n'
    ingest(home, web, "google", first, dataset=versioned)
    home.ingest('id,date,address\n1,2024-03-02,"Hauptstr. 2, Berlin"\n')
    web.answer = lambda _: Reply(b"", 503)
    if trouble == "no results":
        home.sql("DELETE FROM stage_results")
    if trouble == "no provider":
        use(home, web, dataset=versioned)
    if trouble == "older code":
        home.sql("UPDATE ingest_jobs SET code_version = 'older', fingerprint = 'older'")
        home.sql("UPDATE stage_results SET fingerprint = 'older'")
    sweep(home, days=30)
    assert dots(home) == dots(home, earlier=True) == [TOWN]
    assert "52.4567" not in everything_stored(home)


def test_googles_dots_expire_in_a_combined_dataset_too(sqlite_home, web):
    ingest(sqlite_home, web, "google", daily_quota=1)
    sqlite_home.configure(datasets={"all": {"combine": ["things"]}})
    with sqlite_home.project() as project:
        follow_members(project)
    sweep(sqlite_home, days=30)
    assert [event["location_source"] for event in sqlite_home.events("all")] == ["geonames"]


def test_an_alert_says_that_a_lost_file_keeps_googles_dots(sqlite_home, web):
    ingest(sqlite_home, web, "google", daily_quota=1)
    for path in (sqlite_home.root / "files").rglob("*"):
        if path.is_file():
            path.unlink()
    sweep(sqlite_home, days=30)
    assert sqlite_home.alerts() == ["things keeps coordinates from Google past their time"]


@pytest.mark.parametrize("keep_days", [365, "forever"])
def test_a_contract_may_allow_longer(sqlite_home, web, keep_days):
    ingest(sqlite_home, web, "google", keep_days=keep_days)
    sweep(sqlite_home, days=300)
    assert (dots(sqlite_home), len(web.requests)) == ([("google", 52.46)], 1)


@pytest.mark.slow
@pytest.mark.parametrize("way", ["housekeeping", "ingest"])
def test_dots_expire_with_a_daemon_or_without(sqlite_home, web, way):
    home = sqlite_home
    ingest(home, web, "google", daily_quota=1)
    age_answers(home, days=30)
    if way == "ingest":
        home.cli("ingest", home.write("date,address\n2024-03-01,Paris\n", "other.csv"))
    else:
        assert home.launch("housekeeping").success
    assert dots(home) == [TOWN]
    assert home.shown(["datasets", "things"])


def test_workers_cannot_share_the_public_nominatim(sqlite_home):
    sqlite_home.configure(
        geocoding={"providers": [{"type": "nominatim", "contact": "me@example.org"}]},
        workers={"broker": "redis://localhost/0", "files": "memory://files"},
    )
    with sqlite_home.project() as project, pytest.raises(SettingsError, match="one machine only"):
        project.check_settings()


def drawn(home):
    """The dataset's page in Dagster, the map on it, and the report."""
    with home.project() as project:
        snapshot = Snapshot(project.db, project.datasets.by_name("things"))
        page = str(pictures.of_dataset(snapshot, 1)["map_and_timeline"])
        svg = re.search(r"!\[map\]\(data:[^,]+,([^)]+)", page)
        return page, svg and base64.b64decode(svg[1]).decode(), report_page(project, "things")


@pytest.mark.parametrize(
    ("kind", "credits"),
    [
        ("nominatim", {OSM}),
        ("photon", {OSM}),
        ("opencage", {OSM, "OpenCage"}),
        ("locationiq", {OSM, "Search by LocationIQ.com"}),
    ],
)
def test_a_map_credits_the_providers_of_its_dots(sqlite_home, web, kind, credits):
    ingest(sqlite_home, web, kind)
    for text in drawn(sqlite_home):
        assert {n for n in (OSM, "OpenCage", "Search by LocationIQ.com") if n in text} == credits


def test_googles_dots_are_on_no_map_of_ours(sqlite_home, web):
    ingest(sqlite_home, web, "google")
    page, svg, report = drawn(sqlite_home)
    left_out = "1 located by Google, whose terms forbid other maps"
    assert svg is None
    assert all(f"No map: {left_out}" in text for text in (page, report))

    sqlite_home.ingest('date,address\n2024-03-02,"Paris, France"\n')
    page, svg, report = drawn(sqlite_home)
    assert f"1 on the map · {left_out}" in svg
    assert f"Not shown: {left_out}" in report
    assert OSM not in page + svg + report
    assert "52.45" not in rows_in(report)
    assert [round(latitude) for latitude in latitudes_in(report)] == [49]
