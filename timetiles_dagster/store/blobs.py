"""The received bytes, stored once under their hash, and the row keys beside them."""

import hashlib
import os
import shutil
import tempfile
from pathlib import Path
from typing import BinaryIO, NamedTuple

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.settings.home import Home, sync_folder
from timetiles_dagster.settings.workers import WorkerSettings

CHUNK_BYTES = 1 << 20
DRAFT = ".receiving-"


class Blob(NamedTuple):
    sha256: str
    size: int


class Blobs:
    def __init__(self, home: Home) -> None:
        self._folder, self._row_keys = home.files, home.row_keys

    def put(self, content: BinaryIO) -> Blob:
        """Returns once the bytes are safely stored. The hash is of the very bytes stored."""
        digest = hashlib.sha256()
        handle, name = tempfile.mkstemp(dir=self._folder, prefix=DRAFT)
        draft = Path(name)
        try:
            with os.fdopen(handle, "wb") as copy:
                while chunk := content.read(CHUNK_BYTES):
                    digest.update(chunk)
                    copy.write(chunk)
                copy.flush()
                os.fsync(handle)
                blob = Blob(digest.hexdigest(), copy.tell())
            self._keep(draft, blob.sha256)
        finally:
            draft.unlink(missing_ok=True)
        return blob

    def path(self, sha256: str) -> Path:
        if not (found := self._place(sha256)).is_file():
            raise BadInputError(
                "stored_copy_missing",
                f"Its stored copy, {found}, is gone. Restore it from a backup.",
            )
        return found

    def delete(self, sha256: str) -> None:
        self._place(sha256).unlink(missing_ok=True)

    def sizes(self) -> dict[str, int]:
        """The size of each stored file, by its hash."""
        return {path.name: path.stat().st_size for path in self._folder.glob("??/*")}

    def put_row_keys(self, owner: int | str, draft: Path) -> None:
        """Store the row keys of a job, or a part of a combined dataset's index.

        They are not synced, as they are checked when read and can be worked out again.
        """
        shutil.move(draft, self._row_keys / f"{owner}.parquet")

    def row_keys(self, owner: int | str) -> Path | None:
        path = self._row_keys / f"{owner}.parquet"
        return path if path.is_file() else None

    def delete_row_keys(self, owner: int | str) -> None:
        (self._row_keys / f"{owner}.parquet").unlink(missing_ok=True)

    def close(self) -> None:
        """The paths that were handed out are no longer needed."""

    def _keep(self, draft: Path, sha256: str) -> None:
        target = self._place(sha256)
        target.parent.mkdir(exist_ok=True)
        draft.chmod(0o440)
        draft.replace(target)
        sync_folder(target.parent)
        sync_folder(self._folder)

    def _place(self, sha256: str) -> Path:
        return self._folder / sha256[:2] / sha256


def open_blobs(home: Home, workers: WorkerSettings | None) -> Blobs:
    if workers is None:
        return Blobs(home)
    from timetiles_dagster.store.shared_blobs import SharedBlobs

    return SharedBlobs(home, workers)
