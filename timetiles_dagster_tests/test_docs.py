import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from timetiles_dagster.settings.dataset import merge
from timetiles_dagster.settings.loading import load_settings

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language, pages=PAGES):
    for page in pages:
        for number, block in enumerate(
            re.findall(f"```{language}\n(.*?)```", page.read_text(), re.S)
        ):
            yield pytest.param(block, id=f"{page.name} {number}")


@pytest.mark.parametrize("example", list(blocks("yaml")))
def test_each_yaml_example_loads(example, tmp_path, monkeypatch):
    for name in re.findall(r"\$\{(\w+)\}", example):
        monkeypatch.setenv(name, "redis://127.0.0.1" if "REDIS" in name else "c2VjcmV0")
    (tmp_path / "timetiles.yaml").write_text(example)
    settings = load_settings(tmp_path / "timetiles.yaml")
    assert (settings.mistakes, settings.model_fields_set) == ([], yaml.safe_load(example).keys())


def test_the_example_sources_show_in_dagster_with_all_turned_on(sqlite_home):
    examples = [
        yaml.safe_load(block.values[0]) for block in blocks("yaml", [ROOT / "docs/sources.md"])
    ]
    sqlite_home.configure(**merge(*examples), timezone="Asia/Tokyo")
    code = """
import dagster as dg
from timetiles_dagster.definitions import defs
dg.Definitions.validate_loadable(defs)
for each in (*defs.sensors, *defs.schedules):
    print(each.name, each.default_status.value, getattr(each, "execution_timezone", ""))
print(defs.resolve_schedule_def("nightly_ingest").description)
"""
    command = [sys.executable, "-c", code]
    shown = subprocess.run(command, env=sqlite_home.env, capture_output=True, text=True, check=True)
    assert {line.strip() for line in shown.stdout.splitlines()} >= {
        "vendor_sensor RUNNING",
        "shop_sensor RUNNING",
        "uploads_deadline RUNNING",
        "quakes_schedule RUNNING Asia/Tokyo",
        "council_schedule RUNNING Europe/London",
        "nightly_ingest RUNNING Asia/Tokyo",
        "Fetches uploads, permits, shop, vendor.",
    }
