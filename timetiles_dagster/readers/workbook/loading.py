"""Handing a workbook to calamine, once it is known to be safe to."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError

from timetiles_dagster.domain.file_options import Limits
from timetiles_dagster.readers.formats import ZIP_SIGNATURE, damaged
from timetiles_dagster.readers.limits import check_limit
from timetiles_dagster.readers.workbook.sheets import Sheet, encrypted
from timetiles_dagster.readers.workbook.trial import try_opening
from timetiles_dagster.readers.workbook.xlsx import Xlsx

_DAMAGE = (
    CalamineError,
    BadZipFile,
    zlib.error,
    ParseError,
    EOFError,
    LookupError,
    ValueError,
    OverflowError,
    NotImplementedError,
)


def find_sheets(path: Path, limits: Limits) -> list[Sheet]:
    with refusing_damage(), _as_xlsx(path, limits) as xlsx:
        return xlsx.sheets if xlsx else list(try_opening(path, limits))


def load_sheet(path: Path, name: str, limits: Limits) -> tuple[CalamineSheet, list[str]]:
    """The sheet, and notes on what is lost of it."""
    with refusing_damage(), _as_xlsx(path, limits) as xlsx:
        notes = xlsx.inspect(name, limits) if xlsx else []
        if not xlsx:
            spans = {sheet.name: cells for sheet, cells in try_opening(path, limits).items()}
            check_limit(limits, "sheet_cells", spans[name])
        with CalamineWorkbook.from_path(path) as workbook:
            return workbook.get_sheet_by_name(name), notes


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


@contextmanager
def _as_xlsx(path: Path, limits: Limits) -> Iterator[Xlsx | None]:
    with path.open("rb") as file:
        if file.read(len(ZIP_SIGNATURE)) != ZIP_SIGNATURE:
            yield None
            return
        with ZipFile(file) as archive:
            members = archive.infolist()
            check_limit(limits, "unpacked_bytes", sum(member.file_size for member in members))
            if any(member.flag_bits & 1 for member in members):
                raise encrypted()
            if any(member.header_offset < 0 for member in members):
                raise damaged("a part of it is missing")
            yield Xlsx(archive) if Xlsx.is_in(archive) else None
