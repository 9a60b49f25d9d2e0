"""Which encoding a text file has."""

import codecs
import re
from functools import lru_cache
from math import sqrt
from pathlib import Path
from typing import NamedTuple

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.question import Question
from timetiles_dagster.readers.file_version import FileVersion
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
# What programs save tables in. Among all that chardet knows, a few accents often fit a rare one.
_CANDIDATES = (
    *(f"cp{page}" for page in range(1250, 1259)),
    *("cp874", "mac-roman", "iso8859-2", "koi8-r", "cp932", "euc-jp", "gb18030", "big5", "cp949"),
    *("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"),
)
# Two answers tie within this share of the better score for one word, half of that for four
# words, and so on. Below the noise, chardet has recognised nothing.
_TIE_MARGIN, _NOISE = 0.7, 0.001
_CONTROL = re.compile("[\x80-\x9f]")
_USUAL = "cp1252"
_SHOWN_CHARACTERS = 30


class _Guess(NamedTuple):
    encoding: str
    question: Question | None = None


def find_encoding(path: Path, setting: str | None) -> str:
    if not setting:
        return _guess(FileVersion.of(path)).encoding
    name = codecs.lookup(setting).name.removesuffix("-sig")
    # Any other is checked as it is decoded, but in UTF-8 a broken row costs only that row.
    if name == UTF_8 and find_encoding(path, None) != UTF_8:
        raise undecodable(name)
    # A dataset remembers its encoding, and its publisher may go over to UTF-8 one day.
    cells = [] if name.startswith("utf") else _accented_cells(path)
    return UTF_8 if cells and all(map(is_utf_8, cells)) else name


def encoding_notes(encoding: str, setting: str | None) -> list[str]:
    if setting and encoding != codecs.lookup(setting).name.removesuffix("-sig"):
        return [f"The file is UTF-8, so the encoding {setting} that is set is not used."]
    if setting or encoding.startswith("utf"):
        return []
    return [f"Guessed the encoding {encoding}. Set `encoding` if letters look wrong."]


def encoding_question(path: Path, setting: str | None) -> Question | None:
    return None if setting else _guess(FileVersion.of(path)).question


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


@lru_cache(maxsize=16)
def _guess(version: FileVersion) -> _Guess:
    with version.path.open("rb") as file:
        start = file.read(_SAMPLE_BYTES)
    for name, marks in _BYTE_ORDER_MARKS.items():
        if start.startswith(marks):
            return _Guess(name)
    # UTF-16 has a NUL beside each Latin letter, and in any script beside each line end.
    if start.count(0) > len(start) / 5 or start.count(b"\n\0") > max(1, start.count(b"\n") / 2):
        return _Guess(next(iter(_scores(start))))
    cells = _accented_cells(version.path)
    # For one broken row, chardet would read a whole UTF-8 file as something else.
    if 2 * sum(is_utf_8(cell, "surrogatepass") for cell in cells) >= len(cells):
        return _Guess(UTF_8)
    sample = b" %b " % b" ".join(cells)
    scores = _scores(sample)
    words = [word for word in dict.fromkeys(sample.split()) if not word.isascii()]
    best, *others = scores
    # The ISO encodings read some of Windows' letters as control characters, which spell nothing.
    others = [name for name in others if not _CONTROL.search(sample.decode(name, "replace"))]
    least = scores[best] * (1 - _TIE_MARGIN / sqrt(len(words))) - _NOISE
    # The answer holds for later files too, so the commonest encoding is always on offer.
    offered = [name for name in (_USUAL, best, *others[:1]) if name in scores]
    if len(_readings([name for name in offered if scores[name] >= least], words)) == 1:
        return _Guess(best)
    return _Guess(best, _question(_readings(offered, words)))


def _scores(sample: bytes) -> dict[str, float]:
    """The best comes first."""
    import chardet

    guesses = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=_CANDIDATES, compat_names=False
    )
    if guesses[0]["encoding"] is None:
        raise not_text()
    return {name: guess["confidence"] for guess in guesses if (name := guess["encoding"])}


def _readings(names: list[str], words: list[bytes]) -> dict[str, list[str]]:
    """The words in each encoding that spells them in a way of its own."""
    readings: dict[str, list[str]] = {}
    for name in names:
        if (reading := [word.decode(name, "replace") for word in words]) not in readings.values():
            readings[name] = reading
    return readings


def _question(readings: dict[str, list[str]]) -> Question:
    names = list(readings)
    by_word = zip(*(readings[name] for name in names), strict=True)
    spellings = max(by_word, key=lambda each: (len(set(each)), min(len(each[0]), 6)))
    choices = {
        f"encoding={name}": f'"{word[:_SHOWN_CHARACTERS]}" in {name}'
        for word, name in zip(spellings, names, strict=True)
    }
    shown = " or ".join(choices.values())
    return Question(
        reason="ambiguous_encoding",
        text=f"The file fits more than one encoding. The same word reads {shown}. "
        "If none is right, set the encoding that the file has, or save it as UTF-8.",
        choices=choices,
    )


def _accented_cells(path: Path) -> list[bytes]:
    """ASCII says nothing of the encoding and drowns what does, which may come late in the file."""
    lines = bytearray()
    with path.open("rb") as file:
        while len(lines) < _SAMPLE_BYTES and (chunk := file.read(_SAMPLE_BYTES)):
            chunk += file.readline(_SAMPLE_BYTES)
            if not chunk.isascii():
                lines += b"".join(line for line in chunk.splitlines(True) if not line.isascii())
    return [cell for cell in _CELL_END.split(bytes(lines)) if not cell.isascii()]
