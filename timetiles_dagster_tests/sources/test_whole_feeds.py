"""A feed lands whole, or fails."""

import gzip
import json
import zlib
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from timetiles_dagster.intake.pulling import pull
from timetiles_dagster_tests.support import portals
from timetiles_dagster_tests.support.portals import rows_of
from timetiles_dagster_tests.support.web import Reply

pytestmark = pytest.mark.slow

ROWS = rows_of(5)
CSV = ("date,n\n" + "".join(f"2024-03-01,{n}\n" for n in range(3000))).encode()
PORTALS = {
    "Link": (portals.link_header, "/events"),
    "Link with CSV": (portals.csv_pages, "/events.csv"),
    "Link with JSON Lines": (portals.json_lines_pages, "/events.jsonl"),
    "OData": (portals.odata, "/odata/Events"),
    "CKAN": (portals.ckan, "/api/3/action/datastore_search?resource_id=abc"),
    "CKAN with no total": (portals.ckan, "/api/3/action/datastore_search?include_total=false"),
    "ArcGIS": (portals.arcgis, "/FeatureServer/0/query?where=1=1&f=json"),
    "ArcGIS GeoJSON": (portals.arcgis, "/FeatureServer/0/query?where=1=1&f=geojson"),
    "OGC API": (portals.ogc_api, "/collections/events/items"),
    "WFS": (portals.wfs, "/ows?SERVICE=WFS&REQUEST=GetFeature&STARTINDEX=0"),
    "Socrata": (portals.socrata, "/resource/abcd-1234.json"),
    "Socrata CSV": (portals.socrata, "/resource/abcd-1234.csv?$limit=1000&$order=date"),
}


@pytest.fixture
def home(sqlite_home):
    return sqlite_home


def numbers(home):
    return [event["data"].get("attributes", event["data"])["n"] for event in home.events()]


def doctor_on_feed(home, status):
    checks = home.json("doctor", status=status)["checks"]
    return next(check["message"] for check in checks if check["check"] == "sources.feed")


@pytest.mark.parametrize(("server", "address"), PORTALS.values(), ids=PORTALS)
def test_a_portal_lands_whole_with_no_settings(home, web, feed, server, address):
    for count in (7, 1000, 2491):
        web.answer = partial(server, rows_of(count))
        [receipt] = feed(address).receipts
        [sheet] = home.report(receipt.file.key).sheets
        assert (sheet.status, sheet.rows.read) == ("completed", count)
        assert sorted(numbers(home)) == list(range(count))


@pytest.mark.parametrize(("server", "address"), PORTALS.values(), ids=PORTALS)
@pytest.mark.parametrize(
    "fault", [Reply(status=403), Reply({"error": {"code": 400}}), Reply(b"Slow down")]
)
def test_a_later_page_that_fails_fails_the_fetch(web, feed, server, address, fault):
    web.answer = lambda r: fault if len(web.requests) > 1 else server(rows_of(2500), r)
    pulled = feed(address)
    assert (pulled.receipts, bool(pulled.error)) == ([], True)


@pytest.mark.parametrize(
    ("beside", "headers"),
    [
        ({"has_more": True}, {}),
        ({"total": 2500}, {}),
        ({"count": "2500", "next": None}, {}),
        ({"meta": {"pagination": {"totalCount": 2500}}}, {}),
        ({"page": 1, "total_pages": 3}, {}),
        ({"nextPageToken": "b"}, {}),
        ({"count": 5, "pageInfo": {"endCursor": "b"}}, {}),
        ({"last": False}, {}),
        ({"summary": {"has_more": True}}, {}),
        ({"@attr": {"perPage": "5", "total": "25"}}, {}),
        ({"continue": {"from": "b"}}, {}),
        ({"page": {"current": 1, "total": 3}}, {}),
        ({"meta": {"hits": 25}}, {}),
        ({"after": "b", "before": None}, {}),
        ({"groups": [{"a": 1}], "has_more": True}, {}),
        (None, {"X-Total-Count": 2500}),
        (None, {"Content-Range": "0-4/2500"}),
    ],
)
def test_an_answer_that_shows_more_but_not_how_fails_and_names_the_setting(
    home, web, feed, beside, headers
):
    web.answer = lambda _: Reply({"items": ROWS, **beside} if beside else ROWS, headers=headers)
    pulled = feed()
    assert (pulled.receipts, "`paging`" in pulled.error) == ([], True)
    feed(paging={"type": "none"}, dataset={"records_path": "items"})
    assert numbers(home) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    "beside",
    [
        {"total": 5, "has_more": False, "next": None, "offset": 0},
        {"total": 5, "cursor": "b"},
        {"currency": "EUR", "total": 1500, "error": {"code": 0, "message": "OK"}},
        {"error": "Success", "next": "2024-04-01", "properties": {"total": 120}},
        {"paging": {"cursors": {"before": "a", "after": "b"}}},
        {"takings": {"total": 9000}, "next_update": "2024-03-02", "utc_offset": "+01:00"},
        {"total": 1234.5, "error": None, "errors": []},
    ],
)
def test_an_only_page_is_stored_as_it_came(home, web, feed, beside):
    web.answer = lambda _: Reply({"items": ROWS, **beside})
    [receipt] = feed().receipts
    assert receipt.file.size == len(json.dumps({"items": ROWS, **beside}))
    assert (numbers(home), len(web.requests)) == ([0, 1, 2, 3, 4], 1)


