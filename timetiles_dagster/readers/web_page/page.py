"""What a page holds, and which of it is read."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from lxml import etree
from msgspec import Raw

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.file_options import FileOptions, Limits
from timetiles_dagster.domain.files.table import BatchSink, Layout, Origin
from timetiles_dagster.domain.secrets import masked
from timetiles_dagster.readers.file_version import FileVersion
from timetiles_dagster.readers.formats import damaged
from timetiles_dagster.readers.json.pages import Unreadable
from timetiles_dagster.readers.json.records import batched, write_records
from timetiles_dagster.readers.reader import Listing, missing_sheet
from timetiles_dagster.readers.typed.text_rows import write_rows
from timetiles_dagster.readers.typed.writer import Writer
from timetiles_dagster.readers.web_page.linked_data import events_of
from timetiles_dagster.readers.web_page.purpose import failure_title
from timetiles_dagster.readers.web_page.tables import Grid, tables_of
from timetiles_dagster.readers.xml.source import Source, read_source
from timetiles_dagster.readers.xml.tree import Element

LINKED_DATA = "schema.org"
_MOST_TABLES = 400
_END = re.compile(r"(?i)</(?:body|html)\s*>")
_NEED_NO_END = {"html", "head", "body", "p"}


@dataclass(frozen=True)
class Page:
    source: Source
    events: list[Raw | Unreadable]
    tables: dict[str, Grid]
    failure: str | None = None
    """The title of a sign-in or error page."""

    def listing(self, wanted: list[str] | None) -> Listing:
        present = [*[LINKED_DATA] * bool(self.events), *self.tables]
        if not (chosen := self._likeliest()) and not (wanted and present):
            raise BadInputError(
                "web_page",
                "The file is a web page with no table of events and no schema.org events, "
                "such as a sign-in or error page. Download the data again.",
            )
        if self.failure and not wanted:
            raise BadInputError(
                "web_page",
                f"The file is a sign-in or error page, titled {masked(self.failure)[:200]!r}. "
                f"Download the data again, or set `sheets` to [{chosen[0]}] if that lists events.",
            )
        if missing := [name for name in wanted or [] if name not in present]:
            some = ", ".join(map(repr, present[:20]))
            raise missing_sheet(f"The page has no {missing[0]!r}", some)
        if len(chosen := wanted or chosen) > _MOST_TABLES:
            raise BadInputError(
                "limit_exceeded",
                f"The page has {len(chosen):,} tables of events, and at most {_MOST_TABLES} are "
                "read. Save them as one CSV file, or name some in the dataset's setting `sheets`.",
            )
        others = ", ".join([repr(name) for name in present if name not in chosen][:20])
        note = f"Skipped {others} of the page. The setting `sheets` names what is read."
        # Alone, it needs no name, and so stays the same sheet when the page gains a menu.
        sheets: list[str | None] = [*chosen] if wanted or len(chosen) > 1 else [None]
        return Listing(sheets=sheets, notes=[note] * bool(others))

    def read(self, sheet: str | None, options: FileOptions, sink: BatchSink) -> Layout:
        self.listing([sheet] if sheet else None)
        name = sheet or self._likeliest()[0]
        if name == LINKED_DATA:
            if not self._whole_events():
                raise damaged("none of its schema.org events is whole")
            layout = write_records(batched(self.events), Writer(options.limits, sink))
        else:
            grid = self.tables[name]
            layout = write_rows(grid.rows, Origin.TEXT, options, sink, grid.merged)
        return self.source.described(layout)

    def _likeliest(self) -> list[str]:
        """The schema.org events or the tables, whichever has more, as both tend to say the same."""
        counts = {name: grid.events for name, grid in self.tables.items()}
        dated = {name: count for name, count in counts.items() if count is not None}
        if self.events and self._whole_events() >= sum(dated.values()):
            return [LINKED_DATA]
        return [name for name, count in dated.items() if count] or list(dated)[:1]

    def _whole_events(self) -> int:
        return sum(not isinstance(event, Unreadable) for event in self.events)


def open_page(path: Path, options: FileOptions) -> Page:
    return _open(FileVersion.of(path), options.encoding, options.limits)


@lru_cache(maxsize=1)
def _open(file: FileVersion, encoding: str | None, limits: Limits) -> Page:
    source = read_source(file.path, FileOptions(encoding=encoding, limits=limits))
    parser = etree.HTMLParser(
        encoding="utf-8", no_network=True, huge_tree=True, remove_comments=True, remove_pis=True
    )
    # The parser would drop what follows these, which a browser shows.
    text = _END.sub("", source.text)
    # A script or an embedded page further up may have an end of its own.
    has_end = _END.search(source.text, max(source.text.rfind("itemscope"), 0))
    if not has_end:
        # In place of a half tag, an empty element shows what is still open at the end.
        text = (text[:at] if (at := text.rfind("<")) > text.rfind(">") else text) + "<wbr>"
    root = etree.fromstring(text.encode(), parser)
    for fault in parser.error_log.filter_from_fatals():
        raise damaged(f"line {fault.line}: {fault.message}")
    unclosed = [] if has_end or root is None else _around_last(root)
    text = text.lower()
    if text.rfind("<table") > text.rfind("</table"):
        source.notes.append("The last table is not closed, so the page may be cut short.")
    elif unclosed:
        source.notes.append("The page has no end, so it may be cut short.")
    source = source._replace(text="")
    if root is None:
        return Page(source, [], {})
    events = events_of(root, unclosed, limits)
    tables = {f"table {at}": grid for at, grid in enumerate(tables_of(root, limits), 1)}
    return Page(source, events, tables, failure_title(root))


def _around_last(element: Element) -> list[Element]:
    """The elements that hold the last one, from the inside out."""
    while len(element):
        element = element[-1]
    return [each for each in element.iterancestors() if each.tag not in _NEED_NO_END]
