"""Telling a file's format from its content."""

import codecs
import re
import zipfile
from enum import StrEnum
from functools import lru_cache
from pathlib import Path

from timetiles_dagster.domain.arrivals import deliveries
from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.file_options import Limits
from timetiles_dagster.domain.files.limits import check_limit
from timetiles_dagster.readers.file_version import FileVersion


class Format(StrEnum):
    DELIMITED = "delimited text"
    WORKBOOK = "a workbook"
    JSON = "JSON"
    PARQUET = "Parquet"
    DELIVERIES = "a webhook's deliveries"
    CALENDAR = "an iCalendar file"
    GIS = "a GIS file"
    XML = "XML"
    WEB_PAGE = "a web page"
    GZIP = "a gzip archive"
    ZIP = "a zip archive"


SHAPEFILE_SIGNATURE = b"\0\0\x27\x0a\0\0\0\0"
SQLITE_SIGNATURE = b"SQLite format 3\0"
_ZIP_SIGNATURE = b"PK\x03\x04"
_SIGNATURES = {
    deliveries.SIGNATURE: Format.DELIVERIES,
    b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1": Format.WORKBOOK,
    b"\x1f\x8b": Format.GZIP,
    b"PAR1\x15": Format.PARQUET,
    b"PK\x05\x06": Format.ZIP,
    SHAPEFILE_SIGNATURE: Format.GIS,
}
_FOREIGN_SIGNATURES = {
    b"%PDF-": "a PDF document",
    b"{\\rtf": "an RTF document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    SQLITE_SIGNATURE: "a SQLite database",
    b"7z\xbc\xaf": "a 7z archive",
    b"Rar!\x1a": "a RAR archive",
    b"\xfd7zXZ": "an xz archive",
    b"\x28\xb5\x2f\xfd": "a Zstandard archive",
}
_WORKBOOK_MEMBERS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_DOCUMENT_MEMBERS = {"word/document.xml", "ppt/presentation.xml"}
_GEOPACKAGE_IDS = (b"GPKG", b"GP10", b"GP11")
_CALENDAR = re.compile(rb"BEGIN:\s?V(?:CALENDAR|EVENT)\s", re.IGNORECASE)
_PROLOG_BYTES = 200_000
_PROLOG = re.compile(
    rb"(?:<\?.*?>\s*|<!--.*?-->\s*|<!doctype\s+(?!\s|html\b)[^>\[]*+(?:\[.*?\]\s*)?>\s*)*+",
    re.IGNORECASE | re.DOTALL,
)
_GIS_ROOT = re.compile(
    rb"<(?:\w+:)?(?:(?:kml|gpx)(?:\s|>\s*<|/>)|(?:Document|Folder|Placemark)\s[^>]*/kml/)"
)
_PAGE_ROOT = re.compile(rb"<(?:!doctype\s+)?html(?:\s|/?>(?![,;\t|]))", re.IGNORECASE)
_PAGE_PART = re.compile(
    rb"<(?:!--|(?!table[^>]*>\s*<(?!t[rdh]\b|thead|tbody|tfoot|caption|col|/|!))"
    rb"(?:head|body|meta|link|title|script|style|table|div|span|section|main|center|form|h[1-6]|br"
    rb"|p)(?:\s|/?>(?![,;\t|])))",
    re.IGNORECASE,
)
_XML_ROOT = re.compile(rb"<[\w:.\x80-\xff-]+(?:\s+[\w:.\x80-\xff-]+\s*=|\s*>\s*<|\s*/>\s*$)")
# `[date],[title]` is a header, and `{3F2504E0-…},` starts a row.
_JSON = re.compile(
    rb'(?:(?:```|//).*\n\s*)*(?:\{\s*(?:["}]|$)|\[\s*(?:[\[\]{"]|$|-?[\d.]+\s*(?:,|\]\s*$)))'
)


def recognise(path: Path, limits: Limits) -> Format:
    size = path.stat().st_size
    if size == 0:
        raise BadInputError(
            "empty_file", "The file has zero bytes, so its transfer probably failed. Send it again."
        )
    check_limit(limits, "file_bytes", size)
    with path.open("rb") as file:
        start = file.read(_PROLOG_BYTES)
    if start.startswith(_ZIP_SIGNATURE):
        return _zipped_format(FileVersion.of(path))
    if start[257:263] in (b"ustar\0", b"ustar ") and b"\0" in start[:257]:
        raise unsupported("a tar archive")
    if start.startswith(SQLITE_SIGNATURE) and (
        start[68:72] in _GEOPACKAGE_IDS or b"gpkg_contents" in start
    ):
        return Format.GIS
    for signature, found in _SIGNATURES.items():
        if start.startswith(signature):
            return found
    for signature, description in _FOREIGN_SIGNATURES.items():
        if start.startswith(signature):
            raise unsupported(description)
    return _text_format(start)


def is_zip(path: Path) -> bool:
    """Whether it starts as a zip. zipfile looks at the end, where an xls file may hold one."""
    return starts_with(path, b"PK")


def starts_with(path: Path, signature: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(signature)) == signature


def not_text() -> BadInputError:
    return BadInputError(
        "not_a_table", "The file is neither text nor a workbook. Save the table as CSV or xlsx."
    )


def unsupported(description: str) -> BadInputError:
    return BadInputError(
        "unsupported_format",
        f"The file is {description}, which cannot be read. Save the table as CSV or xlsx.",
    )


def damaged(cause: object) -> BadInputError:
    return BadInputError(
        "corrupt_file",
        f"The file is cut short or damaged ({str(cause)[:200]!r}). Save or send it again.",
    )


@lru_cache(maxsize=8)
def _zipped_format(file: FileVersion) -> Format:
    try:
        with zipfile.ZipFile(file.path) as archive:
            members = {name.lower().replace("\\", "/") for name in archive.namelist()}
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise damaged("its list of contents is missing or unreadable") from error
    if members & _DOCUMENT_MEMBERS:
        raise unsupported("a Word or PowerPoint document")
    return Format.WORKBOOK if members & _WORKBOOK_MEMBERS else Format.ZIP


def _text_format(start: bytes) -> Format:
    # Without its NULs and byte order mark, the ASCII in UTF-16 reads as in any other encoding.
    text = start.replace(b"\0", b"").removeprefix(codecs.BOM_UTF8).lstrip(b"\xff\xfe").lstrip()
    if _CALENDAR.match(text):
        return Format.CALENDAR
    if text.startswith(b"<"):
        return _markup_format(text)
    return Format.JSON if _JSON.match(text[:4096]) else Format.DELIMITED


def _markup_format(text: bytes) -> Format:
    """The format that the first element shows, past any comments, instructions and doctype."""
    root = _PROLOG.sub(b"", text, count=1)
    if _GIS_ROOT.match(root):
        return Format.GIS
    is_declared = text.startswith(b"<?xml")
    if _PAGE_ROOT.match(root) or (_PAGE_PART.match(root) and not is_declared):
        return Format.WEB_PAGE
    if is_declared or _XML_ROOT.match(root):
        return Format.XML
    return Format.DELIMITED if root == text else Format.WEB_PAGE