def test_doctor_fails_a_feed_that_cannot_land_whole_and_asks_once(home, web, feed):
    web.answer = lambda _: Reply({"items": rows_of(5000), "has_more": True})
    feed()
    assert 'by its "has_more"' in doctor_on_feed(home, status=1)
    web.answer, web.requests = partial(portals.ckan, rows_of(2500)), []
    assert "first page: 100. A fetch goes on" in doctor_on_feed(home, status=0)
    assert len(web.requests) == 1


@pytest.mark.parametrize("with_total", [True, False])
@pytest.mark.parametrize(
    "page_zero",
    ["the first", "the same as 1", "empty", "refused", "a crash", "everything", "the last"],
)
def test_pages_land_whole_whether_they_count_from_0_or_1(home, web, feed, page_zero, with_total):
    rows = rows_of(6)
    odd = {"the same as 1": rows[:2], "everything": rows, "the last": rows[-2:], "empty": []}

    def answer(request):
        number = int(request.query["page"])
        start = 2 * (number if page_zero == "the first" else number - 1)
        if start < 0 and page_zero not in odd:
            return Reply(status=400 if page_zero == "refused" else 500)
        items = odd[page_zero] if start < 0 else rows[start : start + 2]
        return Reply({"items": items} | ({"total": 6} if with_total else {}))

    web.answer = answer
    [receipt] = feed(records="items", paging={"type": "page"}).receipts
    assert (sorted(numbers(home)), home.report(receipt.file.key).sheets[0].rows.read) == (
        [*range(6)],
        6,
    )


def test_a_wrong_first_page_fails_by_the_total(web, feed):
    web.answer = lambda r: Reply({"items": ROWS[2 * int(r.query["page"]) :][:2], "total": 5})
    assert "paging.start" in feed(records="items", paging={"type": "page", "start": 1}).error


@pytest.mark.parametrize("paging", [{}, {"type": "offset", "param": "resultOffset"}])
def test_arcgis_pages_that_are_short_or_empty_skip_and_repeat_nothing(home, web, paging):
    source = {"type": "url", "url": f"http://{web.address}/query?f=geojson", "paging": paging}
    home.configure(sources={"feed": source})

    @settings(max_examples=25)
    @given(st.lists(st.booleans(), min_size=8, max_size=30), st.integers(2, 6))
    def holds(kept, size):
        rows = [row if is_kept else None for row, is_kept in zip(rows_of(30), kept, strict=False)]
        web.answer = partial(portals.arcgis, [*rows, *rows_of(102)[100:]], size=size)
        with home.project() as project:
            [receipt] = pull(project, "feed").receipts
            lines = project.blobs.path(receipt.file.sha256).read_text().splitlines()
        expected = [row["n"] for row in rows if row] + [100, 101]
        assert [json.loads(line)["properties"]["n"] for line in lines] == expected

    holds()


def test_an_arcgis_page_that_is_empty_once_is_asked_for_again(home, web, feed):
    hiccup = Reply({"features": [], "exceededTransferLimit": True})
    web.answer = lambda r: hiccup if len(web.requests) == 2 else portals.arcgis(rows_of(2500), r)
    feed()
    assert numbers(home) == list(range(2500))


def test_a_server_that_ignores_the_offset_fails(web, feed):
    web.answer = lambda _: Reply({"features": ROWS, "exceededTransferLimit": True})
    assert "repeats an earlier one" in feed().error


@pytest.mark.parametrize("query", ["", "?include_total=false"])
def test_the_next_link_of_ckan_ends(home, web, feed, query):
    web.answer = lambda r: portals.ckan(
        rows_of(250), r._replace(query=r.query | ({"include_total": 0} if query else {}))
    )
    feed(records="result.records", paging={"type": "next_link", "path": "result._links.next"})
    assert (len(home.events()), len(web.requests)) == (250, 4)


def test_a_total_lifts_the_usual_limit_on_pages(home, web, feed, monkeypatch):
    monkeypatch.setattr("timetiles_dagster.sources.web.walk.MOST_PAGES", 3)
    web.answer = partial(portals.link_header, rows_of(500))
    assert "`paging.max_pages`" in feed().error
    web.answer = partial(portals.ogc_api, rows_of(500))
    assert (feed().error, len(home.events())) == (None, 500)


def test_socratas_top_list_stays_one_and_a_cut_query_fails(home, web, feed):
    web.answer = partial(portals.socrata, rows_of(2500))
    assert "LIMIT" in feed("/resource/abcd-1234.json?$query=SELECT *").error
    feed("/resource/abcd-1234.json?$order=n DESC&$limit=10")
    assert len(home.events()) == 10


