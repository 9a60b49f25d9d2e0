import sys

import psutil
import pytest

from timetiles_dagster_tests.support.servers import wait_until


@pytest.fixture
def scrape(sqlite_home):
    def pull(code, *args, **settings):
        command = [sys.executable, "-I", "-c", code, *args]
        sqlite_home.configure(
            sources={"things": {"type": "command", "command": command} | settings}
        )
        return sqlite_home.pull("things")

    return pull


def test_a_program_gets_its_arguments_and_environment_and_no_more(sqlite_home, scrape, monkeypatch):
    monkeypatch.setenv("NOT_GIVEN", "x")
    code = "import json, os, sys\n"
    code += "print(json.dumps([{'date': '2024-03-01', 'a': sys.argv[1], **os.environ}]))"
    scrape(code, "$(echo no shell)", env={"GIVEN": "yes"})
    [event] = sqlite_home.events()
    assert (event["data"]["a"], event["data"]["GIVEN"]) == ("$(echo no shell)", "yes")
    assert not {"NOT_GIVEN", "PATH", "HOME"} & event["data"].keys()


def test_a_program_that_fails_leaves_no_receipt_and_its_secrets_are_hidden(scrape):
    code = "import os, sys; print('date'); sys.exit('refused: ' + os.environ['KEY'] + sys.argv[2])"
    pulled = scrape(code, "--token", "hunter2", env={"KEY": "open-sesame"})
    assert (pulled.receipts, pulled.error.endswith("status 1. refused: ******")) == ([], True)


def test_a_program_that_hangs_is_ended_with_its_children(sqlite_home, scrape):
    code = "import os, time; os.fork(); print(os.getpid(), file=open('pids', 'a')); time.sleep(999)"
    assert "did not end" in scrape(code, timeout=0.5).error
    pids = [int(pid) for pid in (sqlite_home.root / "pids").read_text().split()]

    def is_alive(pid):
        return psutil.pid_exists(pid) and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE

    assert pids
    wait_until(lambda: not any(map(is_alive, pids)))
