"""The text of an XML file or a web page, in the encoding that it declares."""

import codecs
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.limits import past_limit
from timetiles_dagster.domain.files.table import Layout
from timetiles_dagster.domain.question import Question
from timetiles_dagster.readers.encoding import (
    encoding_notes,
    encoding_question,
    find_encoding,
    is_utf_8,
)

_HEAD_BYTES = 8192
_DECLARED = re.compile(
    rb"""(?i)<(?:\?xml[^<>]*encoding|meta[^<>]*charset)\s*=\s*["']?([\w-]{1,30})"""
)
# Files that declare the one are written in the other, which is how browsers read them.
_SUPERSETS = {
    **{"iso8859-1": "cp1252", "iso8859-9": "cp1254", "tis-620": "cp874"},
    **{"shift_jis": "cp932", "gb2312": "gb18030", "gbk": "gb18030", "euc_kr": "cp949"},
}
_CONTROLS = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffd-\uffff]")


class Source(NamedTuple):
    text: str
    notes: list[str]
    question: Question | None

    def described(self, layout: Layout) -> Layout:
        notes = [*layout.notes, *self.notes]
        return layout.model_copy(
            update={"notes": notes, "question": self.question or layout.question}
        )


def read_source(path: Path, options: FileOptions) -> Source:
    limits, size = options.limits, path.stat().st_size
    if size > limits.document_bytes:
        raise past_limit(limits, "document_bytes", f"The document has {size:,} bytes")
    stated = options.encoding or _declared(path)
    encoding = find_encoding(path, stated)
    text = path.read_text(encoding, errors="replace").lstrip("\ufeff").strip().removesuffix("\x1a")
    if (items := text.count("<") - text.count("</") + text.count('="')) > limits.document_items:
        finding = f"The document has about {items:,} elements and attributes"
        raise past_limit(limits, "document_items", finding)
    text, replaced = _CONTROLS.subn("\ufffd", text)
    notes = encoding_notes(encoding, stated)
    notes += ["Replaced a control character or a broken one with U+FFFD."] * bool(replaced)
    return Source(text, notes, encoding_question(path, stated))


def _declared(path: Path) -> str | None:
    """The encoding that it declares, unless its bytes are UTF-8: templates declare any."""
    content = path.read_bytes()
    is_plain = is_utf_8(content) and not content.isascii()
    found = None if is_plain else _DECLARED.search(content, 0, _HEAD_BYTES)
    with suppress(LookupError, ValueError):
        name = codecs.lookup(found[1].decode() if found else "utf-8").name
        if not name.startswith(("utf", "ascii")) and b"<a.b>\\u".decode(name) == "<a.b>\\u":
            return _SUPERSETS.get(name, name)
    return None
