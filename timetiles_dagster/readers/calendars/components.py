"""A calendar's lines, grouped by BEGIN and END.

icalendar splits each line. Its own grouping would let one broken block cost the whole file, and
would keep one file's time zones for the next.
"""

import quopri
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from icalendar import Parameters
from icalendar.parser import Contentline

from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.limits import check_limit
from timetiles_dagster.readers.encoding import (
    UTF_8,
    encoding_notes,
    encoding_question,
    find_encoding,
    is_utf_8,
)
from timetiles_dagster.readers.xml.source import Source

_FOLD = re.compile(rb"(?:\r*\n|\r)[ \t]")
_QUOTED = re.compile(rb"(?im)^([\w-]++;[^:\n]*QUOTED-PRINTABLE[^:\n]*+:)((?:.*=\r?\n)*.*)")
_NAME = re.compile(r"[A-Za-z][\w-]*(?=[:;])")
_OUTERMOST = {"VEVENT", "VTODO", "VJOURNAL", "VFREEBUSY", "VTIMEZONE"}


class Property(NamedTuple):
    parameters: Parameters
    value: str


@dataclass(eq=False)
class Component:
    kind: str
    properties: dict[str, list[Property]] = field(default_factory=dict)
    parts: list["Component"] = field(default_factory=list)
    is_closed: bool = False
    unreadable: list[str] = field(default_factory=list)
    """The lines that are no property."""

    def all(self, name: str) -> list[Property]:
        return self.properties.get(name, [])

    def first(self, name: str) -> Property | None:
        return next(iter(self.all(name)), None)

    def text(self, name: str) -> str:
        return found.value if (found := self.first(name)) else ""


def read_text(path: Path, options: FileOptions) -> Source:
    """The calendar's text, with each property on one line."""
    check_limit(options.limits, "document_bytes", path.stat().st_size)
    encoding = find_encoding(path, options.encoding)
    content, notes = path.read_bytes(), encoding_notes(encoding, options.encoding)
    question = encoding_question(path, options.encoding)
    if encoding.startswith(("utf-16", "utf-32")):
        content, encoding = content.decode(encoding, "replace").encode(), UTF_8
    # A line may be folded in the middle of a character.
    content = _QUOTED.sub(_unquoted, _FOLD.sub(b"", content))
    if is_utf_8(content):
        encoding, notes, question = UTF_8, [], None
    text = content.decode(encoding, "replace").replace("\0", "\ufffd").replace("\ufeff", "")
    if "\ufffd" in text:
        notes.append("Some characters could not be read, and became \ufffd.")
    return Source(text, notes, question)


def _unquoted(line: re.Match[bytes]) -> bytes:
    """A property with its value decoded, as older programs write quoted-printable."""
    return line[1] + re.sub(rb"\r?\n", rb"\\n", quopri.decodestring(line[2].rstrip()))


def calendars_in(text: str) -> Iterator[Component]:
    """The file's calendars, after one that only holds what stands before the first."""
    stack = [Component("VCALENDAR")]
    for line in filter(None, map(str.strip, re.split(r"[\r\n]+", text))):
        word, _, kind = (part.strip() for part in line[:40].upper().partition(":"))
        if (word, kind) == ("BEGIN", "VCALENDAR"):
            yield stack[0]
            stack = [Component(kind)]
        elif word == "BEGIN":
            del stack[1 if kind in _OUTERMOST else 2 :]
            stack[-1].parts.append(part := Component(kind))
            stack.append(part)
        elif word == "END":
            for depth, component in enumerate(stack):
                if component.kind == kind:
                    component.is_closed = True
                    del stack[max(depth, 1) :]
        else:
            _add(stack[-1], line)
    yield stack[0]


def _add(component: Component, line: str) -> None:
    try:
        name, parameters, value = Contentline(line).parts()  # type: ignore[no-untyped-call]
    except ValueError:
        name = ""
    if not (name and _NAME.match(line)):
        component.unreadable.append(line)
    elif value.strip():
        found = Property(parameters, value.strip())
        component.properties.setdefault(name.upper(), []).append(found)
