"""One spelling for words and digits, in any script."""

import re
import unicodedata

import polars as pl

from timetiles_dagster.domain.values.cells import run_together

LETTER = "[A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u060b\u0620-\u065f\u066e-\u1fff\u3041-\ud7af]"
"""With the marks on it. Polars takes far longer to compile `\\p{L}`, and Python has none."""

UNSPACED = "[\u0e00-\u0e7f\u3041-\u9fff\uac00-\ud7af]"
"""The scripts that need no space between words."""

_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u093c\u200b-\u200f]")
_SAME_LETTERS = str.maketrans("øłđıæیکىة", "oldiaيكيه")
_ZEROS = "０٠۰०০๐၀௦"
_DIGITS = {chr(ord(zero) + digit): str(digit) for zero in _ZEROS for digit in range(10)}
DIGITS = "0-9" + "".join(_DIGITS)
"""For a class of characters."""

_SIGNS = dict(zip("．，：／－＋（）～〜٫،", ".,:/-+()~~.,", strict=True))
_DIRECTION_MARKS = dict.fromkeys("\u200e\u200f\u061c\u202a\u202b\u202c", "")
_PLAIN = _DIGITS | _SIGNS | _DIRECTION_MARKS


def fold(text: str) -> str:
    """The text without case and accents."""
    if text.isascii():
        return text.lower()
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", letters).translate(_SAME_LETTERS)


def words_of(text: str) -> list[str]:
    return re.findall(f"{LETTER}+", fold(text))


def with_plain_digits(cells: pl.Series) -> pl.Series:
    """Full-width, Arabic, Indian and Thai digits, and the signs between them, as ASCII."""
    if run_together(cells).isascii() or not cells.str.contains(f"[{''.join(_PLAIN)}]").any():
        return cells
    return cells.str.replace_many(_PLAIN)
