"""Sign in to an SSH server whose host key is known."""

import logging
import shlex
from contextlib import suppress
from pathlib import Path

import paramiko
from paramiko.hostkeys import HostKeyEntry, InvalidHostKey

from timetiles_dagster.domain.errors import SourceError
from timetiles_dagster.settings.sources import SftpSource
from timetiles_dagster.sources.ssh_credentials import Login

# It logs a traceback for each failed connection, which we report in words.
logging.getLogger("paramiko").setLevel(logging.CRITICAL)


def sign_in(client: paramiko.SSHClient, source: SftpSource) -> None:
    login = Login(source)  # type: ignore[abstract]
    _load_host_keys(client, source.known_hosts)
    client.set_missing_host_key_policy(_RefuseUnknown(source))
    try:
        client.connect(
            source.host,
            source.port,
            timeout=source.timeout,
            banner_timeout=source.timeout,
            auth_timeout=source.timeout,
            channel_timeout=source.timeout,
            auth_strategy=login,
        )
    except paramiko.BadHostKeyException as error:
        entry = source.host if source.port == 22 else f"[{source.host}]:{source.port}"
        forget = shlex.join(["ssh-keygen", "-f", str(source.known_hosts), "-R", entry])
        raise SourceError(
            f"The host key of {source.host} has changed, to {error.key.fingerprint}. "
            f"If its owner confirms that, run: {forget} && {_keyscan(source)}"
        ) from None


def _load_host_keys(client: paramiko.SSHClient, path: Path) -> None:
    """Load `known_hosts`. paramiko's loader fails on `@cert-authority` and `@revoked` lines."""
    try:
        lines = [line.strip() for line in path.read_text(errors="replace").splitlines()]
    except FileNotFoundError:
        return
    except OSError as error:
        raise SourceError(f"Cannot read {path}: {error.strerror}. Check `known_hosts`.") from None
    revoked = {word for line in lines if line.startswith("@revoked") for word in line.split()}
    for line in lines:
        with suppress(InvalidHostKey, paramiko.SSHException):
            entry = None if line.startswith(("#", "@")) else HostKeyEntry.from_line(line)
            if entry and entry.key and entry.key.get_base64() not in revoked:
                for host in entry.hostnames:
                    client.get_host_keys().add(host, entry.key.get_name(), entry.key)


class _RefuseUnknown(paramiko.MissingHostKeyPolicy):
    def __init__(self, source: SftpSource) -> None:
        self._source = source

    def missing_host_key(
        self, client: paramiko.SSHClient, hostname: str, key: paramiko.PKey
    ) -> None:
        raise SourceError(
            f"The host key of {self._source.host} is not known. It is {key.fingerprint}. "
            f"If its owner confirms that, add it with: {_keyscan(self._source)}"
        )


def _keyscan(source: SftpSource) -> str:
    scan = shlex.join(["ssh-keyscan", "-p", str(source.port), source.host])
    return f"{scan} >> {shlex.quote(str(source.known_hosts))}"
