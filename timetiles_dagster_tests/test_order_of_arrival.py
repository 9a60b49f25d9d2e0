import pytest

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.pipeline.rebuild import rebuild
from timetiles_dagster.pipeline.rework import rereading

OPEN, CLOSED = (f"id,date,status\n1,2024-03-01 12:00,{status}\n" for status in ("open", "closed"))


@pytest.fixture
def files_read(monkeypatch):
    """The stored files that a rework opens."""
    names, original = [], rereading.open_sheet

    def spy(project, job, *rest):
        names.append(job.file_name)
        return original(project, job, *rest)

    monkeypatch.setattr(rereading, "open_sheet", spy)
    return names


def test_backfill_of_an_old_file_keeps_the_newer_value(home, files_read):
    home.configure({"id": "id"})
    old = home.ingest(OPEN)
    home.ingest(CLOSED)
    assert home.materialize(old.key).success
    assert home.values("status") == ["closed"]
    assert files_read == []


def test_a_feed_that_goes_a_b_a_ends_at_a(home):
    home.configure({"id": "id"})
    keys = [home.ingest(content).key for content in (OPEN, CLOSED, OPEN, OPEN)]
    assert home.values("status") == ["open"]
    assert len(set(keys)) == 3
    assert home.sql("SELECT count(*) FROM arrivals") == [(4,)]


def test_a_late_file_cannot_beat_a_newer_one_that_wrote_nothing(home, files_read):
    home.configure({"id": "id"})
    home.ingest(OPEN, "things-2024-01-01.csv")
    late = home.receive(CLOSED, "things-2024-01-02.csv")
    home.ingest(OPEN, "things-2024-01-03.csv")
    home.run(late)
    assert [(e["data"]["status"], e["file"]) for e in home.events()] == [
        ("open", "things-2024-01-03.csv")
    ]
    assert files_read == ["things-2024-01-03.csv"]


def test_a_late_file_takes_its_place_among_the_earlier_versions(home):
    home.configure({"id": "id", "on_existing": "version"})
    home.ingest(OPEN)
    late = home.receive(CLOSED)
    home.ingest("id,date,status\n2,2024-03-01 12:00,new\n")
    home.run(late)
    assert home.values("status") == ["closed", "new"]
    assert home.values("status", earlier=True) == ["open"]


def test_a_backfill_after_new_settings_reworks_the_dataset_once(home, files_read):
    keys = [home.ingest(f"date,n\n2024-03-01 12:00,{n}\n").key for n in range(4)]
    home.configure({"timezone": "Europe/Berlin"})
    reports = [home.run(key, rerun=True) for key in keys]
    assert {event["occurred_at"] for event in home.events()} == {"2024-03-01T11:00:00Z"}
    assert reports[0].sheets[0].rows.updated == 1
    assert len(files_read) == 3


def test_running_again_brings_back_events_that_were_deleted(home):
    report = home.ingest(OPEN)
    before = home.events()
    home.sql("DELETE FROM events")
    assert home.run(report.key, rerun=True).sheets[0].rows.created == 1
    assert home.events() == before


def test_a_new_id_pauses_the_next_file_until_the_dataset_is_rebuilt(home):
    home.ingest(OPEN)
    home.ingest(CLOSED)
    home.configure({"id": "id"})
    paused = home.ingest(OPEN)
    assert paused.reason == "identity_changed"
    assert "timetiles rebuild things" in paused.message
    assert "1 events, from 2" in home.cli("rebuild", "things").stdout
    assert home.values("status") == ["open"]
    assert home.report(paused.key).status == "completed"


def test_a_rebuild_that_cannot_read_a_file_changes_nothing(home):
    home.ingest(OPEN)
    before = home.events()
    home.configure({"id": "misspelt"})
    with home.project() as project, pytest.raises(UsageError, match="misspelt"):
        rebuild(project, "things")
    assert home.events() == before


def test_a_rebuild_fits_a_history_longer_than_it_keeps_on_disk(home, monkeypatch):
    monkeypatch.setattr(rereading, "ROWS_KEPT_ON_DISK", 1)
    for n in range(3):
        home.ingest(f"date,n\n2024-03-01,{n}\n")
    with home.project() as project:
        rebuild(project, "things")
    assert home.values("n") == [0, 1, 2]


def test_two_files_for_one_dataset_can_arrive_at_once_on_a_new_database(home):
    home.configure({"id": "id"}, batch_size=200)
    rows = "id,date,side\n" + "".join(f"{n},2024-03-01,SIDE\n" for n in range(2000))
    paths = [home.write(rows.replace("SIDE", side), f"{side}.csv") for side in ("left", "right")]
    both = [home.start("ingest", path, "--dataset", "things") for path in paths]
    assert [(run.communicate()[1], run.returncode) for run in both] == [("", 0), ("", 0)]
    [_, (newer,)] = home.sql("SELECT name FROM ingest_files ORDER BY id")
    assert home.values("side") == [newer.removesuffix(".csv")] * 2000
    assert home.sql("SELECT sum(rows_created) FROM ingest_jobs") == [(2000,)]
