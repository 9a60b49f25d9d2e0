"""Runs the scripts that docs/deployment.md prints."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from timetiles_dagster.domain.arrivals.deliveries import Delivery
from timetiles_dagster.sources.spool import DeliverySpool
from timetiles_dagster_tests.support.servers import require

pytestmark = pytest.mark.slow

PAGE = Path(__file__).parents[1] / "docs/deployment.md"


def run_script(name, home, folder):
    [script] = re.findall(f"```bash\n(#!/bin/bash\n# {name} .*?)```", PAGE.read_text(), re.S)
    subprocess.run(["bash", "-c", script, name, folder], env=home.env, check=True)


def test_a_backup_of_a_home_in_use_restores_its_events_files_and_deliveries(new_home, tmp_path):
    old, new = new_home(), new_home()
    tool = "pg_dump" if old.database_url else "sqlite3"
    require(shutil.which(tool), tool)
    shop = {"type": "webhook", "public": True}
    old.configure({"id": "id"}, sources={"shop": shop}, settle_time=0)
    # An open connection keeps SQLite's newest writes out of its main file.
    with old.project(), old.instance() as instance:
        old.drop("id,date,status\n1,2024-03-01,open\n")
        old.pull("uploads")
        newer = old.ingest("id,date,status\n1,2024-03-01,closed\n")
        instance.add_dynamic_partitions("ingest_files", [newer.key])
        delivery = Delivery.of("shop", b'{"date": "2024-03-02", "total": 5}', None)
        DeliverySpool(old.root / "spool/shop").append(delivery.line(), seal_bytes=10**6)
        run_script("backup.sh", old, tmp_path / "backup")
    events = old.events()
    for home in (old, new):
        shutil.rmtree(home.root)

    run_script("restore.sh", new, tmp_path / "backup")
    assert (new.events(), new.pull("uploads")) == (events, ([], None))
    new.pull("shop")
    assert new.values("total", dataset="shop") == [5]
    with new.instance() as instance:
        assert instance.get_dynamic_partitions("ingest_files") == [newer.key]
    assert new.run(newer.key, rerun=True).status == "completed"
    assert new.values("status") == ["closed"]
    if not new.database_url:
        assert new.sql("PRAGMA journal_mode") == [("wal",)]
