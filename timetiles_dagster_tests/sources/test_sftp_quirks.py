"""Servers that withdraw files, list little, or want more than one credential."""

import os
import stat
from pathlib import Path
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives import serialization as forms
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from timetiles_dagster.domain.errors import DatabaseUnreachableError
from timetiles_dagster.intake.pulling import sftp as pulling
from timetiles_dagster_tests.support.password_ssh import PasswordSshServer
from timetiles_dagster_tests.support.ssh import SshServer

ROWS = "date,n\n" + "".join(f"2024-03-01,{n}\n" for n in range(5000))
PASSWORD, PASSPHRASE = "the account's", "the key's"
KINDS = {
    "ed25519": ed25519.Ed25519PrivateKey.generate,
    "ecdsa": lambda: ec.generate_private_key(ec.SECP384R1()),
    "rsa": lambda: rsa.generate_private_key(65537, 2048),
}


@pytest.fixture
def server(tmp_path):
    with PasswordSshServer(tmp_path / "server", PASSWORD) as running:
        yield running


@pytest.fixture
def home(sqlite_home, server):
    sqlite_home.configure(sources={"vendor": server.source(PASSWORD)})
    return sqlite_home


def write_key(path, kind="ed25519", passphrase=None):
    """As PKCS#8. Gives the public key."""
    key = KINDS[kind]()
    lock = (
        forms.BestAvailableEncryption(passphrase.encode()) if passphrase else forms.NoEncryption()
    )
    path.write_bytes(key.private_bytes(forms.Encoding.PEM, forms.PrivateFormat.PKCS8, lock))
    return (
        key.public_key().public_bytes(forms.Encoding.OpenSSH, forms.PublicFormat.OpenSSH).decode()
    )


@pytest.mark.parametrize("withdraws", ["close", len(ROWS)])
def test_a_file_that_is_withdrawn_once_read_lands(home, server, withdraws):
    server.withdraws = withdraws
    (server.outgoing / "a.csv").write_text(ROWS)
    assert (home.pull("vendor").error, list(server.outgoing.iterdir())) == (None, [])
    assert len(home.events()) == 5000


def test_each_piece_is_asked_for_once_and_in_order(home, server):
    content = ROWS + "\n" * 3_000_000
    server.withdraws = len(content)
    (server.outgoing / "a.csv").write_text(content)
    assert home.pull("vendor").error is None
    assert server.offsets_read == list(range(0, len(content), 32768))


def test_a_server_that_sends_less_than_is_asked_for_gives_the_whole_file(home, server):
    server.longest_reply = 10_000
    (server.outgoing / "a.csv").write_text(ROWS)
    assert home.pull("vendor").error is None
    assert sorted(event["data"]["n"] for event in home.events()) == list(range(5000))


def test_what_came_of_a_file_withdrawn_half_way_is_kept_but_not_loaded(home, server):
    server.withdraws = 1
    (server.outgoing / "a.csv").write_text(ROWS)
    error = home.pull("vendor").error
    kept = Path(error.partition("kept in ")[2])
    assert (kept.read_text(), home.events()) == (ROWS[:32768], [])


def test_so_is_what_came_before_a_broken_connection(sqlite_home, tmp_path, monkeypatch):
    with SshServer(tmp_path / "ssh") as ssh:
        (ssh.outgoing / "a.csv").write_text(ROWS * 40)
        ssh.cut_after_bytes = [2_500_000]
        sqlite_home.configure(sources={"vendor": ssh.source()})
        # It goes while the retry waits.
        monkeypatch.setattr(
            "tenacity.nap.time", SimpleNamespace(sleep=lambda _: (ssh.outgoing / "a.csv").unlink())
        )
        error = sqlite_home.pull("vendor").error
        kept = Path(error.partition("kept in ")[2]).read_text()
        assert (error.count("a.csv was withdrawn"), bool(kept), (ROWS * 40).startswith(kept)) == (
            1,
            True,
            True,
        )
        assert sqlite_home.pull("vendor") == ([], None)


