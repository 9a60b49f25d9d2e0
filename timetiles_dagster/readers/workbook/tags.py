"""An XML part's opening tags, one by one. A tree of it would take many times its size."""

from collections.abc import Iterator
from typing import IO
from xml.parsers import expat

Tag = tuple[str, dict[str, str]]
"""Its name and attributes, without namespace prefixes."""

_CHUNK_BYTES = 100_000


def start_tags(xml: IO[bytes]) -> Iterator[Tag]:
    found: list[Tag] = []
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda name, facts: found.append(
        (_local(name), {_local(key): value for key, value in facts.items()})
    )
    while chunk := xml.read(_CHUNK_BYTES):
        parser.Parse(chunk)
        yield from found
        found.clear()
    parser.Parse(b"", True)
    yield from found


def _local(name: str) -> str:
    return name.rpartition(":")[2]
