"""Turning a file's bytes into blocks of whole lines in UTF-8."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import polars as pl

from timetiles_dagster.domain.files.file_options import Limits
from timetiles_dagster.domain.files.limits import past_limit
from timetiles_dagster.readers.encoding import UTF_8, undecodable
from timetiles_dagster.readers.formats import not_text

UNDECODABLE = "\uffff"
"""Stands for bytes that are not UTF-8 in a file that otherwise is. No text holds it."""

BLOCK_BYTES = 6_000_000
_LONG_CELLS_IN_A_LINE = 64
_SURROGATE = re.compile("[\ud800-\udfff]")
_ENCODED_SURROGATE = re.compile(rb"\xed[\xa0-\xbf][\x80-\xbf]")
_CONTROLS = re.compile(rb"\0{1,8}|[\x02-\x08\x0e-\x19\x1b-\x1d]")


class Blocks:
    """Iterates over a file's text in blocks that end with a line end."""

    def __init__(self, path: Path, encoding: str, limits: Limits) -> None:
        self._path, self._encoding, self._limits = path, encoding, limits
        self.replaced_characters = False

    def __iter__(self) -> Iterator[bytes]:
        chunks = self._chunks()
        text = next(chunks, b"").removeprefix(codecs.BOM_UTF8)
        _refuse_binary(text[:4096])
        # A block is `start`, which the one before left over, and `text` up to its last line end.
        start = b""
        for chunk in chunks:
            if b"\n" not in text:
                start, text = b"", start + text
            # A carriage return at the very end may be the first half of a line end.
            if end := (text.rfind(b"\n") + 1) or (text.rfind(b"\r", 0, -1) + 1):
                yield self._storable(start + memoryview(text)[:end])
            elif len(text) > _LONG_CELLS_IN_A_LINE * self._limits.cell_characters:
                finding = f"A line runs on for more than {len(text):,} bytes"
                raise past_limit(self._limits, "cell_characters", finding)
            start, text = text[end:], chunk
        text = start + text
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
                raise undecodable(self._encoding) from error

    def _storable(self, block: bytes) -> bytes:
        if b"\0" not in block and (block.isascii() or _is_text(block)):
            return block
        replacement = "\ufffd".encode()
        cleaned = _ENCODED_SURROGATE.sub(replacement, block).replace(b"\0", replacement)
        self.replaced_characters |= cleaned != block
        return _SURROGATE.sub(UNDECODABLE, cleaned.decode(errors="surrogateescape")).encode()


def _is_text(block: bytes) -> bool:
    """Whether it is UTF-8, which polars checks several times as fast as Python decodes it."""
    try:
        pl.Series([block]).cast(pl.String)
    except pl.exceptions.PolarsError:
        return False
    return True


def _refuse_binary(start: bytes) -> None:
    if len(_CONTROLS.findall(start)) > 2 + len(start) / 25 or (start and not start.strip(b"\0")):
        raise not_text()
