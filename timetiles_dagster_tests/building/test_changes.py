"""The change feed gives what differs since a cursor, whatever caused it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster_tests.support.consumer import Consumer


def listing(**statuses):
    return "id,date,status\n" + "".join(f"{k},2024-03-01,{v}\n" for k, v in statuses.items())


def test_it_gives_what_differs_and_nothing_else(home):
    home.configure({"id": "id", "snapshot": "all"})
    home.ingest(listing(a="open", b="open", gone="open"))
    first = home.ingest(listing(a="open", b="open"))
    consumer = Consumer(home)
    assert consumer.follow() == [("upsert", "a"), ("upsert", "b")]
    assert consumer.follow() == []
    second = home.ingest(listing(a="open", c="open"))
    assert consumer.follow() == [("upsert", "c"), ("delete", "b")]
    home.run(first.key, rerun=True)
    home.rebuild()
    assert consumer.follow() == []
    home.correct("a", hide=True)
    assert consumer.follow() == [("delete", "a")]
    home.ingest(listing(a="closed", c="open"))
    home.correct("c", {"status": "open"})
    assert consumer.follow() == []
    home.correct("a", clear=True)
    assert (consumer.follow(), consumer.is_up_to_date()) == ([("upsert", "a")], True)
    home.undo(second.key)
    consumer.follow()
    assert consumer.is_up_to_date()


def test_a_consumer_can_go_on_from_any_line(sqlite_home):
    sqlite_home.configure({"id": "id", "snapshot": "all"}, batch_size=2)
    sqlite_home.ingest(listing(a=1, b=1, c=1))
    consumer = Consumer(sqlite_home)
    seen = consumer.follow(most=2)
    sqlite_home.ingest(listing(c=1, d=1, e=1, f=1))
    while more := consumer.follow(most=1):
        seen += more
    assert (len(seen), len(set(seen)), consumer.is_up_to_date()) == (8, 8, True)


def test_it_can_be_read_in_sql(home):
    home.configure({"id": "id", "snapshot": "all"})
    home.ingest(listing(a="open", b="open", c="open"))
    [(seen,)] = home.sql("SELECT max(revision) FROM event_changes")
    home.ingest(listing(a="closed", c="open"))
    query = f"SELECT change, id FROM event_changes WHERE revision > {seen} ORDER BY revision"
    assert home.sql(query) == [("upsert", "a"), ("delete", "b")]


def test_a_cursor_that_would_miss_changes_is_refused(sqlite_home):
    sqlite_home.ingest(listing(a=1))
    sqlite_home.ingest(listing(a=1), "others.csv")
    [own], [other] = sqlite_home.changes(), sqlite_home.changes(dataset="others")
    for cursor in (other["cursor"], "9" + own["cursor"][1:]):
        with pytest.raises(UsageError, match="start with no cursor"):
            sqlite_home.changes(cursor)
    with pytest.raises(UsageError, match="is no cursor"):
        sqlite_home.changes("yesterday")


def test_nothing_is_missed_while_files_land_over_several_connections(postgresql_home):
    home = postgresql_home
    home.configure({"id": "id", "snapshot": "all", "review": {"removed_share": 1}}, batch_size=40)
    files = [
        listing(**{f"e{n}": day for n in range(day * 100, day * 100 + 900)}) for day in range(4)
    ]
    home.ingest(files[0])
    consumer, polls_with_news = Consumer(home), 0
    with ThreadPoolExecutor(1) as pool:
        landing = pool.submit(lambda: [home.ingest(each) for each in files[1:]])
        while not landing.done():
            polls_with_news += bool(consumer.follow())
        landing.result()
    consumer.follow()
    assert consumer.is_up_to_date()
    assert polls_with_news > len(files)
