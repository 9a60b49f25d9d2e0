import pytest

from timetiles_dagster.domain.status import Stage
from timetiles_dagster.store.events import EventTable
from timetiles_dagster_tests.readers.books import xlsx

PLACES = (
    "date,city,country\n2024-03-01,Lyon,France\n2024-03-02,Lyon,France\n2024-03-03,Xqzt,France\n"
)


def test_an_event_links_to_its_dataset_job_schema_file_and_row(home):
    home.ingest("Report\n\ndate,title\n2024-03-01,Fair\n")
    assert home.sql(
        "SELECT d.name, j.status, s.version, f.name, e.row_number FROM events e"
        " JOIN datasets d ON d.id = e.dataset_id JOIN ingest_jobs j ON j.id = e.job_id"
        " JOIN dataset_schemas s ON s.id = e.schema_id JOIN ingest_files f ON f.id = e.file_id"
    ) == [("things", "completed", 1, "things.csv", 4)]


def test_times_come_back_as_exact_as_they_went_in_and_compare_in_sql(home):
    moments = ["0987-01-23", "2024-03", "2024-03-01T14:30:00", "2024-03-01T23:30:00.250Z"]
    home.configure({"calendar": "gregorian"})
    home.ingest("date,n\n" + "".join(f"{moment},1\n" for moment in moments))
    assert [event["occurred_at"] for event in home.events()] == moments
    in_range = "occurred_at >= '2024-03-01 14:30:00' AND occurred_at < '2024-03-02'"
    assert home.sql(f"SELECT row_number FROM events WHERE {in_range} ORDER BY 1") == [(4,), (5,)]


def test_places_are_looked_up_once_each_and_an_unknown_one_still_lands(sqlite_home):
    [sheet] = sqlite_home.ingest(PLACES).sheets
    assert (sheet.figures["distinct_places"], sheet.figures["unresolved"]) == (2, 1)
    first, second, unknown = sqlite_home.events()
    assert (first["latitude"], first["longitude"]) == pytest.approx((45.75, 4.85), abs=0.05)
    assert (second["location_source"], second["location_precision"]) == ("geonames", "city")
    assert (unknown["latitude"], unknown["location_source"]) == (None, None)


def test_coordinates_in_the_file_beat_the_place_name(sqlite_home):
    sqlite_home.ingest("date,city,lat,lon\n2024-03-01,Berlin,52.4,13.2\n2024-03-02,Berlin,,\n")
    own, looked_up = sqlite_home.events()
    assert (own["latitude"], own["location_source"]) == (52.4, "file")
    assert looked_up["location_source"] == "geonames"


def test_a_batch_lands_whole_or_not_at_all_and_the_next_attempt_goes_on(home, monkeypatch):
    home.configure(batch_size=4)
    insert, written, fails = EventTable.insert, [], [True]

    def fail_in_second_batch(self, rows, revision, **links):
        insert(self, rows, revision, **links)
        written.extend(rows["row"])
        if fails and 6 in rows["row"]:
            raise RuntimeError("cut off")

    monkeypatch.setattr(EventTable, "insert", fail_in_second_batch)
    key = home.receive("date,n\n" + "".join(f"2024-03-01,{n}\n" for n in range(10)))
    home.attempt(key)
    assert home.values("n") == [0, 1, 2, 3]
    fails.clear()
    written.clear()
    assert home.attempt(key).sheets[0].rows.created == 10
    assert (home.values("n"), sorted(written)) == (list(range(10)), list(range(6, 12)))


def test_tables_with_the_datasets_columns_share_it_and_others_get_their_own(home):
    march, april = ([["date", "title"], [f"2024-{month}-01", "Fair"]] for month in ("03", "04"))
    costs = [["date", "euros"], ["2024-03-01", 5]]
    book = xlsx(Cover=[["Our events"]], March=march, Costs=costs, April=april)
    report = home.ingest(book, "things.xlsx")
    assert [(sheet.sheet, sheet.dataset) for sheet in report.sheets] == [
        ("March", "things"),
        ("Costs", "things-costs"),
        ("April", "things"),
    ]
    again = home.ingest(xlsx(Costs=costs, May=march), "things.xlsx")
    assert [sheet.dataset for sheet in again.sheets] == ["things-costs", "things"]


def test_a_job_keeps_its_stage_history_throughput_and_memory(home):
    report = home.ingest("date,title\n2024-03-01,Fair\n")
    with home.project() as project:
        job = project.jobs.get(report.sheets[0].job_id)
    assert [(run.stage, run.outcome) for run in job.stage_history] == [
        (stage, "done") for stage in Stage
    ]
    assert job.started_at <= job.finished_at
    assert job.stage_rows_done == 1
    assert job.seconds == pytest.approx(sum(run.seconds for run in job.stage_history), abs=0.01)
    assert job.peak_memory_mb > 10


def test_a_table_without_rows_is_a_quiet_day(home):
    home.ingest("date,title\n2024-03-01,Fair\n")
    assert home.ingest("date,other\n").status == "completed"
    assert home.sql("SELECT count(*) FROM dataset_schemas") == [(1,)]


def test_nothing_is_left_in_the_cache(sqlite_home):
    sqlite_home.ingest("date,title\n2024-03-01,Fair\n")
    assert list((sqlite_home.root / "cache").iterdir()) == []


@pytest.mark.parametrize(("cell", "reason"), [("12.000", "ambiguous_decimal_mark"), (1.234, None)])
def test_grouped_digits_typed_into_a_workbook_are_not_taken_for_decimals(sqlite_home, cell, reason):
    book = xlsx(Sheet=[["date", "tickets"], ["2024-03-01", cell]])
    assert sqlite_home.ingest(book).reason == reason


def test_a_servers_one_line_error_is_no_quiet_day(sqlite_home):
    assert sqlite_home.ingest("Access denied\n", "things.xlsx").reason == "not_a_table"
    sqlite_home.ingest("date,title\n2024-03-01,Fair\n")
    assert sqlite_home.ingest("Sorry, try again later\n").reason == "not_a_table"


def test_the_date_column_stays_one_beside_a_value_that_is_rejected(sqlite_home):
    [sheet] = sqlite_home.ingest("date,n\n2024-03-01,1\n2024-03-02,2\nTBA,3\n").sheets
    assert (sheet.columns[0]["type"], sheet.rows.rejected) == ("date", 1)


def test_ip_addresses_are_not_grouped_digits(sqlite_home):
    sqlite_home.ingest("date,client_ip,budget\n2024-03-01,192.168.100.200,192.168.100.200\n")
    assert (sqlite_home.values("client_ip"), sqlite_home.values("budget")) == (
        ["192.168.100.200"],
        [192_168_100_200],
    )
