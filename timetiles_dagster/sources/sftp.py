"""A folder on an SFTP server. Nothing there is ever changed."""

import logging
import posixpath
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase
from typing import BinaryIO, NamedTuple

import paramiko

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
            raise SourceError(f"Cannot list {self._source.path}: {error.strerror}.") from None
        except UnicodeDecodeError:
            raise SourceError(f"A name in {self._source.path} is not UTF-8. Rename it.") from None
        return sorted(
            _remote_file(entry.filename, entry)
            for entry in entries
            if stat.S_ISREG(entry.st_mode or 0) and self._is_wanted(entry.filename)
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
    if source.key_file and not source.key_file.is_file():
        raise SourceError(f"There is no key file {source.key_file}.")
    if source.known_hosts.exists():
        client.load_system_host_keys(str(source.known_hosts))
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
