"""One answer of a server: its records, found as the readers find them, and what stands around."""

import re
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import httpx
import msgspec
from msgspec import Raw

from timetiles_dagster.domain.errors import BadInputError, SourceError
from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.json_cells import decode_record
from timetiles_dagster.domain.files.limits import check_limit
from timetiles_dagster.readers.formats import Format, damaged, recognise
from timetiles_dagster.readers.json import is_lines
from timetiles_dagster.readers.json.envelope import WHOLE_DOCUMENT, find_records
from timetiles_dagster.readers.json.error_responses import is_pending, reported_failure
from timetiles_dagster.readers.json.features import with_crs
from timetiles_dagster.readers.json.lists import Found
from timetiles_dagster.readers.json.text import Text
from timetiles_dagster.readers.typed.json_texts import starts
from timetiles_dagster.sources.web.json_paths import OBJECT, envelope, raw_at, records_at
from timetiles_dagster.sources.web.responses import NOT_READY, BusyError

_ROW = re.compile(rb'(?:[^"\r\n]++|"[^"]*+"|")++')
_FILLED = rb"[\[{]\s*[^\s\]}]"


class Answer:
    """A downloaded page. `first` is the first page, whose shape a later one must have."""

    def __init__(
        self,
        response: httpx.Response,
        path: Path,
        options: FileOptions,
        records_path: str | None,
        first: Self | None = None,
    ) -> None:
        self.response, self.path = response, path
        self._options, self._first = options, first
        self.is_empty = not path.stat().st_size
        self.format: Format | None = None
        self.document = b""
        """Strict JSON in UTF-8, if the answer is one document."""
        self.records_path = records_path
        """Empty for a list at the top."""
        self.unreadable: BadInputError | None = None
        """Why no records can be found in it."""
        try:
            self._open()
        except BadInputError as error:
            self.unreadable = error
        except (msgspec.DecodeError, RecursionError) as error:
            self.document, self.unreadable = b"", damaged(error)

    def _open(self) -> None:
        if self.is_empty:
            return
        self.format = recognise(self.path, self._options.limits)
        if self.format is Format.JSON:
            text = Text(self.path, self._options)
            if is_lines(text.head()):
                self.records_path = WHOLE_DOCUMENT
            else:
                self.document = text.whole().encode()
                msgspec.json.decode(self.document, type=Raw)
                self._find_records()
        elif self.format is Format.DELIMITED and self.path.stat().st_size < 100:
            self.is_empty = not self.path.read_bytes().strip()

    def _find_records(self) -> None:
        if self.records_path is None and self._first:
            self.records_path = self._first.records_path
        if self.records_path is None and not starts(self.document, OBJECT):
            self.records_path = ""
        if self.records_path is None:
            found = find_records(Raw(self.document), self._options.records_path)
            self.records_path = found.path if found.path and not found.is_one else WHOLE_DOCUMENT

    @property
    def is_enveloped(self) -> bool:
        return starts(self.document, OBJECT) and self.records_path != WHOLE_DOCUMENT

    @cached_property
    def envelope(self) -> dict[tuple[str, ...], Any]:
        inside = tuple((self.records_path or "").split("."))
        scalars = envelope(self.document) if self.is_enveloped else ()
        return {path: value for path, value in scalars if path[: len(inside)] != inside}

    def refuse_failure(self, *, may_be_empty: bool) -> None:
        """Raise for a fault that came with status 200, lest it pass for a page or an event."""
        if not starts(self.document, OBJECT) or self._options.records_path == WHOLE_DOCUMENT:
            return
        top = decode_record(self.document)
        if is_pending(top):
            raise BusyError(f"{self.response.request.url.host}: {NOT_READY}")
        found = raw_at(self.document, self.records_path or "") if self.is_enveloped else None
        has_records = not self.is_enveloped or bool(found and starts(found, _FILLED))
        if said := reported_failure(top, has_records=has_records or may_be_empty):
            raise SourceError(
                "The answer reports an error. Check the source's URL and credentials, or take "
                "the answer as it is with `paging: {type: none}`. "
                f"It says: {said}"
            )

    @cached_property
    def header(self) -> bytes | None:
        has_one = self.format is Format.DELIMITED and self._options.header_row != 0
        return self._lines[0] if has_one and not self.is_empty else None

    @cached_property
    def records(self) -> list[bytes]:
        """Its records, each as a line of JSON or as a row of a text file."""
        if self.is_empty:
            return []
        if self.unreadable:
            raise SourceError(
                f"The records of the answer cannot be found. {self.unreadable} "
                "Check the source's URL and `records`."
            )
        if self.document:
            return self._json_records()
        first = self._first or self
        if self.records_path and self.format is not Format.JSON:
            raise SourceError("The answer is not JSON, so it has no `records`. Check the URL.")
        if self.format not in (Format.JSON, Format.DELIMITED):
            raise SourceError(
                f"The answer is {self.format}, whose pages cannot be joined. Ask for JSON or "
                "CSV, or set `paging: {type: none}` to take the first page alone."
            )
        if not first.is_empty and (first.document or first.header != self.header):
            raise SourceError("A later page does not begin as the first does.")
        return self._lines[1:] if self.header else self._lines

    @cached_property
    def _lines(self) -> list[bytes]:
        check_limit(self._options.limits, "document_bytes", self.path.stat().st_size)
        content = self.path.read_bytes()
        if self.format is Format.DELIMITED:
            return _ROW.findall(content)
        return [line for line in content.splitlines() if line.strip()]

    def _json_records(self) -> list[bytes]:
        if self._first and self._first.format is Format.DELIMITED and not self._first.is_empty:
            raise SourceError("A later page does not begin as the first does.")
        path = self.records_path or ""
        found = Found([Raw(self.document)])
        if path != WHOLE_DOCUMENT:
            found = records_at(self.document, path)
        return [msgspec.json.format(each, indent=-1) for each in with_crs(found.records, found.crs)]
