"""Markdown in which users' text stays text."""

import re
from base64 import b64encode


def text(value: str) -> str:
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(value.split()))
    # Renderers find addresses even in escaped text, unless an invisible joiner breaks them up.
    return re.sub(r"(?i)(\\@|\\:(?=\\/)|www(?=\\\.))", "\\1\u2060", escaped)


def block(value: str) -> str:
    """Several lines, such as a message with commands to copy."""
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`+", value)), 3)
    return f"{fence}\n{value}\n{fence}"


def image(name: str, svg: str) -> str:
    return f"![{name}](data:image/svg+xml;base64,{b64encode(svg.encode()).decode()})"
