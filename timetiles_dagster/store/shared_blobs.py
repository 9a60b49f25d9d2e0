"""The received bytes in a store that every machine can reach, laid out as the `files` folder is."""

import hashlib
import shutil
from collections.abc import Callable, Collection
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

import fsspec
from filelock import FileLock, Timeout
from fsspec.implementations.local import LocalFileSystem

from timetiles_dagster.domain.errors import BadInputError, DatabaseUnreachableError
from timetiles_dagster.settings.home import Home, sync_folder
from timetiles_dagster.settings.workers import WorkerSettings
from timetiles_dagster.store.blobs import DRAFT, Blobs

Result = TypeVar("Result")


class FileStoreUnreachableError(DatabaseUnreachableError):
    """An outage like the database's: no file is to blame, and no attempt is counted."""


class SharedBlobs(Blobs):
    def __init__(self, home: Home, settings: WorkerSettings) -> None:
        super().__init__(home)
        self._cache, self._settings = home.cache / "copies", settings
        self._stack = ExitStack()

    def path(self, sha256: str) -> Path:
        """A local copy, which lasts until `close`."""
        if (received_here := self._place(sha256)).is_file():
            return received_here
        if not (copy := self._copies / sha256).exists():
            draft = self._copies / uuid4().hex
            if not _reaching(lambda: self._download(sha256, draft)):
                raise BadInputError(
                    "stored_copy_missing",
                    f"Its stored copy, {_name(sha256)} in `workers.files`, is gone or damaged. "
                    "Restore it from a backup.",
                )
            draft.replace(copy)
        return copy

    def share_earlier(self, known: Collection[str]) -> set[str]:
        """Upload what was received before there were workers, but for the `known` hashes."""
        local = {path.name: path for path in self._folder.glob("??/*") if path.name not in known}

        def upload() -> None:
            sizes = self._shared_sizes()
            for sha256, path in local.items():
                if sizes.get(sha256) != path.stat().st_size:
                    self._upload(path, _name(sha256))

        if local:
            _reaching(upload)
        return set(local)

    def sizes(self) -> dict[str, int]:
        return _reaching(self._shared_sizes) | super().sizes()

    def _shared_sizes(self) -> dict[str, int]:
        store, root = self._store
        listed = store.find(root, detail=True).items()
        return {name.rpartition("/")[2]: entry["size"] for name, entry in listed}

    def put_row_keys(self, owner: int | str, draft: Path) -> None:
        _reaching(lambda: self._upload(draft, _keys_name(owner)))
        shutil.move(draft, self._copies / f"{owner}.parquet")

    def row_keys(self, owner: int | str) -> Path | None:
        copy = self._copies / f"{owner}.parquet"
        if copy.exists() or _reaching(lambda: self._fetch(_keys_name(owner), copy)):
            return copy
        return super().row_keys(owner)

    def delete_row_keys(self, owner: int | str) -> None:
        _reaching(lambda: self._remove(_keys_name(owner)))
        super().delete_row_keys(owner)
        (self._copies / f"{owner}.parquet").unlink(missing_ok=True)

    def delete(self, sha256: str) -> None:
        # The local one first, which `share_earlier` would upload again.
        super().delete(sha256)
        _reaching(lambda: self._remove(_name(sha256)))
        (self._copies / sha256).unlink(missing_ok=True)

    def close(self) -> None:
        self._stack.close()

    def _keep(self, draft: Path, sha256: str) -> None:
        _reaching(lambda: self._upload(draft, _name(sha256)))

    def _upload(self, source: Path, name: str) -> None:
        store, root = self._store
        target = f"{root}/{name}"
        folder = target.rpartition("/")[0]
        if "s3" in store.protocol:
            # An object appears whole or not at all, and making its folder would make a bucket.
            store.put_file(str(source), target)
            return
        store.makedirs(folder, exist_ok=True)
        draft = f"{folder}/{DRAFT}{uuid4().hex}"
        store.put_file(str(source), draft)
        store.mv(draft, target)
        if isinstance(store, LocalFileSystem):
            for written in (target, folder, root):
                sync_folder(Path(written))

    def _remove(self, name: str) -> None:
        store, root = self._store
        with suppress(FileNotFoundError):
            store.rm_file(f"{root}/{name}")

    def _download(self, sha256: str, copy: Path) -> bool:
        if not self._fetch(_name(sha256), copy):
            return False
        with copy.open("rb") as content:
            return hashlib.file_digest(content, "sha256").hexdigest() == sha256

    def _fetch(self, name: str, copy: Path) -> bool:
        store, root = self._store
        try:
            store.get_file(f"{root}/{name}", str(copy))
        except FileNotFoundError:
            # A store with nothing in it is the wrong one, or not mounted.
            if not store.ls(root):
                raise
            return False
        return True

    @cached_property
    def _store(self) -> tuple[Any, str]:
        options = {"use_listings_cache": False} | self._settings.storage_options
        store, root = fsspec.url_to_fs(self._settings.files.get_secret_value(), **options)
        return store, root.rstrip("/")

    @cached_property
    def _copies(self) -> Path:
        """Locked while in use, so that what a killed process left can be told and cleared."""
        self._cache.mkdir(parents=True, exist_ok=True)
        for left in filter(Path.is_dir, self._cache.iterdir()):
            with suppress(Timeout), FileLock(left.with_suffix(".lock"), blocking=False):
                _clear(left)
        folder = self._cache / uuid4().hex
        self._stack.enter_context(FileLock(folder.with_suffix(".lock"), thread_local=False))
        self._stack.callback(_clear, folder)
        folder.mkdir()
        return folder


def _name(sha256: str) -> str:
    return f"{sha256[:2]}/{sha256}"


def _keys_name(owner: int | str) -> str:
    return f"row_keys/{owner}.parquet"


def _clear(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.with_suffix(".lock").unlink(missing_ok=True)


def _reaching(action: Callable[[], Result]) -> Result:
    """A store's own message may quote a secret, so neither it nor its exception is passed on."""
    try:
        return action()
    except Exception as error:
        cause = "its fsspec package is missing" if isinstance(error, ImportError) else None
        cause = cause or type(error).__name__
    raise FileStoreUnreachableError(f"The file store in `workers.files` cannot be used: {cause}.")
