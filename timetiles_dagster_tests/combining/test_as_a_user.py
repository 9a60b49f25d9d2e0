"""From the command line and from Dagster."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import dagster as dg
import openpyxl
import pyarrow.parquet as pq
import pyogrio
import pytest

from timetiles_dagster.defs.datasets.assets import dataset_specs
from timetiles_dagster_tests.support.home import TIMETILES
from timetiles_dagster_tests.support.servers import free_port
from timetiles_dagster_tests.support.traces import traces

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
HALL = 'Tempodrom,"Berlin, Germany"'
MODERAT = f"1,Moderat,2031-05-05 20:00,,{HALL}"
EARLY = f"1,Moderat,2031-05-05 18:00,,{HALL}"


def test_the_worked_example_makes_one_calendar_of_three_suppliers(sqlite_home):
    shutil.copytree(ROOT / "examples", sqlite_home.folder / "examples")
    steps = re.findall("```sh\n(.*?)```", (ROOT / "docs/combining.md").read_text(), re.S)
    path, port = f"{Path(TIMETILES).parent}{os.pathsep}{os.environ['PATH']}", free_port()
    env = sqlite_home.env | {"PATH": path, "TIMETILES_HOME": "calendar-home", "PORT": str(port)}

    def run(script):
        shell = ["sh", "-ec", script]
        return subprocess.check_output(shell, cwd=sqlite_home.folder, env=env, text=True)

    first, settling, changing = map(run, steps)
    assert "Events: 8, of which 4 with several members" in first
    assert "Their times of day differ." in settling
    events = [json.loads(line) for line in changing.splitlines() if line.startswith("{")]
    assert sorted(
        (each["occurred_at"], each["title"], each["data"].get("price"), len(each["members"]))
        for each in events
    ) == [
        ("2031-05-02T18:00:00Z", "Nordlicht Trio", 24, 3),
        ("2031-05-03T13:00:00Z", "The Paper Whale", 9, 2),
        ("2031-05-03T17:00:00Z", "The Paper Whale", 14, 2),
        ("2031-05-09T19:00:00Z", "Glass Harbour", 18, 2),
        ("2031-05-16T18:00:00Z", "Nordlicht Trio", 22, 1),
        ("2031-05-24T08:00:00Z", "Open Workshop Day", None, 2),
    ]


def test_its_asset_follows_its_members_and_its_pairs_are_settled_in_the_ui(sqlite_calendar):
    home = sqlite_calendar.home
    sqlite_calendar.configure("ab", about={"publisher": "Tourist Board"})
    with home.project() as project:
        specs = {each.key: each for each in dataset_specs(project.home, project.settings)}
    calendar, *members = (dg.AssetKey(["datasets", name]) for name in ("calendar", "a", "b"))
    assert [each.asset_key for each in specs[calendar].deps] == members
    for name, row in (("a", MODERAT), ("b", EARLY)):
        key = home.receive(f"id,title,start,end,venue,city\n{row}", f"{name}.csv")
        assert home.materialize(key).success
    _, page = home.shown(calendar.path)
    assert (page["doubtful_pairs"], page["publisher"]) == (1, "Tourist Board")
    assert "/guess/join_events/" in page["settle_pair_1"]
    assert home.launch("list_pairs", dataset="calendar").success
    one, other = (row["id"] for row in page["likeliest_pairs"])
    assert home.launch("join_events", dataset="calendar", event=one, other=other).success
    assert sqlite_calendar.groups() == ["a1 b1"]
    assert home.launch("part_events", dataset="calendar", event="a:1", other="b:1").success
    assert [each["dagster/row_count"] for each in home.shown(calendar.path)] == [1, 2, 1, 2]

    sqlite_calendar.configure(["a", "tikets"])
    assert 'names "tikets"' in home.cli("doctor", status=2).stdout
    sqlite_calendar.configure("ab")
    assert home.tick("pending_files") == []
    sqlite_calendar.configure("a")
    assert home.tick("pending_files") == [None]
    assert home.launch("repair").success
    assert (sqlite_calendar.groups(), home.tick("pending_files")) == (["a1"], [])


def test_a_purge_a_rename_and_a_delete_of_a_member_reach_it(calendar):
    home = calendar.home
    calendar.add("c", MODERAT)
    secret = calendar.add("b", f"zebracode,Quaggafest,2031-05-05 20:00,,{HALL}")
    calendar.add("a", MODERAT)
    calendar.rule("a:1", "b:zebracode", joins=True)
    [event_id] = home.ids(dataset="calendar")
    home.cli("purge", secret.key, "--yes")
    assert traces(home, "zebracode", "quaggafest") == []
    home.cli("datasets", "rename", "a", "first")
    assert calendar.events()["first1 c1"]["id"] == event_id
    home.cli("datasets", "delete", "c", "--yes")
    assert calendar.events()["first1"]["id"] == event_id


def test_about_travels_with_exports_and_the_report_and_stays_text(sqlite_calendar):
    home, ours = sqlite_calendar.home, {"description": "<b>Gigs</b>\x01", "url": "javascript:x"}
    theirs = {"publisher": "Stadt Köln", "licence": "CC BY 4.0"}
    sqlite_calendar.configure("ab", each={"about": theirs}, about=ours)
    sqlite_calendar.add("a", MODERAT)
    sqlite_calendar.add("b", EARLY)
    for suffix in ("parquet", "geojson", "xlsx"):
        home.cli("export", "calendar", "--output", f"out.{suffix}")
    home.cli("report", "calendar", "--output", "out.html")
    members = [{"dataset": name, **theirs} for name in "ab"]
    about = {"description": "<b>Gigs</b>", "url": "javascript:x", "members": members}
    assert json.loads(pq.read_metadata(home.folder / "out.parquet").metadata[b"about"]) == about
    assert json.loads((home.folder / "out.geojson").read_text())["about"] == about
    credit = "a: Stadt Köln · CC BY 4.0"
    assert credit in pyogrio.read_info(home.folder / "out.geojson")["layer_metadata"]["DESCRIPTION"]
    assert credit in openpyxl.load_workbook(home.folder / "out.xlsx").properties.description
    page = (home.folder / "out.html").read_text()
    assert credit in page and "&lt;b&gt;Gigs" in page and "Their times of day differ." in page
    assert 'href="javascript' not in page
