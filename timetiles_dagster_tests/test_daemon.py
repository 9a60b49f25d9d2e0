import psutil
import pytest

from timetiles_dagster_tests.readers.books import xlsx
from timetiles_dagster_tests.support import graphql
from timetiles_dagster_tests.support.servers import wait_until

pytestmark = pytest.mark.slow


def book(status):
    header = ["id", "date", "city", "country", "status"]
    return xlsx(
        North=[header, [1, "2024-03-01", "Oslo", "Norway", status]],
        South=[header, [2, "2024-03-02", "Rome", "Italy", status]],
    )


def test_a_dropped_workbook_becomes_events_and_a_backfill_keeps_newer_values(postgresql_home):
    home = postgresql_home
    home.configure({"id": "id"}, settle_time=1)
    with home.up() as service:
        for day, status in enumerate(["open", "closed"], 1):
            home.drop(book(status), f"things_2024-03-0{day}.xlsx")
            wait_until(lambda status=status: home.values("status") == [status] * 2)
        [(older,), _] = home.sql("SELECT key FROM ingest_files ORDER BY id")
        backfill = graphql.launch_backfill(service.port, [older])
        result = wait_until(lambda: graphql.backfill_result(service.port, backfill))
        assert result == "COMPLETED_SUCCESS"
        assert home.report(older).sheets[0].rows.unchanged == 1
        assert home.values("status") == ["closed"] * 2
        assert [round(event["latitude"]) for event in home.events()] == [60, 42]

        children = psutil.Process(service.pid).children()
        sockets = [found for child in children for found in child.net_connections()]
        assert {found.laddr.ip for found in sockets if found.status == "LISTEN"} == {"127.0.0.1"}
        service.terminate()
        assert service.wait(60) == 0
        assert not any(child.is_running() for child in children)
