"""A folder on an SFTP server. Nothing there is ever changed."""

import posixpath
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatchcase
from typing import BinaryIO, NamedTuple

import paramiko

from timetiles_dagster.domain.errors import PassingSourceError, SourceError
from timetiles_dagster.domain.partial_files import is_ignored
from timetiles_dagster.settings.sources import SftpSource
from timetiles_dagster.sources.ssh_login import sign_in

REQUESTS_IN_FLIGHT = 64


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
            sign_in(client, source)
            sftp = client.open_sftp()
            if channel := sftp.get_channel():
                channel.settimeout(source.timeout)
            yield SftpFolder(sftp, source)
        except (OSError, EOFError, paramiko.SSHException, paramiko.SFTPError) as error:
            cause = str(error) or type(error).__name__
            raise PassingSourceError(f"{source.host}:{source.port}: {cause.rstrip('.')}.") from None


def _remote_file(name: str, attributes: paramiko.SFTPAttributes) -> RemoteFile:
    return RemoteFile(attributes.st_mtime or 0, name, attributes.st_size or 0)
