"""A folder on an SFTP server. Nothing there is ever changed."""

import hashlib
import posixpath
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from errno import EACCES
from fnmatch import fnmatchcase
from functools import partial
from io import BufferedIOBase
from tempfile import TemporaryFile
from typing import BinaryIO, NamedTuple, TypeVar, cast

import paramiko

from timetiles_dagster.domain.errors import PassingSourceError, SourceError
from timetiles_dagster.domain.files.partial_files import is_ignored
from timetiles_dagster.settings.sources import SftpSource
from timetiles_dagster.sources.sftp_pieces import PIECE_BYTES, pieces
from timetiles_dagster.sources.ssh_login import sign_in
from timetiles_dagster.store.disk import is_full_disk

FOLDER_SIZES = (None, 0, 4096)
FAULTS = (OSError, EOFError, paramiko.SSHException, paramiko.SFTPError)

T = TypeVar("T")


class Download(Enum):
    WHOLE = auto()
    CHANGED = auto()
    """Or gone before any of it came. The next look finds what there is then."""
    TOUCHED = auto()
    """Its time has changed, and its size has not."""
    CUT_SHORT = auto()
    """And the server has withdrawn it, so what came is all that there is."""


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
        """The wanted files, by modification time and then name."""
        try:
            entries = self._client.listdir_attr(self._source.path)
        except (FileNotFoundError, PermissionError) as error:
            raise SourceError(
                f"`path` must be a folder, but {self._source.path}: {error.strerror}."
            ) from None
        except UnicodeDecodeError:
            raise SourceError(f"A name in {self._source.path} is not UTF-8. Rename it.") from None
        wanted = {e.filename: self._described(e) for e in entries if self._is_wanted(e.filename)}
        return sorted(
            RemoteFile(entry.st_mtime or 0, name, entry.st_size or 0)
            for name, entry in wanted.items()
            if self._is_file(name, entry)
        )

    def download(self, file: RemoteFile, target: BinaryIO) -> tuple[Download, RemoteFile]:
        """Copy a file. Gives the outcome, and the file as the server lists it from now on."""
        outcome = self._download(file, target)
        if outcome is not Download.TOUCHED:
            return outcome, file
        # Reading it may be what has touched it. A second reading tells that from a new content.
        with TemporaryFile() as again:
            second = self._download(file, again)
            is_gone = second is Download.CHANGED and not again.tell()
            is_same = is_gone or _digest(again) == _digest(target)
        after = _or_nothing(lambda: self._client.stat(self._path(file.name)))
        listed = file._replace(modified=after.st_mtime or 0) if after else file
        return (Download.WHOLE if is_same else Download.CHANGED), listed

    def _download(self, file: RemoteFile, target: BinaryIO) -> Download:
        path = self._path(file.name)
        try:
            with self._client.open(path, "rb") as remote:
                _copy(remote, file.size, target)
        except FileNotFoundError:
            return Download.CUT_SHORT if target.tell() else Download.CHANGED
        except OSError as error:
            channel = self._client.get_channel()
            is_refusal = error.errno in (None, EACCES) and not isinstance(error, TimeoutError)
            if not (is_refusal and channel and channel.active and not channel.closed):
                raise
            raise SourceError(
                f"The server does not allow reading {path}: {error.strerror or error}."
            ) from None
        after = _or_nothing(lambda: self._client.stat(path))
        # Some mailboxes withdraw a file by emptying it.
        if after is None or (after.st_size == 0 and target.tell() == file.size):
            return Download.WHOLE if target.tell() >= file.size else Download.CUT_SHORT
        if after.st_size not in (None, file.size):
            return Download.CHANGED
        if target.tell() != (after.st_size or target.tell()):
            raise PassingSourceError(
                f"{target.tell():,} of the {file.size:,} bytes of {path} came."
            )
        is_touched = file.modified and after.st_mtime not in (None, file.modified)
        return Download.TOUCHED if is_touched else Download.WHOLE

    def _described(self, entry: paramiko.SFTPAttributes) -> paramiko.SFTPAttributes:
        """The entry in full. `latest.csv` is often a link, and some listings lack type or size."""
        if stat.S_IFMT(entry.st_mode or 0) in (0, stat.S_IFLNK) or entry.st_size is None:
            return _or_nothing(lambda: self._client.stat(self._path(entry.filename))) or entry
        return entry

    def _is_file(self, name: str, entry: paramiko.SFTPAttributes) -> bool:
        if kind := stat.S_IFMT(entry.st_mode or 0):
            return kind == stat.S_IFREG
        # Where the server never says, a folder is what lists other names.
        inside = _or_nothing(lambda: self._client.listdir(self._path(name)))
        return (
            inside is None or inside == [name] or (not inside and entry.st_size not in FOLDER_SIZES)
        )

    def _path(self, name: str) -> str:
        return posixpath.join(self._source.path, name)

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
        except FAULTS as error:
            if is_full_disk(error):
                raise
            cause = str(error) or type(error).__name__
            raise PassingSourceError(f"{source.host}:{source.port}: {cause.rstrip('.')}.") from None


def _copy(remote: paramiko.SFTPFile, size: int, target: BinaryIO) -> None:
    target.writelines(pieces(remote, size))
    if target.tell() < size:
        return
    # A server that withdraws the file with its last byte refuses a further read.
    more = partial(remote.read, PIECE_BYTES)
    piece = _or_nothing(more) if size else more()
    while piece:
        target.write(piece)
        piece = more()


def _digest(content: BinaryIO) -> bytes:
    content.seek(0)
    return hashlib.file_digest(cast(BufferedIOBase, content), "sha256").digest()


def _or_nothing(ask: Callable[[], T]) -> T | None:
    with suppress(*FAULTS):
        return ask()
    return None
