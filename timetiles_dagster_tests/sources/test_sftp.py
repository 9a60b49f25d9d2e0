import os
import subprocess
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import dagster as dg
import pytest

from timetiles_dagster.intake.pulling import sftp as pulling
from timetiles_dagster.sources.sftp import SftpFolder
from timetiles_dagster_tests.support.password_ssh import PasswordSshServer
from timetiles_dagster_tests.support.servers import wait_until
from timetiles_dagster_tests.support.ssh import SshServer, new_key

pytestmark = pytest.mark.slow

ROWS = "date,title\n2024-03-01,Fair\n"
MORE = "2024-03-02,Flood\n"


@pytest.fixture
def ssh(tmp_path):
    with SshServer(tmp_path / "ssh") as server:
        yield server


@pytest.fixture
def home(sqlite_home, ssh):
    sqlite_home.configure(sources={"vendor": ssh.source()})
    return sqlite_home


def put(ssh, text, name="a.csv", time=None):
    (ssh.outgoing / name).write_text(text)
    if time:
        os.utime(ssh.outgoing / name, (time, time))


def names(pulled):
    assert pulled.error is None
    return [receipt.file.name for receipt in pulled.receipts]


def test_each_file_is_taken_once_and_left_where_it_is(new_home, ssh):
    home = new_home()
    home.configure(sources={"vendor": ssh.source(pattern="*.csv")})
    for name in ("a.csv", "a.csv.filepart", ".b.csv", "notes.txt"):
        put(ssh, ROWS, name)
    assert [file["name"] for file in home.json("pull", "vendor")["files"]] == ["a.csv"]
    assert names(home.pull("vendor")) == []
    assert (home.values("title"), len(list(ssh.outgoing.iterdir()))) == (["Fair"], 4)


def test_a_back_dated_file_and_new_content_under_an_old_name_are_found(home, ssh):
    put(ssh, ROWS)
    home.pull("vendor")
    put(ssh, ROWS.replace("Fair", "Old"), "z.csv", time=1000)
    put(ssh, ROWS + MORE, time=2000)
    assert names(home.pull("vendor")) == ["z.csv", "a.csv"]
    assert home.values("title") == ["Fair", "Old", "Flood"]


def test_a_half_written_file_is_left_until_it_has_settled(home, ssh, monkeypatch):
    home.configure(sources={"vendor": ssh.source(settle_time=0.5)})
    put(ssh, ROWS[:-3])
    with monkeypatch.context() as patched:
        patched.setattr(pulling, "time", SimpleNamespace(sleep=lambda _: put(ssh, ROWS)))
        assert names(home.pull("vendor")) == []
    assert names(home.pull("vendor")) == ["a.csv"]
    assert home.values("title") == ["Fair"]


def test_a_file_that_changes_during_its_download_leaves_no_receipt(home, ssh, monkeypatch):
    put(ssh, ROWS)
    download = SftpFolder.download
    monkeypatch.setattr(SftpFolder, "download", lambda *a: put(ssh, ROWS + MORE) or download(*a))
    assert names(home.pull("vendor")) == []


def test_a_dropped_connection_is_retried_three_times_and_leaves_no_receipt(home, ssh):
    put(ssh, ROWS + "".join(f"2024-03-02,{n}\n" for n in range(50_000)))
    ssh.cut_after_bytes = [200_000] * 7
    assert "vendor" in home.pull("vendor").error
    assert (len(ssh.cut_after_bytes), home.alerts()) == (3, ["The source vendor failed"])
    assert list((home.root / "files").iterdir()) == []
    assert names(home.pull("vendor")) == ["a.csv"]
    assert len(home.events()) == 50_001


@pytest.mark.parametrize("trouble", ["is not known", "has changed"])
def test_a_wrong_host_key_is_refused_with_the_command_that_mends_it(home, ssh, trouble):
    put(ssh, ROWS)
    ssh.trust(new_key(ssh.folder / "other"))
    if trouble == "is not known":
        (ssh.folder / "known_hosts").unlink()
    error = home.pull("vendor").error
    assert (trouble in error, home.events()) == (True, [])
    subprocess.run(error[error.index("ssh-key") :], shell=True, check=True, capture_output=True)
    assert names(home.pull("vendor")) == ["a.csv"]


