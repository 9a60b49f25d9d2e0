"""A request's address and values, with their placeholders filled in one pass.

What was filled in is never looked at again, so a feed's value stays text whatever is in it.
"""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from timetiles_dagster.domain.incremental.filling import Values
from timetiles_dagster.domain.incremental.placeholders import Placeholder, parse, placeholders_in

NEEDS_START = (
    "the first fetch has no watermark, and only a parameter that holds nothing else can be left "
    "out. Set `watermark.start`"
)
_SLOT = "\0"
"""Stands for a placeholder while the address is taken apart."""

Path = tuple[str | int, ...]


def filled_url(url: str, values: Values) -> str:
    template = parse(url)
    if not (placeholders := placeholders_in(template)):
        return "".join(map(str, template))
    outline = "".join(p.replace(_SLOT, "%00") if isinstance(p, str) else _SLOT for p in template)
    if re.match(rf"[^/?]*(//)?[^/?]*{_SLOT}", outline):
        raise ValueError("a placeholder can stand in the path or the query, but not in the host")
    waiting = iter(placeholders)

    def fill(part: str, *, is_path: bool = False) -> str | None:
        text, *rest = part.split(_SLOT)
        for after, placeholder in zip(rest, waiting, strict=False):
            if (value := values.text_of(placeholder)) is None:
                if is_path or part.partition("=")[2] != _SLOT:
                    raise ValueError(NEEDS_START)
                return None
            # The slashes of a format are the user's own.
            text += quote(value, safe="/" if is_path and placeholder.format else "") + after
        return text

    path, _, query = outline.partition("#")[0].partition("?")
    start = fill(path, is_path=True) or ""
    pairs = "&".join(filter(None, map(fill, query.split("&"))))
    return f"{start}?{pairs}" if pairs else start


def filled(value: Any, values: Values) -> Any:
    """Text or JSON, filled in at any depth. A key that holds just the watermark waits for one."""
    if isinstance(value, dict):
        kept = (key for key, each in value.items() if not _awaits_watermark(each, values))
        return {key: filled(value[key], values) for key in kept}
    if isinstance(value, list):
        return [filled(each, values) for each in value]
    if not isinstance(value, str):
        return value
    texts = [part if isinstance(part, str) else values.text_of(part) for part in parse(value)]
    if None in texts:
        raise ValueError(NEEDS_START)
    return "".join(map(str, texts))


def texts_in(value: Any, at: Path) -> Iterator[tuple[Path, str]]:
    """Each text in a piece of JSON, with the keys that lead to it."""
    if isinstance(value, str):
        yield at, value
    elif isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from texts_in(each, (*at, key))


def _awaits_watermark(value: Any, values: Values) -> bool:
    match parse(value) if isinstance(value, str) else None:
        case [Placeholder() as only]:
            return values.text_of(only) is None
    return False
