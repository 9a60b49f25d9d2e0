"""The merged cells of an ods file, which calamine does not give."""

from functools import partial
from pathlib import Path
from zipfile import ZipFile

from timetiles_dagster.readers.workbook.sheets import Span
from timetiles_dagster.readers.workbook.tags import start_tags

_CONTENT = "content.xml"
_CHUNK_BYTES = 1_000_000


def ods_merges(path: Path) -> dict[str, list[Span]]:
    """The merged cells of each sheet. Empty for an xlsb file, where none can be found."""
    merges: dict[str, list[Span]] = {}
    with ZipFile(path) as archive:
        if _CONTENT not in archive.namelist() or not _has_merges(archive):
            return merges
        spans: list[Span] = []
        row = next_row = column = 0
        with archive.open(_CONTENT) as xml:
            for name, facts in start_tags(xml):
                if name == "table":
                    spans, next_row = merges.setdefault(facts.get("name", ""), []), 0
                elif name == "table-row":
                    row, column = next_row, 0
                    next_row += int(facts.get("number-rows-repeated", 1))
                elif name in ("table-cell", "covered-table-cell"):
                    down = int(facts.get("number-rows-spanned", 1)) - 1
                    across = int(facts.get("number-columns-spanned", 1)) - 1
                    if down > 0 or across > 0:
                        spans.append(((row, column), (row + down, column + across)))
                    column += int(facts.get("number-columns-repeated", 1))
    return merges


def _has_merges(archive: ZipFile) -> bool:
    """Whether any cell is merged. Searching the bytes is far quicker than parsing them."""
    with archive.open(_CONTENT) as xml:
        last = b""
        for chunk in iter(partial(xml.read, _CHUNK_BYTES), b""):
            if b"s-spanned" in last[-10:] + chunk:
                return True
            last = chunk
    return False
