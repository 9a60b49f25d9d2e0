import base64
import logging

import pytest

from timetiles_dagster.intake.pulling import pull
from timetiles_dagster.sources import retrying
from timetiles_dagster_tests.support.web import Reply, WebServer

CSV = b"date,n\n2024-03-01,1\n"
RECORDS = [{"date": "2024-03-01", "n": n} for n in range(5)]
KEY = "k3y-that-must-not-leak"


@pytest.fixture
def home(sqlite_home):
    return sqlite_home


def test_an_unchanged_feed_is_a_success_with_no_new_file(home, web, feed):
    stamps = {"ETag": '"v1"', "Last-Modified": "Fri, 01 Mar 2024 00:00:00 GMT"}
    web.answer = lambda r: (
        Reply(status=304) if "if-none-match" in r.headers else Reply(CSV, 200, stamps)
    )
    assert (len(feed().receipts), feed(), home.values("n")) == (1, ([], None), [1])
    assert web.requests[1].headers["if-modified-since"] == stamps["Last-Modified"]
    assert len(feed(params={"year": "2023"}).receipts) == 1


@pytest.mark.parametrize("body", [{"items": []}, {"items": None}, b""])
def test_a_feed_with_no_records_is_a_success(web, feed, body):
    web.answer = lambda _: Reply(body)
    assert feed(records="items") == ([], None)


def page_from(start, request, **more):
    """Two records a page, whatever size is asked for."""
    rest = start + 2 < len(RECORDS)
    link = f"/feed?from={start + 2}" if rest else None
    body = {"data": {"items": RECORDS[start : start + 2]}, "total": len(RECORDS)}
    body |= {"meta": {"next": str(start + 2) if rest else None}, "@odata.nextLink": link}
    return Reply(body | more, headers={"Link": f'<{link}>; rel="next"'} if rest else {})


PAGINGS = {
    "offset": ({"type": "offset"}, lambda r: int(r.query["offset"])),
    "page": ({"type": "page", "param": "p"}, lambda r: 2 * (int(r.query["p"]) - 1)),
    "cursor": ({"type": "cursor", "path": "meta.next"}, lambda r: int(r.query.get("cursor", 0))),
    "link": (
        {"type": "next_link", "path": "@odata.nextLink"},
        lambda r: int(r.query.get("from", 0)),
    ),
    "header": ({"type": "next_link"}, lambda r: int(r.query.get("from", 0))),
}


@pytest.mark.parametrize(("paging", "start_of"), PAGINGS.values(), ids=PAGINGS)
def test_paging_gets_every_record_or_none(home, web, feed, paging, start_of):
    web.answer = lambda r: Reply(status=500) if start_of(r) else page_from(0, r)
    assert "500" in feed(records="data.items", paging=paging).error
    web.answer = lambda r: page_from(start_of(r), r)
    assert "max_pages" in feed(records="data.items", paging=paging | {"max_pages": 2}).error
    assert home.events() == []
    assert feed(records="data.items", paging=paging).error is None
    assert home.values("n") == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("settings", "error"),
    [
        ({"paging": {"type": "page"}}, "repeats"),
        ({"paging": {"type": "cursor", "path": "meta.nxt"}}, "has more pages"),
        ({"paging": {"type": "cursor", "path": "mta.next"}}, 'no "mta"'),
        ({"records": "data.rows"}, "no list"),
    ],
)
def test_wrong_paging_settings_fail_and_give_no_shorter_import(web, feed, settings, error):
    web.answer = lambda request: page_from(0, request)
    pulled = feed(**{"records": "data.items"} | settings)
    assert (error in pulled.error, pulled.receipts) == (True, [])


@pytest.mark.parametrize(
    ("path", "beside", "sign"),
    [
        ("cursr", {"cursor": "b"}, "cursor"),
        ("tokn", {"token": "b"}, "token"),
        ("next", {"continuationToken": "b"}, "continuationToken"),
        ("after", {"paging": {"cursors": {"after": "b"}}}, "paging.cursors.after"),
        ("link", {"next": {"href": "/b"}}, "next.href"),
        ("id", {"last_id": 7, "has_more": True}, "has_more"),
    ],
)
def test_a_misspelt_cursor_at_the_top_does_not_end_the_paging(web, feed, path, beside, sign):
    web.answer = lambda _: Reply({"items": RECORDS, **beside})
    pulled = feed(records="items", paging={"type": "cursor", "path": path})
    assert (f'more pages, by its "{sign}"' in pulled.error, pulled.receipts) == (True, [])


@pytest.mark.parametrize(
    ("beside", "paging"),
    [
        ({}, {}),
        ({"kind": "events", "page": 1, "per_page": 100, "prev_cursor": "a", "offset": 0}, {}),
        ({"nextSyncToken": "a"}, {}),
        ({"cursor": "a", "has_more": False}, {}),
        ({"cursor": "a", "count": 5}, {"total": "count"}),
        ({"filter": {"after": "2024"}}, {"trust_path": True}),
    ],
)
def test_an_only_page_may_leave_its_cursor_out(home, web, beside, paging):
    web.answer = lambda _: Reply({"items": RECORDS, **beside})
    paging = {"type": "cursor", "path": "next_page", **paging}
    source = {"type": "url", "url": f"http://{web.address}/", "records": "items", "paging": paging}
    home.configure(sources={"feed": source})
    with home.project() as project:
        pulled = pull(project, "feed")
    assert (pulled.error, len(pulled.receipts)) == (None, 1)


