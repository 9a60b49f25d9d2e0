import os
import random
import shutil
import sys
from datetime import timedelta

import pytest

from timetiles_dagster.intake import pulling
from timetiles_dagster.intake.uploads import take_uploads
from timetiles_dagster.store.blobs import Blobs
from timetiles_dagster.store.tables import now, seen_files

ROWS = "date,title\n2024-03-01,Fair\n"


def look(home):
    with home.project() as project:
        return [(found.file.name, found.file.dataset) for found in take_uploads(project).receipts]


def let_time_pass(home, seconds):
    with home.project() as project:
        project.db.execute(
            seen_files.update().values(stamped_at=now() - timedelta(seconds=seconds))
        )


def settled(home):
    found = look(home)
    let_time_pass(home, 101)
    return found + look(home)


@pytest.fixture(autouse=True)
def long_settle_time(home):
    home.configure(settle_time=100)


def test_a_growing_file_is_left_until_it_has_stopped(home):
    home.drop(ROWS)
    assert look(home) == []
    let_time_pass(home, 101)
    home.drop(ROWS + "2024-03-02,Flood\n")
    assert look(home) == []
    assert settled(home) == [("things.csv", "things")]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells")
def test_a_stalled_transfer_is_left_while_it_has_the_file_open(home):
    with home.drop(ROWS).open("a"):
        assert settled(home) == []
    assert look(home) == [("things.csv", "things")]


def test_lock_hidden_and_partial_files_and_links_are_ignored(home):
    for name in ("~$a.xlsx", ".~lock.a.csv#", ".a.csv", "a.csv.part", "A.FILEPART", ".git/a.csv"):
        home.drop(ROWS, name)
    (home.root / "uploads" / "link.csv").symlink_to(home.write(ROWS))
    assert settled(home) == []


def test_files_found_together_are_received_by_time_then_name(home):
    for name, time in (("a.csv", 2000), ("c.csv", 1000), ("b.csv", 1000), ("Permits/x.csv", 3000)):
        os.utime(home.drop(ROWS, name), (time, time))
    assert settled(home) == [("b.csv", "b"), ("c.csv", "c"), ("a.csv", "a"), ("x.csv", "permits")]


def test_new_content_is_found_under_the_old_name_size_and_time(home):
    os.utime(home.drop(ROWS), (1000, 1000))
    assert len(settled(home)) == 1
    os.utime(home.drop(ROWS.replace("Fair", "Fire")), (1000, 1000))
    assert len(settled(home)) == 1
    assert home.sql("SELECT count(DISTINCT sha256) FROM ingest_files") == [(2,)]


def test_an_unchanged_file_is_not_read_again(home, monkeypatch):
    home.drop(ROWS)
    assert len(settled(home)) == 1
    monkeypatch.delattr(Blobs, "put")
    assert settled(home) == []


def test_new_permissions_do_not_make_an_old_file_the_newest(home):
    old = home.drop(ROWS, "things/old.csv")
    settled(home)
    home.drop(ROWS.replace("Fair", "Fire"), "things/new.csv")
    settled(home)
    old.chmod(0o600)
    assert settled(home) == []


@pytest.mark.skipif(sys.platform != "linux", reason="other file systems refuse such a name")
def test_a_name_that_is_no_text_blocks_nothing(home):
    home.drop(ROWS, os.fsdecode(b"caf\xe9.csv"))
    assert settled(home) == [("caf?.csv", "caf")]


def test_a_file_past_its_limit_is_not_copied_blocks_nothing_and_is_taken_later(home, monkeypatch):
    home.configure({"limits": {"file_bytes": 10}}, settle_time=0)
    os.utime(home.drop(ROWS + "2024-03-02,Flood\n"), (1000, 1000))
    home.drop(ROWS, "other.csv")
    assert look(home) + look(home) == [("other.csv", "other")]
    assert len(list(home.root.glob("files/*/*"))) == 1
    assert (home.alerts(), "limits.file_bytes" in home.alert_texts()) == (
        ["An upload cannot be taken"],
        True,
    )
    assert "things.csv cannot be taken" in home.cli("pull", "uploads", status=1).stderr
    home.configure(settle_time=0)
    assert look(home) == [("things.csv", "things")]


def test_a_path_that_is_too_long_blocks_nothing(home):
    home.configure(settle_time=0)
    chance = random.Random(1)
    names = ["".join(chr(chance.randrange(0x4E00, 0x9FFF)) for _ in range(80)) for _ in range(20)]
    # Too long for an index of PostgreSQL, and then for the system.
    home.drop(ROWS, "/".join(["long", *names[:9], "a.csv"]))
    folder = os.open(home.root / "uploads", os.O_RDONLY)
    for name in names:
        os.mkdir(name, dir_fd=folder)
        folder, above = os.open(name, os.O_RDONLY, dir_fd=folder), folder
        os.close(above)
    os.close(folder)
    home.drop(ROWS, "other.csv")
    assert sorted(look(home) + look(home)) == [("a.csv", "long"), ("other.csv", "other")]
    assert (len(home.alerts()), "name too long" in home.alert_texts()) == (1, True)


@pytest.mark.parametrize("comes_back", [os.rename, shutil.copytree], ids=["mounted", "restored"])
def test_a_folder_that_was_away_brings_no_file_again(home, comes_back):
    home.drop(ROWS, "things/a.csv")
    settled(home)
    [(key,)] = home.sql("SELECT key FROM ingest_files")
    home.run(key)
    home.cli("undo", key)
    folder = home.root / "uploads/things"
    away = folder.rename(home.folder / "away")
    assert settled(home) == []
    comes_back(away, folder)
    assert settled(home) == []
    (folder / "a.csv").touch()
    assert settled(home) == [("a.csv", "things")]


def test_a_look_that_fails_as_a_whole_raises_an_alert(sqlite_home, monkeypatch):
    monkeypatch.setattr(pulling, "take_uploads", lambda _: 1 / 0)
    assert "ZeroDivisionError" in sqlite_home.pull("uploads").error
    assert sqlite_home.alerts() == ["The source uploads failed"]