def test_links_are_followed_and_openssh_markers_are_understood(home, ssh):
    (ssh.outgoing / "latest.csv").symlink_to(home.write(ROWS))
    known, key = ssh.folder / "known_hosts", (ssh.folder / "host.pub").read_text()
    known.write_text(f"@cert-authority *.example {key}{known.read_text()}")
    subprocess.run(["ssh-keygen", "-H", "-f", known], capture_output=True)
    assert names(home.pull("vendor")) == ["latest.csv"]
    known.write_text(f"@revoked * {key}{known.read_text()}")
    assert "is not known" in home.pull("vendor").error


def test_a_wrong_password_fails_the_command_and_is_kept_nowhere(home, ssh):
    home.configure(sources={"vendor": ssh.source(key_file=None, password="${SFTP_PASSWORD}")})
    assert "SFTP_PASSWORD is not set" in home.cli("pull", "vendor", status=2).stderr
    assert home.ingest(ROWS).status == "completed"
    home.extra_env["SFTP_PASSWORD"] = "open-sesame"
    assert "refused the credentials" in home.cli("pull", "vendor", status=1).stderr
    assert b"open-sesame" not in home.all_that_is_kept()


def test_a_password_signs_in_and_is_kept_nowhere(sqlite_home, tmp_path, monkeypatch):
    monkeypatch.setenv("SFTP_PASSWORD", "s3same: #ö")
    with PasswordSshServer(tmp_path / "server", "s3same: #ö") as server:
        put(server, ROWS)
        sqlite_home.configure(sources={"vendor": server.source("s3same")})
        assert "Check `username` and `password`" in sqlite_home.pull("vendor").error
        sqlite_home.configure(sources={"vendor": server.source("${SFTP_PASSWORD}")})
        assert names(sqlite_home.pull("vendor")) == ["a.csv"]
    assert sqlite_home.values("title") == ["Fair"]
    assert b"s3same" not in sqlite_home.all_that_is_kept()


@pytest.mark.parametrize("kind", [["ed25519"], ["ecdsa"], ["rsa", "-b", "2048", "-m", "PEM"]])
def test_an_encrypted_key_opens_with_its_passphrase(home, ssh, kind):
    key = ssh.folder / "locked"
    make = ["ssh-keygen", "-q", "-a", "1", "-N", "sesame", "-f", key, "-t", *kind]
    subprocess.run(make, check=True)

    def error(password):
        home.configure(sources={"vendor": ssh.source(key_file=str(key), password=password)})
        return home.pull("vendor").error

    assert "Give its `passphrase`" in error(None)
    assert "The passphrase does not open" in error("wrong")
    (ssh.folder / "user.pub").write_text(key.with_suffix(".pub").read_text())
    assert error("sesame") is None


def test_a_broken_certificate_beside_the_key_is_named(home, ssh):
    certificate = ssh.folder / "user-cert.pub"
    certificate.touch()
    assert f"{certificate} cannot be read as a certificate" in home.pull("vendor").error


def test_under_the_daemon_a_missed_drop_alerts_once_and_the_late_file_lands(home, ssh, web):
    passed = datetime.now(UTC) - timedelta(hours=1)
    expect = {"cron": f"{passed.minute} {passed.hour} * * *", "grace": "10m"}
    broken = ssh.source(path="/nowhere", dataset="other")
    home.configure(
        sources={"vendor": ssh.source(expect=expect, poll_interval=1), "broken": broken},
        alerts={"urls": [f"json://{web.address}/"]},
    )

    def told():
        return sorted(
            request.json()["title"].removeprefix("TimeTiles: ") for request in web.requests
        )

    with home.up(), home.instance() as instance:
        wait_until(lambda: len(told()) == 2)
        check = dg.AssetCheckKey(dg.AssetKey(["sources", "vendor"]), "arrived_in_time")

        def verdict():
            return instance.get_latest_asset_check_evaluation_record(check).status.value

        wait_until(lambda: verdict() == "FAILED")
        put(ssh, ROWS)
        wait_until(lambda: home.events() and len(told()) == 3 and verdict() == "SUCCEEDED")
    assert told() == [
        "Nothing has come from vendor",
        "The late file from vendor has come",
        "The source broken failed",
    ]
