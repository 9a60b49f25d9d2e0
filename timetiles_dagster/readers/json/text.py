"""A file's text, made into JSON that a strict parser and both databases take."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.limits import check_limit
from timetiles_dagster.readers.encoding import encoding_notes, find_encoding
from timetiles_dagster.readers.json.width import check_width

BLOCK_CHARACTERS = 8_000_000
_REPLACED = "Replaced NUL, half of a surrogate pair or a broken character with U+FFFD."
_TRAILING_COMMA = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|,(?=\s*+[\]}])')
_NEXT_DOCUMENT = re.compile(r"[\s,]*(?=[\[{])")
_scan = json.JSONDecoder(parse_int=str, object_pairs_hook=len).raw_decode
_REMARKS = re.compile(r"(?:\s*(?:```|//).*\n)+")
_MAY_BE_UNSTORABLE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_ESCAPE = re.compile(
    r"\\(?:ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(u0000|ud[89a-f][0-9a-f]{2})|\\)", re.IGNORECASE
)
_UP_TO_NON_FINITE = re.compile(
    r'((?:[^"NI+-]++|"(?:[^"\\\n]|\\.)*+"?|(?!NaN|[+-]?Infinity)[NI+-])*+)(NaN|[+-]?Infinity|\Z)'
)


class Text:
    def __init__(self, path: Path, options: FileOptions) -> None:
        self._path, self._limits = path, options.limits
        self._encoding = find_encoding(path, options.encoding)
        self.notes = dict.fromkeys(encoding_notes(self._encoding, options.encoding))

    def head(self) -> str:
        with self._path.open(encoding=self._encoding, errors="replace") as file:
            return strict_json(file.read(BLOCK_CHARACTERS), self.notes)

    def whole(self) -> str:
        check_limit(self._limits, "document_bytes", self._path.stat().st_size)
        text = self._path.read_text(self._encoding, errors="replace")
        check_width(text, self._limits)
        return strict_json(text, self.notes)

    def blocks(self) -> Iterator[str]:
        """The text in blocks, each of which ends with a whole line."""
        with self._path.open(encoding=self._encoding, errors="replace") as file:
            while block := file.read(BLOCK_CHARACTERS):
                rest = file.readline(self._limits.document_bytes + 1)
                check_limit(self._limits, "document_bytes", len(rest))
                for line in (block + rest).split("\n") if len(rest) > BLOCK_CHARACTERS else ():
                    check_width(line, self._limits)
                yield strict_json(block + rest, self.notes)


def strict_json(text: str, notes: dict[str, None]) -> str:
    # DOS ends a file with Ctrl-Z, and a GeoJSON sequence starts each record with U+001E.
    text = text.removeprefix("\ufeff").removesuffix("\x1a").replace("\x1e", "")
    if remarks := _REMARKS.match(text):
        notes["Skipped a comment or a Markdown fence around the JSON."] = None
        text = text[remarks.end() :]
    if "```" in text[-20:]:
        text = text.rstrip().removesuffix("```")
    text = text.replace("\0", "\ufffd")
    if _MAY_BE_UNSTORABLE.search(text):
        text = _ESCAPE.sub(lambda escape: "\ufffd" if escape[1] else escape[0], text)
    if "\ufffd" in text:
        notes[_REPLACED] = None
    return _finite(text)


def mended(text: str) -> str:
    """The text as one document, and with no comma before a closing bracket."""
    text = _TRAILING_COMMA.sub(lambda found: found[1] or "", text)
    documents = _one_after_another(text)
    return f"[{','.join(documents)}]" if len(documents) > 1 else text


def _one_after_another(text: str) -> list[str]:
    """The documents that a loop has appended to one file. Empty unless all are whole."""
    documents, end = [], 0
    while found := _NEXT_DOCUMENT.match(text, end):
        try:
            _, end = _scan(text, found.end())
        except ValueError:
            return []
        documents.append(text[found.end() : end])
    return [] if text[end:].strip() else documents


def _finite(text: str) -> str:
    """The text with null for NaN and Infinity, which Python and JavaScript programs write."""
    if "NaN" not in text and "Infinity" not in text:
        return text
    return _UP_TO_NON_FINITE.sub(lambda found: found[1] + ("null" if found[2] else ""), text)
