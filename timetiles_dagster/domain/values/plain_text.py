"""One spelling for text that looks the same, however a keyboard, a Mac or a web page wrote it."""

from functools import lru_cache

import polars as pl

from timetiles_dagster.domain.values.cells import patch, run_together

_ODD_SPACES = r"[\p{Zs}--\x20]"
# Hints for line breaks and for the direction of writing. The joiners U+200C and U+200D are not
# among them, as they spell Persian words and emoji.
_UNSEEN = r"[\xAD\u061C\u200B\u200E\u200F\u202A-\u202E\u2060\u2066-\u2069\uFEFF]"
# Composing is slow, and never changes these letters and signs of the common scripts.
_MAY_CHANGE = (
    r"[^\x00-\x9F\xA1-\xAC\xAE-\u02FF\u0388-\u0482\u05D0-\u05EA\u0620-\u064A\u0671-\u06D3"
    r"\u1E00-\u1EFF\u2010-\u2027\u20A0-\u20C0"
    r"\u3001-\u3029\u3041-\u3096\u30A0-\u30FF\u4E00-\u9FFF\uAC00-\uD7A3]"
)


def plain_text(cells: pl.Series) -> pl.Series:
    """With composed accents (NFC), ordinary spaces and no unseen marks. Null if nothing is left."""
    if run_together(cells).isascii():
        return cells
    return patch(cells, cells.str.contains(_MAY_CHANGE), cells, _respell)


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    return name if name.isascii() else plain_text(pl.Series([name]))[0] or name


def _respell(cells: pl.Series) -> pl.Series:
    seen = cells.str.replace_all(_UNSEEN, "").str.replace_all(_ODD_SPACES, " ")
    return seen.str.normalize("NFC").str.strip_chars().replace("", None)
