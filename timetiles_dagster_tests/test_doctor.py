import io
import os
import shutil
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from timetiles_dagster.doctor import examine
from timetiles_dagster.orchestration.daemon_mark import mark_as_stopped, marked_as_running
from timetiles_dagster.settings.home import Home
from timetiles_dagster_tests.support.home import UserHome
from timetiles_dagster_tests.support.postgres import PASSWORD
from timetiles_dagster_tests.support.servers import free_port, is_listening, require, wait_until
from timetiles_dagster_tests.support.ssh import SshServer, new_key
from timetiles_dagster_tests.support.web import Reply

ROWS = "date,title\n2024-03-01,Fair\n"
SECRET = "hush-hush-9f3"
PAYMENTS = Path(__file__).parents[1] / "examples/payments"


@pytest.fixture
def ssh(tmp_path):
    with SshServer(tmp_path / "ssh") as server:
        yield server


def findings(home, seconds=60, send=False):
    found = list(examine(Home(home.root, home.database_url), seconds, send_test_alert=send))
    assert SECRET not in str(found)
    assert PASSWORD not in str(found)
    return {finding.check: finding for finding in found}


def assert_failures(found, exit_status, expected):
    """Just these checks fail, each with these words."""
    failed = {name: each for name, each in found.items() if each.status == "failed"}
    told = {name: expected.get(name, "") in f.message or f.message for name, f in failed.items()}
    assert told == dict.fromkeys(expected, True)
    assert max((each.exit_status for each in found.values()), default=0) == exit_status


def test_a_sound_home_passes_and_nothing_is_taken_run_or_sent(sqlite_home, ssh, web):
    home, ran = sqlite_home, sqlite_home.folder / "ran"
    (ssh.outgoing / "a.csv").write_text(ROWS)
    web.answer = lambda _: Reply({"items": [{"date": "2024-03-01"}], "next": "b"})
    paging = {"type": "cursor", "path": "next"}
    sources = {
        "vendor": ssh.source(),
        "api": {"type": "url", "url": f"http://{web.address}/", "records": "items"},
        "scraper": {"type": "command", "command": ["touch", str(ran)]},
        "shop": {"type": "webhook", "secret": "whsec_c2VjcmV0", "schema": {"type": "object"}},
    }
    sources["api"]["paging"] = paging
    home.configure(sources=sources, alerts={"urls": [f"json://{web.address}/{SECRET}"]})
    home.project().close()
    before = home.all_that_is_kept()
    report = home.json("doctor")
    said = {each["check"]: each["message"] for each in report["checks"] if each["status"] == "ok"}
    assert report["ok"]
    assert said.keys() >= {
        "settings",
        "home folder",
        "database",
        *(f"sources.{n}" for n in sources),
    }
    assert "Nothing was sent" in said["alert URL 1"]
    assert (len(web.requests), ran.exists(), home.all_that_is_kept()) == (1, False, before)
    assert len(home.pull("vendor").receipts) == 1


def test_a_home_that_is_not_there_yet_is_not_made(sqlite_home):
    shutil.rmtree(sqlite_home.root)
    assert_failures(findings(sqlite_home), 0, {})
    assert not sqlite_home.root.exists()
    sqlite_home.root.write_text("")
    assert_failures(findings(sqlite_home), 2, {"home folder": "set TIMETILES_HOME"})


def test_a_missing_daemon_is_a_fault_only_where_one_is_needed(sqlite_home):
    home, place = sqlite_home, Home(sqlite_home.root)
    feed = {"feed": {"type": "command", "command": ["true"], "schedule": "0 6 * * *"}}

    def verdicts():
        found = []
        for sources in (feed, {}):
            home.configure(sources=sources, settle_time=0)
            found.append(findings(home)["daemon"].status)
        return found

    home.ingest(ROWS)
    assert verdicts() == ["warning", "ok"]
    home.drop(ROWS, "dropped.csv")
    assert_failures(findings(home), 1, {"daemon": "Files that wait for it: 1."})
    home.pull("uploads")
    assert verdicts() == ["warning", "ok"]
    with home.instance(), marked_as_running(place):
        assert_failures(findings(home), 1, {"daemon": "no heartbeat"})
    assert_failures(findings(home), 1, {"daemon": "has died"})
    mark_as_stopped(place)
    assert verdicts() == ["failed", "warning"]
    assert home.cli("doctor").stdout.endswith("see the warning on: daemon.\n")


