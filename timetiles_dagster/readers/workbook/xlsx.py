"""Looking into an xlsx file, for what calamine would not say or would learn too late."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from zipfile import ZipFile

import polars as pl

from timetiles_dagster.domain.files.file_options import Limits
from timetiles_dagster.domain.files.limits import check_limit
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.readers.shape.rows import field
from timetiles_dagster.readers.workbook.codes import padded_cells, padded_styles
from timetiles_dagster.readers.workbook.sheets import Sheet
from timetiles_dagster.readers.workbook.tags import Tag, start_tags

_WORKBOOK = "xl/workbook.xml"
_RELATIONS = "xl/_rels/workbook.xml.rels"
_STYLES = "xl/styles.xml"
_CHUNK_BYTES = 1_000_000

_CELL = r"<(?:\w+:)?c"
_ROW = r"<(?:\w+:)?row"
_REFERENCE = r"""\sr\s*=\s*["']"""
_FILLED_CELL = rf"""{_CELL}(?:\s[^>]*)?{_REFERENCE}\w+["'](?:[^>]*[^/>])?>\s*<[^/]"""
# Any cell but one that opens with a reference from A1 to Z999999.
_UNUSUAL_CELL = rf'{_CELL}(?:[>/]|\s(?:[^r]|r[^=]|r=[^"]|r="(?:[^A-Z]|[A-Z]\D|[A-Z]\d{{7}})))'
_UNPLACED_CELL = rf"""{_CELL}(?:\s+(?:[^r\s>][^\s=>]*)=["'][^"']*["'])*\s*/?>"""
_USUAL_EXTENT = 26 * 999_999
_ERROR = ' t="e"'
_UNSAVED_FORMULA = r"</f>(?:<v\s*/>|<v></v>)?</c>"
_EMPTY_TEXT_FORMULA = rf'\st="str"[^>]*><f[^<]*{_UNSAVED_FORMULA}'


@dataclass
class _Extent:
    rows: int = 0
    columns: int = 0
    rows_seen: int = 0


class Xlsx:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._members = _members(archive)
        targets = {facts.get("Id"): facts.get("Target", "") for _, facts in self._tags(_RELATIONS)}
        self.sheets: list[Sheet] = []
        self._parts: dict[str, str] = {}
        for name, facts in self._tags(_WORKBOOK):
            if name == "sheet":
                part = posixpath.normpath(posixpath.join("/xl", targets.get(facts.get("id"), "")))
                self._parts[facts["name"]] = part.lstrip("/").lower()
                hidden = facts.get("state", "visible") != "visible"
                has_cells = not any(kind in part for kind in ("chartsheets", "macro", "dialog"))
                self.sheets.append(Sheet(facts["name"], hidden, has_cells))
        self._padded = padded_styles(self._tags(_STYLES) if _STYLES in self._members else [])

    @staticmethod
    def is_in(archive: ZipFile) -> bool:
        return _WORKBOOK in _members(archive)

    def inspect(self, sheet: str, limits: Limits) -> list[str]:
        """Refuse a sheet that is too large to load, and give notes on the cells it will lose."""
        errors = unsaved = 0
        is_usual = limits.sheet_cells >= _USUAL_EXTENT
        for xml in self._chunks(sheet):
            is_usual = is_usual and not xml.str.contains(_UNUSUAL_CELL).item()
            errors += xml.str.count_matches(_ERROR, literal=True).item()
            if formulas := xml.str.count_matches(_UNSAVED_FORMULA).item():
                unsaved += formulas - xml.str.count_matches(_EMPTY_TEXT_FORMULA).item()
        if not is_usual:
            # The size that a sheet declares is often wrong, and counts cells that are only painted.
            extent = _Extent()
            for xml in self._chunks(sheet):
                _extend(extent, xml)
                check_limit(limits, "sheet_cells", extent.rows * extent.columns)
        notes = {
            f"Cells that show an error such as #N/A are read as empty: {errors:,}.": errors,
            f"Formulas with no saved value are read as empty: {unsaved:,}. "
            "Open the workbook in a spreadsheet and save it to get their values.": unsaved,
        }
        return [note for note, count in notes.items() if count]

    def codes(self, sheet: str) -> dict[str, pl.DataFrame]:
        """By field, the cells whose format adds leading zeros."""
        if not self._padded:
            return {}
        cells = pl.concat(padded_cells(xml, self._padded) for xml in self._chunks(sheet))
        return {
            field(_column_number(letters) - 1): column.unique(ROW).drop("letters")
            for (letters,), column in cells.group_by("letters")
        }

    def _tags(self, member: str) -> Iterator[Tag]:
        with self._archive.open(self._members[member]) as xml:
            yield from start_tags(xml)

    def _chunks(self, sheet: str) -> Iterator[pl.Series]:
        """The sheet's XML in pieces that end with a row."""
        rest = b""
        with self._archive.open(self._members[self._parts[sheet]]) as member:
            while chunk := member.read(_CHUNK_BYTES):
                text = rest + chunk
                # Only a row that is larger than a piece is cut, and then ahead of a cell.
                ends = text.rfind(b"row>") + 4, text.rfind(b"<c "), len(text)
                end = next(end for end in ends if end >= 4 or end == len(text))
                text, rest = text[:end], text[end:]
                yield pl.Series([text.decode(errors="replace")])
        yield pl.Series([rest.decode(errors="replace")])


def _members(archive: ZipFile) -> dict[str, str]:
    return {name.lower().replace("\\", "/"): name for name in archive.namelist()}


def _extend(extent: _Extent, xml: pl.Series) -> None:
    tags = xml.str.extract_all(_FILLED_CELL).explode().drop_nulls()
    if len(tags):
        references = tags.str.extract(rf"{_REFERENCE}(\w+)").str.to_uppercase()
        columns = references.str.strip_chars_end("0123456789").unique()
        extent.columns = max(extent.columns, *map(_column_number, columns))
        extent.rows = max(extent.rows, _largest(references.str.extract(r"(\d+)$")))
    if xml.str.contains(_UNPLACED_CELL).item():
        # A cell that gives no reference follows the one before it.
        rows = xml.str.split("row>").explode()
        extent.columns = max(extent.columns, _largest(rows.str.count_matches(rf"{_CELL}[\s/>]")))
        extent.rows_seen += xml.str.count_matches(rf"{_ROW}[\s/>]").item()
        numbered = _largest(rows.str.extract(rf"{_ROW}(?:\s[^>]*)?{_REFERENCE}(\d+)"))
        extent.rows = max(extent.rows, extent.rows_seen, numbered)


def _largest(numbers: pl.Series) -> int:
    return int(numbers.cast(pl.Float64).to_frame().max().item() or 0)


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number