def test_joined_features_are_not_taken_for_degrees_if_their_pages_are_not(home, web, feed):
    crs = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::25832"}}
    web.answer = lambda r: Reply(portals.wfs(rows_of(1001), r).body | {"crs": crs})
    feed("/ows?service=WFS&STARTINDEX=0")
    assert [event["latitude"] for event in home.events()] == [None] * 1001


def test_an_unchanged_first_page_hides_no_second(home, web, feed):
    def serve(count, request):
        reply = portals.link_header(rows_of(count), request)
        if "if-none-match" in request.headers:
            return Reply(status=304)
        return reply._replace(headers=reply.headers | {"ETag": '"page one"'})

    for count, new_files in ((30, 1), (30, 0), (31, 1), (32, 1)):
        web.answer = partial(serve, count)
        assert (len(feed().receipts), len(home.events())) == (new_files, count)


@pytest.mark.parametrize("status", [202, 200])
def test_an_export_that_is_being_built_is_waited_for_and_makes_no_event(home, web, feed, status):
    pending = Reply({"status": "Pending", "created": "2024-03-01T10:00:00Z", "jobId": 7}, status)
    web.answer = lambda _: pending
    assert ("still being prepared" in feed().error, home.events()) == (True, [])
    web.answer = lambda _: pending if len(web.requests) < 7 else Reply(ROWS)
    assert (feed().error, len(home.events())) == (None, 5)


@pytest.mark.parametrize(
    ("packed", "coding", "error"),
    [
        (gzip.compress(CSV[:9000]) + gzip.compress(CSV[9000:]), "gzip", None),
        (gzip.compress(CSV) + b"\0\0", "GZIP", None),
        (zlib.compress(CSV), "deflate", None),
        (gzip.compress(CSV)[:4000], "gzip", "cut off"),
        (gzip.compress(CSV)[:-4], "gzip", "cut off"),
        (gzip.compress(CSV[:9000]) + gzip.compress(CSV[9000:])[:500], "gzip", "cut off"),
        (gzip.compress(CSV)[:-8] + bytes(8), "gzip", "damaged"),
    ],
    ids=range(7),
)
def test_a_packed_answer_is_unpacked_whole_or_fails(home, web, feed, packed, coding, error):
    web.answer = lambda _: Reply(packed, headers={"Content-Encoding": coding})
    pulled = feed()
    assert error in pulled.error if error else pulled.error is None
    assert len(home.events()) == (0 if error else 3000)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_records_are_found_after_a_byte_order_mark(home, web, feed, encoding):
    web.answer = lambda _: Reply(json.dumps({"a": {"b": ROWS}}).encode(encoding))
    assert (feed(records="a.b").error, len(home.events())) == (None, 5)


def test_a_lone_record_is_not_taken_for_an_envelope(home, web, feed):
    web.answer = lambda _: Reply({"orders": [ROWS[0] | {"items": [{"a": 1}, {"a": 2}]}]})
    feed(records="orders")
    assert numbers(home) == [0]


@pytest.mark.parametrize("second", [Reply(status=404), None], ids=["is gone", "repeats"])
def test_a_count_of_one_page_excuses_no_second_that_fails(web, feed, second):
    first = Reply({"count": 5, "results": ROWS, "next": "?page=2"})
    web.answer = lambda request: (second or first) if request.query else first
    assert feed().receipts == []


def test_a_304_that_links_to_a_second_page_is_not_taken_for_no_news(home, web, feed):
    web.answer = lambda _: Reply(ROWS[:3], headers={"ETag": '"a"'})
    feed()
    linked = {"ETag": '"a"', "Link": "<?page=2>; rel=next", "X-Total-Count": 5}
    web.answer = lambda r: (
        Reply(ROWS[3:])
        if r.query
        else Reply(*(b"", 304) if "if-none-match" in r.headers else (ROWS[:3], 200), linked)
    )
    [receipt] = feed().receipts
    assert home.report(receipt.file.key).sheets[0].rows.read == 5


def test_socrata_is_put_in_order_under_offset_paging_too(home, web, feed):
    web.answer = partial(portals.socrata, rows_of(2500))
    feed("/resource/abcd-1234.json", paging={"type": "offset", "param": "$offset"})
    assert numbers(home) == list(range(2500))


@pytest.mark.parametrize(
    "beside", [{"status": "error"}, {"status": "OVER_QUERY_LIMIT"}, {"errorMessage": "No quota"}]
)
@pytest.mark.parametrize("on_page", ["1", "2"])
def test_an_error_beside_an_empty_list_is_neither_the_end_nor_a_quiet_day(
    web, feed, beside, on_page
):
    failure, first = Reply({"results": [], **beside}), Reply({"results": ROWS, "next": "?page=2"})
    web.answer = lambda request: failure if request.query.get("page", "1") == on_page else first
    assert "reports an error" in feed(records="results").error


def test_a_wfs_that_does_not_count_its_features_lands_whole(home, web, feed):
    web.answer = lambda r: Reply(portals.wfs(rows_of(1001), r).body | {"numberMatched": "unknown"})
    feed("/ows?service=WFS&STARTINDEX=0")
    assert len(home.events()) == 1001
