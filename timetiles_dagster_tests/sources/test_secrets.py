"""A server that quotes the request gets its key into nothing that we show or keep."""

import html
import json
import zipfile
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st

from timetiles_dagster.domain.secrets import masked
from timetiles_dagster_tests.support.web import Reply, WebServer

pytestmark = pytest.mark.slow

KEY = "SECRET/9f3+k3y"


def said(request):
    return f"bad request {request.path}?key={quote(request.query['key'], safe='')}"


ECHOES = {
    "error": lambda text: {"error": text},
    "status": lambda text: {"message": text, "documentation": "https://example.org/"},
    "dated error": lambda text: {"date": "2024-03-01", "error": text},
    "error beside records": lambda text: {"data": [{"n": 1}], "errors": [text]},
    "cut in the middle": lambda text: {"error": "x" * 160 + text},
    "dated status": lambda text: {"timestamp": "2024-03-01T10:00Z", "request": {"url": text}},
    "dated list": lambda text: [{"time": "2024-03-01T10:00Z", "message": text}],
    "dated lines": lambda text: f"Sorry, no\n{text}, at 2024-03-01 10:00\n".encode(),
    "line": lambda text: text.encode(),
    "lines": lambda text: f"Error, sorry\n{text}, try again\n".encode(),
    "page": lambda text: f"<html><body>{text}".encode(),
}


def source_of(web):
    return {
        "type": "url",
        "dataset": "things",
        "url": f"http://{web.address}/x",
        "params": {"key": "${FEED}"},
    }


def has_key(text):
    return b"SECRET" in (text if isinstance(text, bytes) else text.encode())


@pytest.mark.parametrize("echo", ECHOES.values(), ids=ECHOES)
def test_an_error_reply_is_kept_without_the_key(sqlite_home, web, monkeypatch, echo):
    monkeypatch.setenv("FEED", KEY)
    sqlite_home.configure(sources={"feed": source_of(web)})
    web.answer = lambda request: Reply(echo(said(request)))
    pulled = sqlite_home.pull("feed")
    assert (bool(pulled.error or pulled.receipts), sqlite_home.events()) == (True, [])
    assert not has_key(str(pulled))
    assert not has_key(sqlite_home.all_that_is_kept())


def test_the_key_reaches_no_terminal_alert_table_log_or_workbook(home, web, monkeypatch):
    monkeypatch.setenv("FEED", KEY)
    web.answer = lambda request: Reply({"error": said(request)})
    with WebServer() as alerts:
        home.configure(
            sources={"feed": source_of(web)}, alerts={"urls": [f"json://{alerts.address}/"]}
        )
        printed = [home.cli("pull", "feed", status=1), home.cli("doctor", status=1)]
        # As a release that did not mask them has stored such replies.
        saved = home.write(json.dumps({"error": f"bad request /x?key={KEY}"}), "saved.json")
        printed += [home.cli(command, saved, status=1) for command in ("ingest", "preview")]
        printed += [home.cli("status"), home.cli("dead-letters", "list")]
        assert home.launch("weekly_review").success
    [workbook] = home.root.glob("reviews/*.xlsx")
    with zipfile.ZipFile(workbook) as book, home.instance() as instance:
        shown = [
            *map(str, printed),
            str(alerts.requests),
            str(
                [
                    home.sql(f"SELECT * FROM {name}")
                    for name in ("ingest_files", "ingest_jobs", "dead_letters", "alerts")
                ]
            ),
            str([instance.all_logs(run.run_id) for run in instance.get_runs()]),
            str([book.read(name) for name in book.namelist()]),
        ]
    assert [("key=***" in text, has_key(text)) for text in shown] == [(True, False)] * len(shown)


def test_a_message_that_was_stored_with_the_key_is_shown_without(sqlite_home, web, monkeypatch):
    sqlite_home.ingest(json.dumps({"error": f"bad key {KEY}"}))
    assert has_key(sqlite_home.cli("dead-letters", "list").stdout)
    monkeypatch.setenv("FEED", KEY)
    sqlite_home.configure(sources={"feed": source_of(web)})
    assert "bad key ***" in sqlite_home.cli("dead-letters", "list").stdout


def test_a_link_to_itself_is_not_kept_and_a_word_in_a_row_is(sqlite_home, web, feed):
    rows = [{"date": "2024-03-01", "city": "Berlin"}]
    web.answer = lambda request: Reply({"self": said(request), "items": rows})
    feed(params={"key": KEY})
    assert not has_key(sqlite_home.all_that_is_kept())
    web.answer = lambda _: Reply(b"date,city\n2024-03-02,Berlin\n")
    feed(params={"keyword": "Berlin"})
    assert sqlite_home.values("city") == ["Berlin"] * 2


def test_a_key_in_the_rows_reaches_no_table(sqlite_home, web, feed):
    rows = [
        {"date": f"2024-03-0{n}", "photo": f"/{n}.png?key={KEY}", "by": "R2-D2-fan"} for n in (1, 2)
    ]
    web.answer = lambda _: Reply(rows)
    feed(auth={"type": "api_key", "key": KEY}, params={"author": "R2-D2-fan"})
    assert sqlite_home.values("photo") == ["/1.png?key=***", "/2.png?key=***"]
    assert (sqlite_home.values("by"), has_key(sqlite_home.all_that_is_kept())) == (
        ["R2-D2-fan"] * 2,
        False,
    )


def test_a_private_address_is_a_secret_too(sqlite_home, web, feed):
    web.answer = lambda request: Reply({"error": f"No such feed: {request.path}"})
    feed("/private-SECRET0123456789/events.json")
    assert "No such feed: /***/events.json" in sqlite_home.letters()[0].message
    assert not has_key(sqlite_home.all_that_is_kept())


def test_a_password_that_is_a_word_spoils_no_other_message(sqlite_home):
    vendor = {"type": "sftp", "host": "127.0.0.1", "username": "me", "password": "timetiles"}
    sqlite_home.configure(sources={"vendor": vendor})
    assert "timetiles review approve" in sqlite_home.ingest("date,n\n03/04/2024,1\n").message


@given(st.text("aZ9/+=&\"'\\ é<%", min_size=4, max_size=12))
def test_a_secret_is_found_however_a_server_spells_it(middle):
    secret = f"A{middle}z"
    spellings = [
        str,
        quote,
        quote_plus,
        html.escape,
        lambda s: json.dumps(s)[1:-1].replace("/", "\\/"),
    ]
    assert {masked(f"({spell(secret)})", [secret]) for spell in spellings} == {"(***)"}
