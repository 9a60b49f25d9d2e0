"""Handing a workbook to calamine, once it is known to be safe to."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from itertools import accumulate, chain
from pathlib import Path
from threading import Lock
from typing import NamedTuple
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

import polars as pl
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError

from timetiles_dagster.domain.files.file_options import Limits
from timetiles_dagster.domain.files.limits import check_limit
from timetiles_dagster.readers.file_version import FileVersion
from timetiles_dagster.readers.formats import damaged, is_zip
from timetiles_dagster.readers.unpacking import check_unpacked, unzipped
from timetiles_dagster.readers.workbook.ods import ods_merges
from timetiles_dagster.readers.workbook.sheets import Sheet, Span, encrypted
from timetiles_dagster.readers.workbook.trial import try_opening
from timetiles_dagster.readers.workbook.xlsx import Xlsx

_DAMAGE = (
    CalamineError,
    BadZipFile,
    zlib.error,
    ExpatError,
    EOFError,
    LookupError,
    ValueError,
    OverflowError,
    NotImplementedError,
)


class LoadedSheet(NamedTuple):
    cells: CalamineSheet
    codes: dict[str, pl.DataFrame]
    """By field, the cells whose format adds leading zeros."""
    notes: list[str]
    """On the cells that are read as empty."""
    merged: list[Span]


class _Book:
    def __init__(self, file: FileVersion, limits: Limits) -> None:
        self._path, self._limits = file.path, limits
        self._xlsx = _as_xlsx(file, limits)
        spans = {} if self._xlsx else try_opening(file, limits)
        self.sheets = self._xlsx.sheets if self._xlsx else list(spans)
        self._spans = {sheet.name: cells for sheet, cells in spans.items()}
        shown = [sheet.name for sheet in self.sheets if sheet.has_cells and not sheet.hidden]
        self._last = shown[-1] if shown else None
        self._parsed: CalamineWorkbook | None = None

    def load(self, name: str, again: bool) -> LoadedSheet:
        if self._xlsx:
            notes, codes = self._xlsx.inspect(name, self._limits), self._xlsx.codes(name)
        else:
            notes, codes = [], {}
            check_limit(self._limits, "sheet_cells", self._spans[name])
        # Opening parses what all sheets share, so it is kept until the last one has been read.
        parsed = self._parsed or CalamineWorkbook.from_path(self._path)
        self._parsed = None if name == self._last and not again else parsed
        cells = parsed.get_sheet_by_name(name)
        merged = cells.merged_cell_ranges
        return LoadedSheet(
            cells, codes, notes, self._ods_merges.get(name, []) if merged is None else merged
        )

    @cached_property
    def _ods_merges(self) -> dict[str, list[Span]]:
        return ods_merges(self._path)


_latest_book = lru_cache(maxsize=1)(_Book)
_lock = Lock()


def find_sheets(path: Path, limits: Limits) -> list[Sheet]:
    with _lock, refusing_damage():
        return _latest_book(FileVersion.of(path), limits).sheets


def load_sheet(path: Path, name: str, limits: Limits, again: bool = False) -> LoadedSheet:
    """A sheet with its cells parsed. `again` says that it will be loaded once more."""
    with _lock, refusing_damage():
        return _latest_book(FileVersion.of(path), limits).load(name, again)


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except PasswordError as error:
        raise encrypted() from error
    except BaseException as error:
        # A panic in Rust is no Exception, and its class cannot be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise damaged(error) from error
        raise


def _as_xlsx(file: FileVersion, limits: Limits) -> Xlsx | None:
    if not is_zip(file.path):
        return None
    archive = ZipFile(file.path)
    _check_packing(archive, file.size, limits)
    return Xlsx(archive) if Xlsx.is_in(archive) else None


def _check_packing(archive: ZipFile, packed: int, limits: Limits) -> None:
    members = archive.infolist()
    if any(member.flag_bits & 1 for member in members):
        raise encrypted()
    # The declared sizes refuse at once. Calamine does not hold a part to its declared size.
    declared = sum(member.file_size for member in members)
    real = accumulate(len(piece) for part in members for piece in unzipped(archive, part, limits))
    for size in chain([declared], real):
        check_limit(limits, "workbook_bytes", size)
        check_unpacked(limits, packed, size)
        if size > declared:
            raise damaged("it unpacks to more than it declares")
