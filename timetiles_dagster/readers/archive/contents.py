"""An archive's members as temporary files, each unpacked when it is first asked for."""

import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from zipfile import ZipFile

from timetiles_dagster.domain.files.file_options import Limits
from timetiles_dagster.domain.files.limits import check_limit
from timetiles_dagster.readers.archive.names import (
    is_folder,
    is_map_extra,
    is_system_extra,
    shapefile_parts,
    unique_labels,
)
from timetiles_dagster.readers.formats import Format, is_zip, recognise
from timetiles_dagster.readers.gis.shapefile import part_path
from timetiles_dagster.readers.unpacking import (
    check_unpacked,
    gunzipped,
    refusing_bad_packing,
    unzipped,
)

GZIP_MEMBER = ""
"""The label of the one member that a gzip file has."""


class Scratch:
    """The folder and the allowance that an archive shares with all archives inside it."""

    def __init__(self, packed: int, limits: Limits) -> None:
        self.limits = limits
        self.is_overdrawn = False
        self._packed, self._unpacked, self._members = packed, 0, 0
        self._folder = Path(tempfile.mkdtemp(prefix="timetiles-"))
        self._numbers = count()
        self.remove = weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)

    def new_path(self) -> Path:
        return self._folder / str(next(self._numbers))

    def charge(self, *, size: int = 0, members: int = 0, depth: int = 0) -> None:
        self._unpacked += size
        self._members += members
        self.is_overdrawn = True
        check_unpacked(self.limits, self._packed, self._unpacked)
        check_limit(self.limits, "archive_members", self._members)
        check_limit(self.limits, "archive_depth", depth)
        self.is_overdrawn = False


class Member:
    def __init__(self, pieces: Callable[[], Iterator[bytes]], scratch: Scratch, depth: int) -> None:
        self._pieces, self._scratch, self._depth = pieces, scratch, depth
        self.parts: dict[str, Member] = {}
        """The other files of a shapefile, by suffix."""
        self._path: Path | None = None
        self._charged = 0
        self._is_examined = False
        self._contents: Contents | None = None

    def path(self) -> Path:
        if self._path is None:
            path = self._scratch.new_path()
            self._unpack(path)
            for suffix, part in self.parts.items():
                part._unpack(part_path(path, suffix))
            self._path = path
        return self._path

    def _unpack(self, path: Path) -> None:
        with path.open("wb") as file:
            for piece in self._pieces():
                file.write(piece)
                # A member that is unpacked again counts once.
                if (more := file.tell() - self._charged) > 0:
                    self._charged += more
                    self._scratch.charge(size=more)

    def contents(self) -> "Contents | None":
        """What the member holds if it is itself an archive, and else None."""
        if not self._is_examined:
            path = self.path()
            found = recognise(path, self._scratch.limits)
            if found in (Format.GZIP, Format.ZIP):
                self._contents = Contents(path, self._scratch, self._depth + 1)
            elif found is Format.WORKBOOK and is_zip(path):
                with ZipFile(path) as book:
                    self._scratch.charge(size=sum(part.file_size for part in book.infolist()))
            self._is_examined = True
        return self._contents

    def discard(self) -> None:
        if self._path:
            self._path.unlink()
            for suffix in self.parts:
                part_path(self._path, suffix).unlink()
            self._path = None


class Contents:
    def __init__(self, path: Path, scratch: Scratch, depth: int = 1) -> None:
        scratch.charge(depth=depth)
        self.scratch = scratch
        self.members: dict[str, Member] = {}
        self.folders: list[str] = []
        self.extras: list[str] = []
        self.map_extras: list[str] = []
        if not is_zip(path):
            pieces = partial(gunzipped, path, scratch.limits)
            self.members[GZIP_MEMBER] = Member(pieces, scratch, depth)
            return
        with refusing_bad_packing():
            archive = ZipFile(path)
        entries = archive.infolist()
        scratch.charge(members=len(entries))
        labels = unique_labels([entry.filename for entry in entries])
        for label, entry in zip(labels, entries, strict=True):
            if is_system_extra(label):
                self.extras.append(label)
            elif is_map_extra(label):
                self.map_extras.append(label)
            elif is_folder(label):
                self.folders.append(label)
            else:
                pieces = partial(unzipped, archive, entry, scratch.limits)
                self.members[label] = Member(pieces, scratch, depth)
        for label, parts in shapefile_parts(list(self.members)).items():
            present = {suffix: part for suffix, part in parts.items() if part in self.members}
            self.members[label].parts = {
                suffix: self.members.pop(part) for suffix, part in present.items()
            }