def test_a_silent_server_fails_in_time_and_hides_nothing(sqlite_home, web):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/?key={SECRET}"
        sources = {"silent": {"type": "url", "url": url, "timeout": "1h"}}
        sqlite_home.configure(sources=sources, alerts={"urls": [SECRET]})
        printed = sqlite_home.start("doctor", "--timeout", 2).communicate(timeout=60)
    assert "failed   sources.silent: No answer within 2 s. Check its address" in printed[0]
    assert "failed   alert URL 1" in printed[0]
    assert (SECRET in printed[0], printed[1]) == (False, "")


def test_a_mistake_in_the_settings_costs_only_the_checks_of_its_section(sqlite_home):
    sources = {
        "typo": {"type": "command", "comand": ["true"]},
        "unset": {"type": "webhook", "token": "${UNSET_TOKEN}"},
        "sound": {"type": "command", "command": ["true"]},
        "gone": {"type": "command", "command": ["no-such-program"]},
    }
    sqlite_home.configure(sources=sources, batch_size=0, alerts={"urls": ["${UNSET_URL}"]})
    checks = sqlite_home.json("doctor", "--send-test-alert", status=2)["checks"]
    found = {each["check"]: (each["status"], each["message"]) for each in checks}
    for words in ('Did you mean "command"', "UNSET_TOKEN is not", "UNSET_URL is not", "batch_size"):
        assert words in found["settings"][1]
    assert [found[f"sources.{n}"][0] for n in sources] == ["skipped", "skipped", "ok", "failed"]
    assert "no alert was sent" in found["alerts"][1]


@pytest.mark.parametrize("text", ["a: [", "- a", "sources: a", "sources: {a b: {type: url}}"])
def test_the_database_is_checked_whatever_the_settings_hold(sqlite_home, text):
    (sqlite_home.root / "timetiles.yaml").write_text(text)
    found = findings(sqlite_home)
    assert_failures(found, 2, {"settings": "line 1"})
    assert found["database"].status == "ok"


def test_the_tables_that_transforms_need_are_checked(sqlite_home):
    shutil.copytree(PAYMENTS, sqlite_home.root, dirs_exist_ok=True)
    assert_failures(findings(sqlite_home), 0, {})
    lookup = {"type": "lookup", "column": "account_id", "file": "accounts.csv"}
    rates = {"file": "rates.csv", "base": "EUR", "direction": "per-base"}
    wrong = [
        (lookup | {"file": "gone.csv"}, "There is no file"),
        (lookup | {"add": "owner"}, 'no column "owner"'),
        ({"type": "currency", "amount": "a", "currency": "c", "to": "XAU", "rates": rates}, "XAU"),
        ({"type": "reproject", "x": "x", "y": "y", "epsg": 1}, "Correct `epsg`"),
    ]
    sqlite_home.configure({"transforms": [transform for transform, _ in wrong]})
    expected = {f"datasets.things.transforms.{n}": words for n, (_, words) in enumerate(wrong)}
    assert_failures(findings(sqlite_home), 2, expected)


def test_a_dataset_that_contradicts_the_defaults_fails(sqlite_home):
    sqlite_home.configure({"roles": {"latitude": "y"}}, defaults={"roles": {"coordinates": "xy"}})
    assert_failures(findings(sqlite_home), 2, {"datasets.things": "set either coordinates"})


