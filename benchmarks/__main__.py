"""Time TimeTiles beside its peers, and print Markdown tables. Exits with 1 if a check fails."""

import argparse
import os
import platform
import signal
import subprocess
import sys
from pathlib import Path

import psutil

from benchmarks.bench import Workspace
from benchmarks.building import view
from benchmarks.combining import combine
from benchmarks.large_files import growth, jsonl, large, out, workbook
from benchmarks.places import places
from benchmarks.small_files import sensor, small, undo
from benchmarks.wide_file import wide
from benchmarks.workers import workers

BOTH, SQLITE = ["sqlite", "postgresql"], ["sqlite"]
SCENARIOS = {
    "large": (large, BOTH),
    "workbook": (workbook, BOTH),
    "growth": (growth, BOTH),
    "wide": (wide, SQLITE),
    "jsonl": (jsonl, SQLITE),
    "out": (out, SQLITE),
    "view": (view, BOTH),
    "combine": (combine, BOTH),
    "small": (small, BOTH),
    "workers": (workers, ["postgresql"]),
    "undo": (undo, SQLITE),
    "sensor": (sensor, SQLITE),
    "places": (places, SQLITE),
}


def install_peers(folder: Path) -> None:
    pins, installed = Path(__file__).with_name("peers.txt"), folder / "peers.txt"
    if not installed.exists() or installed.read_text() != pins.read_text():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        pip = [folder / "bin" / "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--requirement", pins], check=True)
        installed.write_text(pins.read_text())


parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("scenarios", nargs="*", help=f"of {', '.join(SCENARIOS)}; by default, all")
parser.add_argument("--scale", type=float, default=1, help="multiplies the rows and the files")
parser.add_argument("--rounds", type=int, default=3, help="the runs that a median is taken of")
parser.add_argument("--database", choices=[*BOTH, "both"], help="by default, the scenario's own")
parser.add_argument("--limit", type=float, default=600, help="seconds for each process")
parser.add_argument("--work", type=Path, default=Path(".bench"), help="for inputs and state")
parser.add_argument("--peers", type=Path, help="an environment that holds peers.txt already")
options = parser.parse_args()
if unknown := set(options.scenarios) - SCENARIOS.keys():
    parser.error(f"no such scenario: {', '.join(sorted(unknown))}")
if not options.peers:
    options.peers = options.work / "peers"
    install_peers(options.peers)

signal.signal(signal.SIGTERM, signal.default_int_handler)
print(
    f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores,"
    f" {psutil.virtual_memory().total / 1e9:.0f} GB, Python {platform.python_version()}"
)
chosen = BOTH if options.database == "both" else options.database and [options.database]
with Workspace(options) as bench:
    for name in options.scenarios or SCENARIOS:
        scenario, databases = SCENARIOS[name]
        for database in chosen or databases:
            scenario(bench, database)
sys.exit(bench.failed)
