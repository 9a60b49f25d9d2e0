import pytest

from timetiles_dagster_tests.support.previews import UNDATED
from timetiles_dagster_tests.support.web import Reply


class Feed:
    """A source that asks for what is `since` the greatest `v`."""

    def __init__(self, home, web):
        self.home, self.web = home, web
        self.configure()

    def configure(self, column="v", dataset=None, **more):
        own = {"type": "url", "dataset": "things", "url": f"http://{self.web.address}/feed"}
        own |= {"params": {"since": "{{ watermark }}"}, "watermark": {"column": column}} | more
        self.home.configure({"id": "id", "roles": UNDATED} | (dataset or {}), sources={"feed": own})

    def give(self, body, **headers):
        self.web.answer = lambda _: Reply(body, headers=headers)
        pulled = self.home.pull("feed")
        assert pulled.error is None
        return next(map(self.home.report, pulled.new_keys), None)

    def asks(self):
        self.give([])
        return self.web.requests[-1].query.get("since")


@pytest.fixture
def source(sqlite_home, web):
    return Feed(sqlite_home, web)


def rows(*values):
    return [{"id": str(value), "v": value} for value in values]


def test_only_what_this_source_has_landed_moves_the_watermark(home, web):
    source = Feed(home, web)
    source.give([*rows(9, 10), {"v": 99}])
    assert web.requests[0].query == {}
    assert source.give([{"id": "x", "v": "many"}, {"v": 50}], ETag="a").status == "needs_review"
    assert source.give(b"\0\1\2").status == "dead_lettered"
    home.correct("9", {"v": "70"})
    assert home.ingest("id,v\nother,80\n").status == "completed"
    later = source.give(rows(11), ETag="b")
    assert [request.query["since"] for request in web.requests[1:]] == ["10"] * 3
    assert source.asks() == "11"
    home.undo(later.key)
    assert source.give(rows(11), ETag="b").status == "completed"
    assert web.requests[-1].query == {"since": "10"}
    assert not any("if-none-match" in request.headers for request in web.requests)


@pytest.mark.parametrize(
    "values",
    [
        ["10", "9", "n/a"],
        [10**25 + 2, 10**25 + 1, 3],
        ["2024-03-01T23:00:00.120-01:00", "2024-03-02T00:30:00+02:00"],
        ["01.02.2024", "31.01.2024"],
        ['z&"{{ now }}${HOME}', "a"],
    ],
)
def test_the_greatest_value_goes_out_as_the_feed_wrote_it(source, values):
    source.give(rows(*values))
    assert source.asks() == str(values[0])


def test_a_watermark_that_is_set_or_corrected_later_is_read_from_the_stored_files(source, web):
    point = {"type": "Point", "coordinates": [13.4, 52.5]}
    feature = {"type": "Feature", "geometry": point, "properties": {"id": 1, "at": {"seq": 7}}}
    source.configure("properties.at.sqe")
    source.give({"type": "FeatureCollection", "features": [feature]})
    error = source.home.pull("feed").error
    assert '"properties.at.sqe"' in error and 'nearest names are "at.seq"' in error
    assert len(web.requests) == 1
    source.configure("properties.at.seq")
    assert source.asks() == "7"


def test_all_pages_ask_the_same_and_values_stay_text(source, web):
    body = {"from": "{{ watermark }}", "to": "{{ now | epoch_ms }}", "size": 1}
    paging = {"type": "offset", "in_body": True}
    source.configure(method="POST", body=body, paging=paging, watermark={"column": "v", "start": 5})
    web.answer = lambda request: Reply(rows(6, 7)[request.json()["offset"] :][:1])
    assert source.home.pull("feed").error is None
    first, *later = (request.json() | {"offset": 0} for request in web.requests)
    assert later == [first, first]
    assert (first["from"], first["to"].isdecimal(), first["size"]) == ("5", True, 1)


def test_an_answer_with_no_records_is_no_trouble(source):
    source.give(rows(1, 2))
    empty_map = {"type": "FeatureCollection", "features": []}
    hollow = {"data": None}, {"status": "ok", "meta": {"total": 0, "page": 1}}, {}, b"null"
    for body in (b"", b"id,v\n", empty_map, *hollow):
        report = source.give(body)
        assert report is None or report.status == "completed", (body, report.message)
    assert (source.asks(), source.home.letters(), source.home.alerts()) == ("2", [], [])
    assert source.give({"message": "Wrong key", "data": None}).status == "dead_lettered"
    assert source.give({"id": "3", "v": 3, "count": 0}).sheets[0].rows.created == 1


def test_records_on_page_zero_are_found_when_page_one_is_hollow(source, web):
    source.configure(paging={"type": "page"})
    web.answer = lambda asked: Reply({"data": rows(1, 2) if asked.query["page"] == "0" else None})
    assert source.home.pull("feed").error is None
    assert source.home.ids() == ["1", "2"]


def test_an_etag_is_not_used_for_another_request(source, web):
    for sent in ("{{ now | %f }}", "{{ today | %Y }}"):
        source.configure(params={"at": sent}, watermark=None)
        for _ in range(2):
            source.give({"items": []}, ETag="a")
    assert ["if-none-match" in each.headers for each in web.requests] == [False] * 3 + [True]


@pytest.mark.slow
def test_doctor_and_preview_ask_what_a_fetch_would(source, web):
    home = source.home
    source.give(rows(41))
    web.answer = lambda _: Reply(rows(42))
    assert "The watermark is '41'" in home.cli("doctor").stdout
    [shown] = home.json("preview", "--source", "feed")["files"]
    assert [event["data"]["v"] for event in shown["sheets"][0]["events"]] == [42]
    assert [request.query for request in web.requests[1:]] == [{"since": "41"}] * 2
    assert source.asks() == "41"