def test_the_database_is_judged_and_not_migrated(home):
    for _ in range(2):
        assert "will be made on first use" in findings(home)["database"].message
    home.project().close()
    assert "up to date" in findings(home)["database"].message
    with home.project() as project:
        sql = project.db.connection.exec_driver_sql
        sql("DROP TABLE seen_files")
        assert_failures(findings(home), 2, {"database": "seen_files"})
        sql("UPDATE timetiles_version SET version_num = '9999'")
        assert_failures(findings(home), 2, {"database": "Upgrade TimeTiles"})
        sql("DROP TABLE timetiles_version")
        assert_failures(findings(home), 2, {"database": "a database of its own"})


def test_a_postgresql_that_is_down_or_read_only_fails(postgres, tmp_path):
    home, url = UserHome(tmp_path), postgres.new_database()
    for home.database_url, words in {
        url.replace(f":{postgres.port}/", f":{free_port()}/"): "Check that the server runs",
        f"{url}?options=-c%20default_transaction_read_only%3Don": "a primary server",
        url.replace("postgresql", "mysql"): "must look like",
    }.items():
        assert_failures(findings(home), 2, {"database": words})


def test_a_damaged_sqlite_file_fails(sqlite_home):
    (sqlite_home.root / "timetiles.db").write_text(ROWS * 100)
    assert_failures(findings(sqlite_home), 2, {"database": "restore it from a backup"})


def check_sources(home, cases):
    home.configure(sources={name: source for name, (source, _) in cases.items()})
    expected = {f"sources.{name}": words for name, (_, words) in cases.items() if words}
    assert_failures(findings(home), 1, expected)


def test_each_step_of_reaching_an_sftp_folder_has_its_own_advice(sqlite_home, ssh):
    changed = sqlite_home.write(f"[127.0.0.1]:{ssh.port} {new_key(ssh.folder / 'other')}", "keys")
    cases = {
        "down": (ssh.source(port=free_port()), "that the server is up"),
        "unknown": (ssh.source(known_hosts="none"), "add it with: ssh-keyscan"),
        "changed": (ssh.source(known_hosts=str(changed)), "has changed"),
        "no-key": (ssh.source(key_file=str(ssh.folder / "user.pub")), "no private key"),
        "login": (ssh.source(key_file=str(ssh.folder / "other")), "`username` and `key_file`"),
        "path": (ssh.source(path="/nowhere"), "`path` must be a folder"),
    }
    check_sources(sqlite_home, cases)


def test_a_url_gets_one_request_and_a_large_file_is_not_downloaded(sqlite_home, web):
    replies = {
        "/large": Reply(b"date\n" * 100_000, headers={"Content-Length": 10**10}),
        "/denied": Reply(SECRET.encode(), 401),
        "/busy": Reply(status=503),
        "/records": Reply({"rows": []}),
        "/cursor": Reply({"items": [{}], "cursor": "b"}),
    }
    web.answer = lambda request: replies[request.path]

    def at(path, **more):
        return {"type": "url", "url": f"http://{web.address}/{path}?key={SECRET}", **more}

    paging = {"type": "cursor", "path": "cursr"}
    cases = {
        "large": (at("large"), None),
        "denied": (at("denied"), "Check the source's credentials"),
        "busy": (at("busy"), "503"),
        "records": (at("records", records="items"), "Check `records`"),
        "cursor": (at("cursor", records="items", paging=paging), "Check `paging.path`"),
        "scheme": (at("", url=f"ftp://me:{SECRET}@{web.address}/"), "no http://"),
    }
    check_sources(sqlite_home, cases)
    assert sorted(request.path for request in web.requests) == sorted(replies)


def test_an_answer_that_would_become_a_dead_letter_fails_with_its_cause(sqlite_home, web):
    page, archive = b"<!DOCTYPE html><html><body>Sign in", io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("a.csv", ROWS * 10_000)
    answers = {
        "login": (page, "is a web page"),
        "long-login": (page + b" " * 200_000, "is a web page"),
        "pdf": (b"%PDF-1.7", "a PDF document"),
        "error": ({"error": "Token expired"}, "a server's error"),
        "rows": (ROWS.encode(), None),
        "zip": (archive.getvalue(), None),
        "quiet": (b"", None),
    }
    web.answer = lambda request: Reply(answers[request.path[1:]][0])
    cases = {
        name: ({"type": "url", "url": f"http://{web.address}/{name}"}, cause)
        for name, (_, cause) in answers.items()
    }
    check_sources(sqlite_home, cases)


