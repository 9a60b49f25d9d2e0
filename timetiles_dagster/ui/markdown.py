"""Markdown in which users' text stays text."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence

_MARKUP = re.compile(r"[\\`*\[\]<>|~&#$]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|(?<=\d)[.)](?= |$)")
# Renderers find addresses even in escaped text, unless an invisible joiner breaks them up.
_ADDRESS = re.compile(r"(?i)@|:(?=/)|www(?=\.)")


def text(value: object) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(str(value).split()))
    return _ADDRESS.sub("\\g<0>\u2060", escaped)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [map(text, header), ["---"] * len(header), *(map(text, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def block(value: str) -> str:
    """Several lines, such as a message with commands to copy."""
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`+", value)), 3)
    return f"{fence}\n{value}\n{fence}"


def image(name: str, svg: str) -> str:
    return f"![{name}](data:image/svg+xml;base64,{b64encode(svg.encode()).decode()})"
