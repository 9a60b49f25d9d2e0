"""Turning a file's bytes into blocks of whole lines in UTF-8."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.file_options import Limits
from timetiles_dagster.readers.limits import past_limit

UTF_8 = "utf-8"
UNDECODABLE = "\uffff"
"""Stands for bytes that are not UTF-8 in a file that otherwise is. No text holds it."""

BLOCK_BYTES = 6_000_000
_SAMPLE_BYTES = 200_000
_LONG_CELLS_IN_A_LINE = 64
# UTF-32's marks come first, as one of them starts with UTF-16's.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: UTF_8,
}
# What programs save tables in. Among all that chardet knows, a few accents often fit a rare one.
_CANDIDATES = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp874", "mac-roman"),
    *("iso8859-2", "koi8-r", "cp932", "euc-jp", "gb18030", "big5", "cp949"),
    *("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"),
)
_WESTERN = "cp1252"
_WESTERN_SIGNS = "‘’“”–—…•€™".encode(_WESTERN)
_NEAR_TIE = 0.75
_WORD_END = re.compile(rb'[\s,;"]')
_SURROGATE = re.compile("[\ud800-\udfff]")
_ENCODED_SURROGATE = re.compile(rb"\xed[\xa0-\xbf][\x80-\xbf]")
_CONTROLS = re.compile(rb"\0{1,8}|[\x02-\x08\x0e-\x19\x1b-\x1d]")


def find_encoding(path: Path, setting: str | None) -> str:
    with path.open("rb") as file:
        start = file.read(_SAMPLE_BYTES)
    marked = next(
        (name for mark, name in _BYTE_ORDER_MARKS.items() if start.startswith(mark)), None
    )
    if setting:
        name = codecs.lookup(setting).name.removesuffix("-sig")
        if name == UTF_8 and marked != UTF_8 and not _is_utf_8(_accented_lines(path)):
            raise _undecodable(name)
        return name
    if marked:
        return marked
    if start.count(0) > len(start) / 5:
        return _detect(start)
    refuse_binary(start)
    sample = _accented_lines(path)
    if _is_utf_8(sample):
        return UTF_8
    # Curly quotes and dashes say nothing of a language, and chardet would read `it’s` as `itís`.
    if sample.translate(None, _WESTERN_SIGNS).isascii():
        return _WESTERN
    return _detect(b" ".join(word for word in _WORD_END.split(sample) if not word.isascii()))


def refuse_binary(start: bytes) -> None:
    start = start[:4096]
    if len(_CONTROLS.findall(start)) > 2 + len(start) / 25 or not start.strip(b"\0"):
        raise _not_text()


class Blocks:
    """Iterates over a file's text in blocks that end with a line end."""

    def __init__(self, path: Path, encoding: str, limits: Limits) -> None:
        self._path, self._encoding, self._limits = path, encoding, limits
        self.replaced_characters = False

    def __iter__(self) -> Iterator[bytes]:
        chunks = self._chunks()
        text = next(chunks, b"").removeprefix(codecs.BOM_UTF8)
        for chunk in chunks:
            # A carriage return at the very end may be the first half of a line end.
            if end := (text.rfind(b"\n") + 1) or (text.rfind(b"\r", 0, -1) + 1):
                yield self._storable(text[:end])
            elif len(text) > _LONG_CELLS_IN_A_LINE * self._limits.cell_characters:
                finding = f"A line runs on for more than {len(text):,} bytes"
                raise past_limit(self._limits, "cell_characters", finding)
            text = text[end:] + chunk
        # DOS ends a file with Ctrl-Z.
        text = text.removesuffix(b"\x1a")
        yield self._storable(text if text.endswith((b"\n", b"\r")) else text + b"\n")

    def _chunks(self) -> Iterator[bytes]:
        with self._path.open("rb") as file:
            chunks = iter(partial(file.read, BLOCK_BYTES), b"")
            if self._encoding == UTF_8:
                yield from chunks
                return
            try:
                for text in codecs.iterdecode(chunks, self._encoding, "surrogatepass"):
                    yield text.encode(errors="surrogatepass")
            except UnicodeError as error:
                raise _undecodable(self._encoding) from error

    def _storable(self, block: bytes) -> bytes:
        if b"\0" not in block and (block.isascii() or _is_valid(block)):
            return block
        replacement = "\ufffd".encode()
        cleaned = _ENCODED_SURROGATE.sub(replacement, block).replace(b"\0", replacement)
        self.replaced_characters |= cleaned != block
        return _SURROGATE.sub(UNDECODABLE, cleaned.decode(errors="surrogateescape")).encode()


def _is_valid(block: bytes) -> bool:
    try:
        block.decode()
    except UnicodeDecodeError:
        return False
    return True


def _accented_lines(path: Path) -> bytes:
    """Only lines that are not ASCII say anything of the encoding, and they may come late."""
    sample = bytearray()
    with path.open("rb") as file:
        while len(sample) < _SAMPLE_BYTES and (chunk := file.read(_SAMPLE_BYTES)):
            chunk += file.readline(_SAMPLE_BYTES)
            if not chunk.isascii():
                sample += b"".join(line for line in chunk.splitlines(True) if not line.isascii())
    return bytes(sample)


def _is_utf_8(sample: bytes) -> bool:
    """Other encodings are seldom valid UTF-8 by chance, so a few broken lines do not count."""
    lines = _ENCODED_SURROGATE.sub(b"", sample).splitlines()
    return 2 * sum(map(_is_valid, lines)) >= len(lines)


def _detect(sample: bytes) -> str:
    import chardet

    guesses = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=_CANDIDATES, compat_names=False
    )
    # chardet has no parameter for breaking a tie, and would read `España` as `Espańa`.
    least = _NEAR_TIE * guesses[0]["confidence"]
    close = [guess["encoding"] for guess in guesses if guess["confidence"] >= least]
    if close[0] is None:
        raise _not_text()
    return _WESTERN if _WESTERN in close else codecs.lookup(close[0]).name


def _not_text() -> BadInputError:
    return BadInputError(
        "not_a_table", "The file is neither text nor a workbook. Save the table as CSV or xlsx."
    )


def _undecodable(encoding: str) -> BadInputError:
    return BadInputError(
        "wrong_encoding",
        f"The file is not valid {encoding} throughout. "
        "Save it as UTF-8, or set the dataset's encoding to the one it has.",
    )