def test_commands_and_webhooks_are_checked_without_running(sqlite_home):
    sqlite_home.write("#!/bin/sh\n", "plain.sh", sqlite_home.root)
    sqlite_home.write("#!/bin/sh\n", "sound.sh", sqlite_home.root).chmod(0o755)
    command, hook = {"type": "command"}, {"type": "webhook", "token": SECRET}
    inner = {"items": {"$ref": "#/$defs/a"}, "$defs": {"a": {}}}
    cases = {
        "sound": (command | {"command": ["./sound.sh", "--token", SECRET]}, None),
        "plain": (command | {"command": ["./plain.sh"]}, "that it is executable"),
        "cwd": (command | {"command": [sys.executable], "cwd": "gone"}, "Check `cwd`"),
        "secret": (hook | {"secret": SECRET}, "`whsec_` and then base64"),
        "schema": (hook | {"schema": {"type": "thing"}}, "Correct `schema`"),
        "inner": (hook | {"schema": inner}, None),
        "outer": (hook | {"schema": {"items": {"$ref": "other.json"}}}, "refers to other.json"),
    }
    check_sources(sqlite_home, cases)


def test_a_test_alert_goes_to_each_url_and_a_miss_is_said(sqlite_home, web):
    assert_failures(findings(sqlite_home, send=True), 1, {"alerts": "Nothing was sent"})
    web.answer = lambda request: Reply(status=200 if request.path == "/up" else 403)
    urls = [f"json://me:{SECRET}@{web.address}/{path}" for path in ("down", "up")]
    sqlite_home.configure(alerts={"urls": [*urls, f"nothing://{SECRET}"]})
    expected = {"alert URL 1": "was not delivered", "alert URL 3": "nothing was sent"}
    assert_failures(findings(sqlite_home, send=True), 1, expected)
    assert [request.json()["title"] for request in web.requests] == ["TimeTiles: a test alert"] * 2


def test_the_broker_and_the_store_of_workers_are_tried(postgres, tmp_path):
    home, port, store = UserHome(tmp_path, postgres.new_database()), free_port(), tmp_path / "store"

    def with_workers(login=SECRET, number=0, files=f"file://{store}"):
        broker = f"redis://:{login}@127.0.0.1:{port}/{number}"
        home.configure(workers={"broker": broker, "files": files})
        return findings(home)

    expected = {"workers.broker": "Check that it runs", "workers.files": "Check `workers.files`"}
    assert_failures(with_workers(files=f"file://{home.write('')}/store"), 2, expected)
    command = [require(shutil.which("redis-server"), "Redis"), "--port", str(port), "--bind"]
    command += ["127.0.0.1", "--requirepass", SECRET, "--logfile", os.devnull]
    with subprocess.Popen(command, cwd=tmp_path) as redis:
        try:
            wait_until(lambda: is_listening(port))
            assert_failures(with_workers(), 0, {})
            assert_failures(with_workers("wrong"), 2, {"workers.broker": "Check the password"})
            assert_failures(with_workers(number=99), 2, {"workers.broker": "database number"})
        finally:
            redis.kill()
    assert list(store.iterdir()) == []


def test_settings_that_cannot_be_read_in_time_are_a_finding(sqlite_home):
    settings = sqlite_home.root / "timetiles.yaml"
    settings.unlink()
    os.mkfifo(settings)
    found = findings(sqlite_home, seconds=0.1)
    settings.write_text("")
    assert [each.status for each in found.values()] == ["failed", "skipped"]
    assert "ordinary file" in found["settings"].message
