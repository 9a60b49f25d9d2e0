"""A reply that is no data often quotes the request, and with it a key."""

import re
from collections.abc import Collection
from pathlib import Path

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.file_options import FileOptions
from timetiles_dagster.domain.secrets import masked
from timetiles_dagster.readers.trying import layouts_of

LARGEST_BYTES = 8_000_000
MOST_LINES = 5
_DATE = re.compile(r"\d{4}-\d\d|\d[./]\d\d?[./]\d|\b(19|20)\d\d\b|\b1\d{9}")


def mask_error_reply(path: Path, options: FileOptions, secrets: Collection[str]) -> None:
    """Rows are never changed, as a value in them may only look like a secret."""
    if path.stat().st_size > LARGEST_BYTES:
        return
    text = path.read_bytes().decode(errors="surrogateescape")
    if (safe := masked(text, secrets)) != text and not _holds_rows(path, options, safe):
        path.write_bytes(safe.encode(errors="surrogateescape"))


def _holds_rows(path: Path, options: FileOptions, text: str) -> bool:
    try:
        layouts = layouts_of(path, options)
    except BadInputError:
        return False
    least = 1 if _DATE.search(text) else MOST_LINES + 1
    return any(layout.rows >= least and len(layout.columns) > 1 for layout in layouts)
