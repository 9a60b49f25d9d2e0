"""What `timetiles up` serves beside the UI, with no daemon and a stand-in for Dagster's pages."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta

import openpyxl
import pytest
from prometheus_client.parser import text_string_to_metric_families
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Mount
from starlette.testclient import TestClient

from timetiles_dagster.domain import addresses
from timetiles_dagster.outputs import spreadsheets
from timetiles_dagster.outputs.rejected_workbook import rejected_workbook
from timetiles_dagster.review import dead_letters
from timetiles_dagster.review.removal.purge import purge
from timetiles_dagster.review.weekly_review import review_open_items
from timetiles_dagster.server.app import beside
from timetiles_dagster.server.documents import Kind, version_of
from timetiles_dagster.settings.home import Home
from timetiles_dagster.store.tables import ingest_files, now
from timetiles_dagster_tests.readers.books import xlsx

GOOD = "id,date,title\n" + "".join(f"{n},2024-03-01,Fair\n" for n in range(40))
MESSY = GOOD + "40,not a date,=1+1\n41,2024-02-31,007\n"
REPORT = addresses.REPORT.format(dataset="things")


@contextmanager
def visiting(home):
    ui = Starlette(routes=[Mount("", PlainTextResponse("Dagster"))])
    with (
        home.instance() as instance,
        TestClient(beside(ui, Home(home.root, home.database_url), instance)) as client,
    ):
        yield client


@pytest.fixture
def makers(monkeypatch):
    """The command of each process that makes a document."""
    commands, start = [], asyncio.create_subprocess_exec

    def spy(*command, **options):
        commands.append(command)
        return start(*command, **options)

    monkeypatch.setattr(asyncio, "create_subprocess_exec", spy)
    return commands


def sheets_of(content):
    book = openpyxl.load_workbook(io.BytesIO(content))
    assert all(cell.data_type != "f" for sheet in book for row in sheet for cell in row)
    return {sheet.title: list(sheet.values) for sheet in book}


def rejected(home, key):
    with home.project() as project:
        return sheets_of(rejected_workbook(project, key))


def gauges(text):
    return {
        (sample.name.removeprefix("timetiles_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


def test_a_report_is_made_once_for_many_requests_and_again_after_a_change(sqlite_home, makers):
    sqlite_home.ingest(GOOD)
    with visiting(sqlite_home) as client, ThreadPoolExecutor() as visitors:
        pages = [*visitors.map(client.get, [REPORT] * 4), client.get(REPORT)]
        assert {(page.status_code, page.text) for page in pages} == {(200, pages[0].text)}
        sqlite_home.ingest(GOOD, "other.csv")
        assert (client.get(REPORT).text, len(makers)) == (pages[0].text, 1)
        sqlite_home.ingest(MESSY, "things (2).csv")
        assert "things (2).csv" in client.get(REPORT).text


def test_all_that_a_report_shows_outdates_it(home):
    seen = []

    def has_changed(name="things"):
        with home.project() as project:
            seen.append(version_of(Kind.REPORT, name, project))
        return seen[-1] not in seen[:-1]

    home.configure({"id": "id"})
    first = home.ingest(MESSY)
    assert (has_changed(), has_changed()) == (True, False)
    with home.project() as project:
        dead_letters.dismiss(project, dead_letters.Choice(everything=True), "me")
    assert has_changed()
    home.correct("1", {"title": "Run"})
    assert has_changed()
    broken = home.receive(b"PK\x03\x04broken", "things.xlsx")
    assert has_changed()
    home.run(broken)
    assert has_changed()
    home.configure({"id": "id", "about": {"licence": "CC0"}})
    assert has_changed()
    home.undo(first.key)
    assert has_changed()


def test_rejected_rows_come_with_their_values_also_when_dismissed_or_repeated(sqlite_home):
    home = sqlite_home
    first, again = home.ingest(MESSY, "größe (1).csv"), home.ingest(MESSY + "\n", "größe (2).csv")
    with home.project() as project:
        dead_letters.dismiss(project, dead_letters.Choice(everything=True), "me")
    with visiting(home) as client:
        answer = client.get(addresses.REJECTED_ROWS.format(key=first.key))
    assert answer.headers["content-disposition"].startswith("attachment; filename*=utf-8''gr%C3")
    [(header, *rows)] = sheets_of(answer.content).values()
    assert header == ("row", "column", "reason", "message", "id", "date", "title")
    assert [(row[0], row[1], *row[4:]) for row in rows] == [
        (42, "date", "40", "not a date", "=1+1"),
        (43, "date", "41", "2024-02-31", "007"),
    ]
    assert all(row[2] and row[5] in row[3] for row in rows)
    assert rejected(home, again.key) == sheets_of(answer.content)


def test_a_paused_sheet_has_its_rows_too_and_a_full_sheet_goes_on(sqlite_home, monkeypatch):
    monkeypatch.setattr(spreadsheets, "MOST_ROWS", 3)
    good = [["id", "date"], *([n, "2024-03-01"] for n in range(20))]
    sqlite_home.configure({"review": {"rejected_rows": 0, "rejected_share": 0}})
    book = xlsx(Sound=good, Odd=good + [[n, "2024-02-31"] for n in range(20, 25)])
    report = sqlite_home.ingest(book, "things.xlsx")
    assert report.sheets[1].reason == "too_many_rejected_rows"
    found = {
        name: [row[0] for row in rows] for name, rows in rejected(sqlite_home, report.key).items()
    }
    assert found == {"Odd": ["row", 22, 23], "Odd1": ["row", 24, 25], "Odd2": ["row", 26]}


def test_what_cannot_be_served_gets_a_plain_message(sqlite_home):
    home = sqlite_home
    purged, lost = home.ingest(MESSY, "purged.csv").key, home.ingest(MESSY + "\n").key
    with home.project() as project:
        purge(project, [purged], lambda *_: None)
        weekly = review_open_items(project).workbook
        project.blobs.path(project.files.by_key(lost).sha256).unlink()
    with visiting(home) as client:

        def told(address, status, words):
            answer = client.get(address)
            assert (answer.status_code, words in answer.text) == (status, True), answer.text
            assert answer.headers["content-type"].startswith("text/plain")

        assert (
            client.get(addresses.WEEKLY_REVIEW.format(name=weekly.name)).content
            == weekly.read_bytes()
        )
        told("/assets", 200, "Dagster")
        told("/timetiles/datasets/thing/report.html", 404, 'Did you mean "things"?')
        told("/timetiles/files/%00%ff/rejected-rows.xlsx", 404, "No file has the key")
        told(addresses.REJECTED_ROWS.format(key=purged), 404, "No file has the key")
        told(addresses.REJECTED_ROWS.format(key=lost), 409, "copy")
        told(addresses.WEEKLY_REVIEW.format(name="%2E%2E"), 404, "no weekly review")
        told(addresses.WEEKLY_REVIEW.format(name="..%2Ftimetiles.db"), 404, "Not Found")
        (home.root / "timetiles.db").write_text(GOOD * 100)
        for address in (REPORT, addresses.METRICS):
            told(address, 503, "restore it from a backup")
        assert list(client.get(addresses.HEALTH).json()["problems"]) == ["database"]


def test_health_names_what_stops_all_files_and_no_single_dataset_s_trouble(sqlite_home):
    with visiting(sqlite_home) as client:
        sqlite_home.configure({"idd": "id"})
        answer = client.get(addresses.HEALTH)
        assert (answer.status_code, list(answer.json()["problems"])) == (503, ["daemon"])
        sqlite_home.configure(batch_size=0)
        assert "batch_size" in client.get(addresses.HEALTH).json()["problems"]["settings"]


def test_metrics_and_status_tell_what_waits_and_how_old_each_newest_file_is(home):
    home.configure(datasets={"both": {"combine": ["things", "other"]}})
    days = {home.ingest(MESSY).key: 3, home.ingest(GOOD, "other.csv").key: 5}
    home.undo(home.ingest(GOOD + "50,2024-03-02,Run\n", "other (2).csv").key)
    home.ingest("date\n03/04/2024\n", "asked.csv")
    home.receive(GOOD, "later.csv")
    home.drop(GOOD, "dropped.csv")
    with home.project() as project:
        for key, age in days.items():
            backdate = ingest_files.update().values(received_at=now() - timedelta(days=age))
            project.db.execute(backdate.where(ingest_files.c.key == key))
    with visiting(home) as client:
        found = gauges(client.get(addresses.METRICS).text)
    ages = {"things": 3, "other": 5, "both": 3}
    assert {name[1]: found.pop(name) // 86400 for name in list(found) if name[1:]} == ages
    assert found == {
        ("daemon_up",): 0,
        ("files_waiting",): 2,
        ("sheets_waiting_for_review",): 1,
        ("open_dead_letters",): 2,
    }
    shown = {
        each["name"]: each["newest_file_age_seconds"] for each in home.json("status")["datasets"]
    }
    assert {name: age and age // 86400 for name, age in shown.items()} == ages | {"asked": None}
    assert "5 days" in home.cli("status").stdout
