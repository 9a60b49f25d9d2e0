"""gzip and zip, whose members are like sheets: `events.csv`, or `book.xlsx/Events`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from threading import RLock

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.file_options import FileOptions, Limits
from timetiles_dagster.domain.files.table import BatchSink, Layout
from timetiles_dagster.readers import delimited
from timetiles_dagster.readers.archive.contents import GZIP_MEMBER, Contents, Member, Scratch
from timetiles_dagster.readers.archive.names import promises_table
from timetiles_dagster.readers.file_version import FileVersion
from timetiles_dagster.readers.reader import Listing, Reader, missing_sheet, some_names

_NO_TABLE = {"unsupported_format", "not_a_table", "web_page", "empty_file"}


class Archives:
    """Keeps the latest archive open, so that its members are unpacked once for all sheets."""

    def __init__(self, reader_of: Callable[[Path, FileOptions], Reader]) -> None:
        self._reader_of = reader_of
        self._latest: dict[tuple[FileVersion, Limits], Contents] = {}
        self._lock = RLock()

    def list_sheets(self, path: Path, options: FileOptions) -> Listing:
        with self._opened(path, options.limits) as contents:
            return self._list(contents, "", options)

    def read_sheet(
        self, path: Path, sheet: str | None, options: FileOptions, sink: BatchSink
    ) -> Layout | None:
        with self._opened(path, options.limits) as contents:
            inner: Contents | None = contents
            while inner:
                label, sheet = _locate(inner, sheet)
                member, options = inner.members[label], _within(label, options)
                inner = member.contents()
            path = member.path()
            try:
                return self._reader_of(path, options).read_sheet(path, sheet, options, sink)
            finally:
                if sheet is None:
                    member.discard()

    def close(self) -> None:
        with self._lock:
            while self._latest:
                self._latest.popitem()[1].scratch.remove()

    @contextmanager
    def _opened(self, path: Path, limits: Limits) -> Iterator[Contents]:
        version = FileVersion.of(path)
        with self._lock:
            contents = self._latest.pop((version, limits), None)
            self.close()
            contents = contents or Contents(path, Scratch(version.size, limits))
            try:
                yield contents
            finally:
                if contents.scratch.is_overdrawn:
                    contents.scratch.remove()
                else:
                    self._latest[version, limits] = contents

    def _list(self, contents: Contents, name: str, options: FileOptions) -> Listing:
        if GZIP_MEMBER in contents.members:
            return self._list_member(contents.members[GZIP_MEMBER], name, options)
        chosen = {_locate(contents, sheet)[0] for sheet in options.sheets or []}
        sheets: list[str | None] = []
        notes, tableless = [], []
        for label, member in contents.members.items():
            if chosen and label not in chosen:
                continue
            try:
                # What the setting `sheets` names is not judged by its name.
                inner = self._list_member(member, "" if chosen else label, _within(label, options))
            except BadInputError as error:
                if contents.scratch.is_overdrawn or error.reason == "missing_sheet":
                    raise
                # Reading the member raises the same error, which then costs it alone.
                fails = chosen or promises_table(label) or error.reason not in _NO_TABLE
                inner = Listing(sheets=[None] if fails else [], notes=[])
            sheets += [label if sheet is None else f"{label}/{sheet}" for sheet in inner.sheets]
            notes += [f"{label}: {note}" for note in inner.notes]
            if not inner.sheets:
                tableless.append(label)
        skipped = {
            "what holds no table that can be read": tableless,
            "what `sheets` does not name": [
                label for label in contents.members if chosen and label not in chosen
            ],
            "what Finder, Windows or Office added": contents.extras,
            "the indexes, styles and descriptions of maps": contents.map_extras,
            "the entries for folders": contents.folders,
        }
        notes += [
            f"Skipped {what}: {some_names(labels)}." for what, labels in skipped.items() if labels
        ]
        return Listing(sheets=sheets, notes=notes)

    def _list_member(self, member: Member, name: str, options: FileOptions) -> Listing:
        if inner := member.contents():
            return self._list(inner, name.removesuffix(".gz"), options)
        path = member.path()
        reader = self._reader_of(path, options)
        may_be_prose = reader is delimited and name and not promises_table(name)
        if may_be_prose and not delimited.holds_table(path, PurePosixPath(name).stem, options):
            return Listing(sheets=[], notes=[])
        return reader.list_sheets(path, options)


def _locate(contents: Contents, sheet: str | None) -> tuple[str, str | None]:
    """The label of the member that holds a sheet, and the sheet's name inside that member."""
    if GZIP_MEMBER in contents.members:
        return GZIP_MEMBER, sheet
    parts = (sheet or "").split("/")
    for end in range(len(parts), 0, -1):
        if (label := "/".join(parts[:end])) in contents.members:
            return label, "/".join(parts[end:]) or None
    raise missing_sheet(f"The archive has no member {sheet!r}", some_names(list(contents.members)))


def _within(label: str, options: FileOptions) -> FileOptions:
    if label == GZIP_MEMBER or not options.sheets:
        return options
    prefix = f"{label}/"
    sheets = [sheet.removeprefix(prefix) for sheet in options.sheets if sheet.startswith(prefix)]
    return options.model_copy(update={"sheets": sheets or None})
