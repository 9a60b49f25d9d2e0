"""Markdown in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence

LONGEST_CELL = 300


def text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}"
    line = " ".join(str(value).split())
    line = line if len(line) <= LONGEST_CELL else f"{line[:LONGEST_CELL]}…"
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", line)
    # Renderers find addresses even in escaped text, unless an invisible joiner breaks them up.
    return re.sub(r"(?i)(\\@|\\:(?=\\/)|www(?=\\\.))", "\\1\u2060", escaped)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [map(text, header), ["---"] * len(header), *(map(text, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def block(value: str) -> str:
    """Several lines, such as a message with commands to copy."""
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`+", value)), 3)
    return f"{fence}\n{value}\n{fence}"
