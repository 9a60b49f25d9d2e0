"""A reply often quotes the request, and with it a key. It is stored without."""

import re
from collections.abc import Collection
from pathlib import Path

from timetiles_dagster.domain.errors import BadInputError, SourceError
from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.secrets import masked, without
from timetiles_dagster.readers.formats import Format, recognise
from timetiles_dagster.readers.json.error_responses import TROUBLE
from timetiles_dagster.readers.trying import layouts_of

LARGEST_ERROR_BYTES = 8_000_000
BLOCK_BYTES = 1_000_000
MOST_LINES = 5
_TEXT_FORMATS = (Format.JSON, Format.DELIMITED, Format.XML, Format.WEB_PAGE, Format.CALENDAR)
_DATE = re.compile(r"\d{4}-\d\d|\d[./]\d\d?[./]\d|\b(19|20)\d\d\b|\b1\d{9}")


def mask_reply(
    path: Path, options: FileOptions, credentials: Collection[str], keys: Collection[str]
) -> None:
    """Mask the credentials in a reply. Rows lose only `keys`, as a value may look like others."""
    if path.stat().st_size <= LARGEST_ERROR_BYTES:
        text = _text(path.read_bytes())
        if (safe := masked(text, credentials)) == text:
            return
        rows = _rows(path, options, safe)
        if not rows:
            path.write_bytes(_bytes(safe))
            return
        if rows == 1 and TROUBLE.search(text) and without(text, keys or credentials) != text:
            raise SourceError(
                "The answer quotes the credentials in an error. Check them. "
                f"It says: {' '.join(safe[:500].split())}"
            )
    if keys and _is_text(path, options):
        draft = path.with_suffix(".masked")
        with path.open("rb") as reply, draft.open("wb") as copy:
            while lines := reply.readlines(BLOCK_BYTES):
                copy.write(_bytes(without(_text(b"".join(lines)), keys)))
        draft.replace(path)


def _rows(path: Path, options: FileOptions, text: str) -> int:
    """How many rows the reply has. A few lines with no date in them are words, and no table."""
    try:
        rows = sum(each.rows for each in layouts_of(path, options) if len(each.columns) > 1)
    except BadInputError:
        return 0
    return rows if rows > MOST_LINES or _DATE.search(text) else 0


def _is_text(path: Path, options: FileOptions) -> bool:
    try:
        return recognise(path, options.limits) in _TEXT_FORMATS
    except BadInputError:
        return True


def _text(content: bytes) -> str:
    return content.decode(errors="surrogateescape")


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
