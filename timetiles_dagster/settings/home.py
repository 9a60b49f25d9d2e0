"""Where state lives, as the environment says."""

import os
import stat
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from timetiles_dagster.domain.errors import UsageError

PRIVATE_FOLDER, PRIVATE_FILE = 0o700, 0o600


@dataclass(frozen=True)
class Home:
    root: Path
    database_url: str | None = field(default=None, repr=False)

    @classmethod
    def from_environment(cls) -> Self:
        root = Path(os.environ.get("TIMETILES_HOME") or "timetiles-data")
        return cls(root.expanduser().resolve(), os.environ.get("TIMETILES_DATABASE_URL") or None)

    @classmethod
    def at(cls, root: str | os.PathLike[str] | None, database_url: str | None) -> Self:
        """The environment says whatever is None. An empty address means SQLite."""
        usual = cls.from_environment()
        return cls(
            usual.root if root is None else Path(root).expanduser().resolve(),
            usual.database_url if database_url is None else database_url or None,
        )

    def environment(self) -> dict[str, str]:
        """The environment of a child process that is to use this home."""
        own = {"TIMETILES_HOME": str(self.root), "TIMETILES_DATABASE_URL": self.database_url or ""}
        return os.environ | own

    def create(self) -> None:
        """All that it makes is for this user alone. What is there keeps its permissions."""
        try:
            self.root.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
            if not self.files.exists() and self._is_only_ours():
                self.root.chmod(PRIVATE_FOLDER)
            for folder in self.folders:
                folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
        except OSError as error:
            raise UsageError(
                f"Cannot use {self.root} as the home folder: {error.strerror}. "
                "Set TIMETILES_HOME to a folder that you can write to."
            ) from error

    def _is_only_ours(self) -> bool:
        """Whether somebody made the folder for a home, and it serves nothing else."""
        facts = self.root.stat()
        is_mine = facts.st_uid == os.geteuid() and not facts.st_mode & stat.S_ISVTX
        return is_mine and all(each == self.settings_file for each in self.root.iterdir())

    @property
    def folders(self) -> list[Path]:
        kept = [self.uploads, self.files, self.row_keys, self.spool, self.reviews]
        return [*kept, self.locks, self.cache]

    @property
    def settings_file(self) -> Path:
        return self.root / "timetiles.yaml"

    @property
    def uploads(self) -> Path:
        return self.root / "uploads"

    @property
    def files(self) -> Path:
        return self.root / "files"

    @property
    def row_keys(self) -> Path:
        return self.root / "row_keys"

    @property
    def sqlite_file(self) -> Path:
        return self.root / "timetiles.db"

    @property
    def locks(self) -> Path:
        return self.root / "locks"

    @property
    def cache(self) -> Path:
        return self.root / "cache"

    @property
    def spool(self) -> Path:
        return self.root / "spool"

    @property
    def reviews(self) -> Path:
        return self.root / "reviews"

    @property
    def service_log(self) -> Path:
        return self.root / "up.log"

    @property
    def dagster(self) -> Path:
        chosen = os.environ.get("DAGSTER_HOME")
        return Path(chosen).expanduser().resolve() if chosen else self.root / "dagster"


def private(path: str, flags: int) -> int:
    """An `opener` that makes a new file for this user alone."""
    return os.open(path, flags, PRIVATE_FILE)


def sync_folder(folder: Path) -> None:
    """A new name is durable only once its folder is."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
