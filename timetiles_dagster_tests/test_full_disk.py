"""A real disk that fills up: a small tmpfs, which only the commands of one test can see."""

import json
import os
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from timetiles_dagster_tests.support.servers import require, wait_until

pytestmark = pytest.mark.slow

SMALL = "date,title\n2024-03-01,Fair\n"
MEGABYTE = 1_000_000


class SmallDisk:
    def __init__(self, home, holder):
        self.root = Path(f"/proc/{holder.pid}/root{home.root}")
        home.prefix = [
            "nsenter",
            f"--target={holder.pid}",
            "--user",
            "--mount",
            "--preserve-credentials",
        ]
        (self.root / "timetiles.yaml").write_text("retry_delay: 0\nsettle_time: 0\n")

    def leave(self, size):
        filler = self.root / "filler"
        filler.unlink(missing_ok=True)
        if size is not None:
            facts = os.statvfs(self.root)
            # A running daemon may take some of the room first, and then the disk is full too.
            with suppress(OSError):
                filler.write_bytes(bytes(max(0, facts.f_bavail * facts.f_frsize - size)))


@pytest.fixture
def disk(home):
    script = f'mount -t tmpfs -o size=200m none "{home.root}" && echo mounted && exec cat'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        require(holder.stdout.readline(), "Support for user namespaces")
        yield SmallDisk(home, holder)


def large(rows=60_000):
    return "date,n,title\n" + "".join(f"2024-03-01,{n},Fair {n}\n" for n in range(rows))


def test_a_full_disk_costs_no_attempt_and_is_named(home, disk):
    home.cli("ingest", home.write(SMALL, "first.csv"))
    path = home.write(large())
    for room in (4 * MEGABYTE, 12 * MEGABYTE):
        disk.leave(room)
        printed = home.cli("ingest", path, status=2)
        assert (
            f"The disk is full. Make room on the one that holds {home.root}"
            in printed.stdout + printed.stderr
        )
    disk.leave(None)
    [report] = home.json("ingest", path)["files"]
    assert report["sheets"][0]["rows"]["created"] == 60_000
    status = home.json("status")
    assert (status["dead_letters"], [a["title"] for a in status["alerts"]]) == (
        [],
        ["The disk is full"],
    )


def test_an_upload_that_does_not_fit_blocks_no_other(home, disk):
    home.cli("ingest", home.write(SMALL, "first.csv"))
    os.truncate(home.write(SMALL, "uploads/large.csv", disk.root), 300 * MEGABYTE)
    home.write(SMALL, "uploads/small.csv", disk.root)
    printed = home.cli("pull", "uploads", "--json", status=1)
    assert f"does not fit on the disk that holds {home.root}" in printed.stderr
    assert [(f["name"], f["status"]) for f in json.loads(printed.stdout)["files"]] == [
        ("small.csv", "completed")
    ]
    assert [alert["title"] for alert in home.json("status")["alerts"]] == [
        "An upload cannot be taken"
    ]


def test_undo_rebuild_and_preview_name_the_disk(home, disk):
    path = home.write(large())
    mistake, _ = home.json("ingest", home.write(large(5), "things (1).csv"), path)["files"]
    home.extra_env["TMPDIR"] = str(home.root / "cache")
    disk.leave(2 * MEGABYTE)
    for command in (["undo", mistake["key"]], ["rebuild", "things"], ["preview", path]):
        assert home.cli(*command, status=2).stderr.startswith("The disk is full. Make room")


@pytest.mark.parametrize("new_home", ["sqlite"], indirect=True)
def test_up_alerts_on_a_disk_with_no_room_at_all_and_goes_on_afterwards(home, disk, web):
    home.write(
        f"settle_time: 0\nalerts: {{urls: ['json://{web.address}/']}}\n",
        "timetiles.yaml",
        disk.root,
    )
    home.write("", "up.log", home.root)
    with home.up():
        upload = home.write(SMALL, "small.csv", disk.root)
        disk.leave(0)
        upload.rename(disk.root / "uploads/small.csv")
        wait_until(lambda: web.requests)
        assert web.requests[0].json()["title"] == "TimeTiles: The disk is full"
        disk.leave(None)
        wait_until(
            lambda: [file["status"] for file in home.json("status")["files"]] == ["completed"]
        )
        assert home.json("status")["dead_letters"] == []


def test_a_file_past_its_limit_is_refused_before_it_is_copied(sqlite_home):
    home = sqlite_home
    home.configure({"limits": {"file_bytes": 100}})
    files = home.json("ingest", home.write(large(50)), home.write(SMALL, "other.csv"), status=1)[
        "files"
    ]
    assert [file["reason"] for file in files] == ["limit_exceeded", None]
    assert len(list(home.root.glob("files/*/*"))) == 1
