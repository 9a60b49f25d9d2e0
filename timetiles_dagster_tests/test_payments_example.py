import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from timetiles_dagster_tests.support.home import TIMETILES

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]


def test_the_documented_steps_land_five_payments_and_replay_the_sixth(sqlite_home):
    shutil.copytree(ROOT / "examples", sqlite_home.folder / "examples")
    first, second = re.findall("```sh\n(.*?)```", (ROOT / "docs/transforms.md").read_text(), re.S)
    path = f"{Path(TIMETILES).parent}{os.pathsep}{os.environ['PATH']}"
    env = sqlite_home.env | {"PATH": path, "TIMETILES_HOME": "payments-home"}

    def run(steps):
        shell = ["sh", "-ec", steps]
        return subprocess.check_output(shell, cwd=sqlite_home.folder, env=env, text=True)

    assert "row 5: unknown_key" in run(first)
    events = [json.loads(line) for line in run(second).splitlines() if line.startswith("{")]
    assert {e["id"]: (e["occurred_at"], e["data"]["amount_eur"]) for e in events} == {
        "P-1": ("2024-03-07T15:15:00Z", 100),
        "P-2": ("2024-03-07T09:40:00Z", 30),
        "P-3": ("2024-03-08T12:05:00Z", 35.5),
        "P-4": ("2024-03-08T21:30:00Z", 50),
        "P-5": ("2024-03-09T11:10:00Z", 76.92),
        "P-6": ("2024-03-11T14:15:00Z", 18.34),
    }
    assert "No dead letter is open" in run("timetiles dead-letters list")
