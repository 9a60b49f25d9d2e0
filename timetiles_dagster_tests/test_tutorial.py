import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from timetiles_dagster_tests.support.servers import free_port, require

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
WAITS_FOR_REVIEW = "3"


def steps(page):
    """Each command with the output that the page shows. A YAML block is added to the settings."""
    for language, block in re.findall("```(console|yaml)\n(.*?)```", page, re.S):
        if language == "yaml":
            yield f'echo {shlex.quote(block)} >> "$TIMETILES_HOME/timetiles.yaml"', ""
        else:
            yield from re.findall(r"^\$ (.*?)\n(.*?)(?=^\$ |\Z)", block, re.S | re.M)


def run_in_one_shell(commands, folder, env):
    """The output and the exit status of each."""
    script = "".join(f'{command}\necho "exit status $?"\n' for command in commands)
    log = folder / "shell.log"
    with log.open("w") as output:
        streams = {"stdout": output, "stderr": subprocess.STDOUT}
        shell = subprocess.Popen(
            ["bash", "-c", script], cwd=folder, env=env, start_new_session=True, **streams
        )
    try:
        shell.wait()
    finally:
        with suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGKILL)
    return re.findall(r"(.*?)^exit status (\d+)\n", log.read_text(), re.S | re.M)


def lines(output):
    # A fetched file is named after the day.
    return [line.rstrip() for line in re.sub(r"_\d{4}-\d\d-\d\d", "_TODAY", output).splitlines()]


def test_the_tutorial_prints_what_it_shows_from_top_to_bottom(sqlite_home):
    require(shutil.which("sqlite3"), "sqlite3")
    clone = sqlite_home.folder
    (clone / "examples").symlink_to(ROOT / "examples")
    (clone / ".venv").symlink_to(sys.prefix)
    page = (ROOT / "docs/tutorial.md").read_text().replace("8766", str(free_port()))
    commands, promised = zip(*steps(page), strict=True)

    results = run_in_one_shell(commands, clone, sqlite_home.env)

    for command, shown, (printed, status) in zip(commands, promised, results, strict=True):
        assert status == (WAITS_FOR_REVIEW if "needs_review" in shown else "0"), printed
        if shown:
            assert lines(printed) == lines(shown), command
    assert "events_fairs" in "".join(commands)
