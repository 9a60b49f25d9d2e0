"""Which encoding a text file has."""

import codecs
import re
from pathlib import Path

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.readers.formats import not_text

UTF_8 = "utf-8"

_SAMPLE_BYTES = 200_000
_CELL_END = re.compile(rb'[\r\n\t,;"\0\x01\x1f]')
# chardet disregards a mark if one broken character follows. UTF-32's begins as UTF-16's does.
_BYTE_ORDER_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    UTF_8: (codecs.BOM_UTF8,),
}
# What programs save tables in. In any of chardet's eras, a few accents often fit a rare one.
_CANDIDATES = (
    *("cp1252", "cp1250", "cp1254", "cp1257", "mac-roman", "iso8859-2"),
    *("cp932", "euc-jp", "gb18030", "big5", "cp949"),
    *("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"),
)
# A word in one of these has several such letters in a row. chardet would read `Poá` as Greek.
_OTHER_ALPHABETS = ("cp1251", "koi8-r", "cp1253", "cp1255", "cp1256", "cp874")
_WORD_IN_OTHER_ALPHABET = re.compile(rb"(?<![A-Za-z\x80-\xff])[\x80-\xff]{2}")
# chardet cannot be told which are usual. It would read `Bob’s` as `Bobís`, and `ë` as `ė`.
_WEIGHTS: dict[str | None, float] = {"cp1252": 1.5, "cp1257": 0.5}


def find_encoding(path: Path, setting: str | None) -> str:
    if not setting:
        return _detect(path)
    name = codecs.lookup(setting).name.removesuffix("-sig")
    # Any other is checked as it is decoded, but in UTF-8 a broken row costs only that row.
    if name == UTF_8 and _detect(path) != UTF_8:
        raise undecodable(name)
    return name


def encoding_notes(encoding: str, setting: str | None) -> list[str]:
    if setting or encoding.startswith("utf"):
        return []
    return [f"Guessed the encoding {encoding}. Set `encoding` if letters look wrong."]


def undecodable(encoding: str) -> BadInputError:
    return BadInputError(
        "wrong_encoding",
        f"The file is not valid {encoding} throughout. "
        "Save it as UTF-8, or set the dataset's encoding to the one it has.",
    )


def is_utf_8(text: bytes, errors: str = "strict") -> bool:
    try:
        text.decode(errors=errors)
    except UnicodeDecodeError:
        return False
    return True


def _detect(path: Path) -> str:
    with path.open("rb") as file:
        sample = file.read(_SAMPLE_BYTES)
    for name, marks in _BYTE_ORDER_MARKS.items():
        if sample.startswith(marks):
            return name
    is_wide = sample.count(0) > len(sample) / 5
    if not is_wide:
        cells = _accented_cells(path)
        # For one broken row, chardet would read a whole UTF-8 file as something else.
        if 2 * sum(is_utf_8(cell, "surrogatepass") for cell in cells) >= len(cells):
            return UTF_8
        sample = b" %b " % b" ".join(dict.fromkeys(cells))

    import chardet

    candidates = _CANDIDATES + (_OTHER_ALPHABETS if _WORD_IN_OTHER_ALPHABET.search(sample) else ())
    guesses = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=candidates, compat_names=False
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * _WEIGHTS.get(guess["encoding"], 1))
    if best["encoding"] is None:
        raise not_text()
    return best["encoding"]


def _accented_cells(path: Path) -> list[bytes]:
    """ASCII says nothing of the encoding and drowns what does, which may come late in the file."""
    lines = bytearray()
    with path.open("rb") as file:
        while len(lines) < _SAMPLE_BYTES and (chunk := file.read(_SAMPLE_BYTES)):
            chunk += file.readline(_SAMPLE_BYTES)
            if not chunk.isascii():
                lines += b"".join(line for line in chunk.splitlines(True) if not line.isascii())
    return [cell for cell in _CELL_END.split(bytes(lines)) if not cell.isascii()]