def test_a_file_that_reading_touches_lands_once(home, server):
    server.touches = True
    os.utime(home.write(ROWS, "a.csv", server.outgoing), (1000, 1000))
    assert [len(home.pull("vendor").receipts) for _ in range(2)] == [1, 0]


def test_a_withdrawn_file_outlasts_an_outage_before_its_receipt(home, server, monkeypatch):
    def down(*_):
        raise DatabaseUnreachableError("down")

    server.withdraws = "close"
    (server.outgoing / "a.csv").write_text(ROWS)
    with monkeypatch.context() as patched, pytest.raises(DatabaseUnreachableError):
        patched.setattr(pulling, "record_receipt", down)
        home.pull("vendor")
    assert [len(home.pull("vendor").receipts) for _ in range(2)] == [1, 0]
    assert len(home.events()) == 5000


@pytest.mark.parametrize("shown", [stat.S_IMODE, lambda _: None], ids=["no type", "no mode"])
def test_a_listing_without_file_types_is_not_empty(home, server, shown):
    server.shown_mode = shown
    (server.outgoing / "empty").mkdir()
    for name in ("a.csv", "archive/b.csv"):
        home.write(ROWS, name, server.outgoing)
    pulled = home.pull("vendor")
    assert ([each.file.name for each in pulled.receipts], pulled.error) == (["a.csv"], None)


def test_a_file_that_the_server_refuses_blocks_no_other(home, server):
    for name in ("locked.csv", "open.csv"):
        (server.outgoing / name).write_text(ROWS)
    assert ("locked.csv" in home.pull("vendor").error, len(home.events())) == (True, 5000)


def test_a_file_that_was_away_is_new_only_if_its_content_is(home, server):
    def after_a_look_without_it(text):
        (server.outgoing / "a.csv").unlink(missing_ok=True)
        home.pull("vendor")
        os.utime(home.write(text, "a.csv", server.outgoing), (1000, 1000))
        return home.pull("vendor").new_keys

    [key] = after_a_look_without_it("date,n\n2024-03-01,1\n")
    home.cli("undo", key)
    assert (after_a_look_without_it("date,n\n2024-03-01,1\n"), home.events()) == ([], [])
    after_a_look_without_it("date,n\n2024-03-01,2\n")
    assert home.values("n") == [2]


@pytest.mark.parametrize("passphrase", [None, PASSPHRASE])
@pytest.mark.parametrize("kind", KINDS)
def test_a_pkcs8_key_signs_in_to_openssh(sqlite_home, tmp_path, kind, passphrase):
    with SshServer(tmp_path / "ssh") as ssh:
        (ssh.folder / "user.pub").write_text(write_key(ssh.folder / "user", kind, passphrase))
        sqlite_home.configure(sources={"vendor": ssh.source(password=passphrase)})
        assert sqlite_home.pull("vendor").error is None


@pytest.mark.parametrize("steps", [["publickey"], ["password"], ["publickey", "password"]])
@pytest.mark.parametrize("setting", ["password", "passphrase"])
def test_a_passphrase_is_never_sent(home, server, steps, setting):
    public = write_key(home.root / "key", passphrase=PASSPHRASE)
    server.steps, server.user_key = steps, public.split()[1] if len(steps) == 2 else "another"
    home.configure(
        sources={"vendor": server.source(None) | {"key_file": "key", setting: PASSPHRASE}}
    )
    assert ("set `password`" if "password" in steps else "`key_file`") in home.pull("vendor").error
    assert server.passwords_seen == []


@pytest.mark.parametrize("steps", [["publickey", "password"], ["password", "publickey"]])
@pytest.mark.parametrize("passphrase", [None, PASSPHRASE])
def test_a_server_may_want_both_a_key_and_a_password(home, server, steps, passphrase):
    server.steps = steps
    server.user_key = write_key(home.root / "key", passphrase=passphrase).split()[1]
    home.configure(
        sources={"vendor": server.source(PASSWORD) | {"key_file": "key", "passphrase": passphrase}}
    )
    assert (home.pull("vendor").error, server.passwords_seen) == (None, [PASSWORD])
