"""A folder on an SFTP server. Nothing there is ever changed."""

import logging
import posixpath
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import BinaryIO, NamedTuple

import paramiko
from paramiko.hostkeys import HostKeyEntry, InvalidHostKey

from timetiles_dagster.domain.errors import PassingSourceError, SourceError
from timetiles_dagster.domain.partial_files import is_ignored
from timetiles_dagster.settings.sources import SftpSource

REQUESTS_IN_FLIGHT = 64

# It logs a traceback for each failed connection, which we report in words.
logging.getLogger("paramiko").setLevel(logging.CRITICAL)


class RemoteFile(NamedTuple):
    modified: int
    name: str
    size: int

    @property
    def stamp(self) -> str:
        return f"{self.size}:{self.modified}"


class SftpFolder:
    def __init__(self, client: paramiko.SFTPClient, source: SftpSource) -> None:
        self._client, self._source = client, source

    def files(self) -> list[RemoteFile]:
        """By modification time, then name."""
        try:
            entries = self._client.listdir_attr(self._source.path)
        except (FileNotFoundError, PermissionError) as error:
            raise SourceError(
                f"`path` must be a folder, but {self._source.path}: {error.strerror}."
            ) from None
        except UnicodeDecodeError:
            raise SourceError(f"A name in {self._source.path} is not UTF-8. Rename it.") from None
        wanted = {e.filename: self._target(e) for e in entries if self._is_wanted(e.filename)}
        return sorted(
            _remote_file(name, entry)
            for name, entry in wanted.items()
            if stat.S_ISREG(entry.st_mode or 0)
        )

    def download(self, file: RemoteFile, target: BinaryIO) -> bool:
        """False if the file has changed or gone since it was listed."""
        path = posixpath.join(self._source.path, file.name)
        try:
            size = self._client.getfo(
                path, target, max_concurrent_prefetch_requests=REQUESTS_IN_FLIGHT
            )
            if _remote_file(file.name, self._client.stat(path)) != file:
                return False
        except FileNotFoundError:
            return False
        except PermissionError:
            raise SourceError(f"The server does not allow reading {path}.") from None
        if size != file.size:
            raise PassingSourceError(f"Only {size:,} of the {file.size:,} bytes of {path} came.")
        return True

    def _target(self, entry: paramiko.SFTPAttributes) -> paramiko.SFTPAttributes:
        """A vendor's `latest.csv` is often a link."""
        if stat.S_ISLNK(entry.st_mode or 0):
            with suppress(FileNotFoundError, PermissionError):
                return self._client.stat(posixpath.join(self._source.path, entry.filename))
        return entry

    def _is_wanted(self, name: str) -> bool:
        patterns = (pattern.casefold() for pattern in self._source.pattern)
        return not is_ignored(name) and any(fnmatchcase(name.casefold(), each) for each in patterns)


@contextmanager
def connect(source: SftpSource) -> Iterator[SftpFolder]:
    with paramiko.SSHClient() as client:
        try:
            _sign_in(client, source)
            sftp = client.open_sftp()
            if channel := sftp.get_channel():
                channel.settimeout(source.timeout)
            yield SftpFolder(sftp, source)
        except (OSError, EOFError, paramiko.SSHException, paramiko.SFTPError) as error:
            cause = str(error) or type(error).__name__
            raise PassingSourceError(f"{source.host}:{source.port}: {cause.rstrip('.')}.") from None


def _sign_in(client: paramiko.SSHClient, source: SftpSource) -> None:
    if source.key_file and not (
        source.key_file.is_file() and b"PRIVATE KEY" in source.key_file.read_bytes()
    ):
        raise SourceError(f"There is no private key in {source.key_file}.")
    if source.known_hosts.exists():
        _load_host_keys(client, source.known_hosts)
    client.set_missing_host_key_policy(_RefuseUnknown(source))
    try:
        client.connect(
            source.host,
            source.port,
            source.username,
            password=source.password.get_secret_value() if source.password else None,
            key_filename=str(source.key_file) if source.key_file else None,
            allow_agent=False,
            look_for_keys=False,
            timeout=source.timeout,
            banner_timeout=source.timeout,
            auth_timeout=source.timeout,
            channel_timeout=source.timeout,
        )
    except paramiko.BadHostKeyException as error:
        entry = source.host if source.port == 22 else f"[{source.host}]:{source.port}"
        raise SourceError(
            f"The host key of {source.host} has changed, to {error.key.fingerprint}. If its owner "
            f"confirms that, run: ssh-keygen -f {source.known_hosts} -R '{entry}' "
            f"&& {_keyscan(source)}"
        ) from None
    except paramiko.AuthenticationException:
        raise SourceError(
            f'{source.host} refused the credentials of "{source.username}".'
        ) from None


def _load_host_keys(client: paramiko.SSHClient, path: Path) -> None:
    """paramiko's own loader fails on OpenSSH's `@cert-authority` and `@revoked` lines."""
    lines = [line.strip() for line in path.read_text(errors="replace").splitlines()]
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
    return f"ssh-keyscan -p {source.port} {source.host} >> {source.known_hosts}"


def _remote_file(name: str, attributes: paramiko.SFTPAttributes) -> RemoteFile:
    return RemoteFile(attributes.st_mtime or 0, name, attributes.st_size or 0)