@pytest.mark.parametrize(
    ("second", "error"),
    [
        (b"", "no content"),
        ({"data": {"items": None}, "error": "rate limit"}, "reports an error"),
        ({"data": {"items": []}}, "announced 5"),
    ],
)
def test_a_bad_page_with_status_200_is_not_taken_for_the_last(web, feed, second, error):
    web.answer = lambda request: Reply(second) if request.query else page_from(0, request)
    paging = {"type": "cursor", "path": "meta.next", "total": "total"}
    assert error in feed(records="data.items", paging=paging).error


def test_a_post_sends_its_body_with_its_types_and_can_page_in_it(home, web, feed):
    web.answer = lambda request: page_from(request.json()["offset"], request)
    paging = {"type": "offset", "in_body": True, "total": "total"}
    feed(method="post", body={"size": 9, "all": True}, records="data.items", paging=paging)
    assert web.requests[-1].json() == {"size": 9, "all": True, "offset": 5}
    assert len(home.events()) == 5


def test_retries_back_off_and_honour_retry_after(home, web, monkeypatch):
    waits = []
    monkeypatch.setattr(retrying.tenacity.nap.time, "sleep", waits.append)
    source = {"type": "url", "url": f"http://{web.address}/"}
    home.configure(sources={"feed": source}, retry_delay=2)
    cut_short = Reply(CSV, headers={"Content-Length": 999})
    no_date = Reply(b"", 503, {"Retry-After": "Mon, 01 Jan 1798761600000 00:00:00 GMT"})
    replies = [no_date, Reply(b"", 429, {"Retry-After": 30}), cut_short, Reply(CSV)]
    web.answer = lambda _: replies.pop(0)
    assert home.pull("feed").error is None
    assert (waits, home.values("n", dataset="feed")) == ([2, 30, 8], [1])


def test_a_lasting_fault_alerts_once_and_again_after_a_recovery(home, web, feed):
    for status in (404, 404, 200, 404):
        web.answer = lambda _, status=status: Reply(CSV, status)
        feed()
    assert (len(web.requests), len(home.alerts())) == (4, 2)


CREDENTIALS = {
    "header key": {"auth": {"type": "api_key", "key": KEY}},
    "query key": {"auth": {"type": "api_key", "key": KEY, "param": "k"}},
    "bearer": {"auth": {"type": "bearer", "token": KEY}},
    "basic": {"auth": {"type": "basic", "username": "me", "password": KEY}},
    "own header": {"headers": {"X-Token": KEY}},
    "in the url": {"url": "http://ADDRESS/feed?api_key=" + KEY},
    "from a variable": {"url": "http://ADDRESS/feed?z=${FEED_KEY}"},
    "before the host": {"url": f"http://me:{KEY}@ADDRESS/feed"},
}


@pytest.mark.parametrize("by", ["redirect", "link"])
@pytest.mark.parametrize("settings", CREDENTIALS.values(), ids=CREDENTIALS)
def test_credentials_reach_their_host_and_nothing_else(
    home, web, feed, caplog, monkeypatch, settings, by
):
    monkeypatch.setenv("FEED_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    settings = {
        k: v.replace("ADDRESS", web.address) if k == "url" else v for k, v in settings.items()
    }

    def has_key(request):
        return KEY in str(request) or base64.b64encode(f"me:{KEY}".encode()).decode() in str(
            request
        )

    with WebServer() as other:

        def lead_away(request):
            away = f"http://{other.address}/?" + "&".join(
                f"{k}={v}" for k, v in request.query.items()
            )
            if by == "redirect":
                return Reply(b"", 302, {"Location": away})
            return Reply(RECORDS, headers={"Link": f'<{away}>; rel="next"'})

        web.answer, other.answer = lead_away, lambda _: Reply(KEY.encode(), 403)
        error = feed(**settings, paging={"type": "next_link"}).error
    assert [list(map(has_key, server.requests)) for server in (web, other)] == [[True], [False]]
    assert "403" in error
    assert KEY not in error + caplog.text
    assert KEY.encode() not in home.all_that_is_kept()


def test_oauth_fetches_a_token_and_renews_it_once_it_has_run_out(home, web, feed):
    tokens = iter(["stale", "fresh"])

    def answer(request):
        if request.path == "/token":
            assert request.body == b"grant_type=client_credentials"
            return Reply({"access_token": next(tokens)})
        return Reply(CSV, 200 if request.headers["authorization"] == "Bearer fresh" else 401)

    web.answer = answer
    grant = {"token_url": f"http://{web.address}/token", "client_id": "me", "client_secret": KEY}
    assert feed(auth={"type": "oauth", **grant}).error is None
    assert home.values("n") == [1]
