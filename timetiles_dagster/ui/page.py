"""A page is named entries: numbers, plain text, Markdown and tables."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from timetiles_dagster.ui import markdown

LONGEST_CELL = 1000
MOST_ROWS = 200
FOLDED_FROM = 1000
"""Dagster puts Markdown of this length behind a click."""


class Markdown(NamedTuple):
    text: str


class Grid(NamedTuple):
    header: Sequence[str]
    rows: list[list[str]]


Entry = int | float | str | Markdown | Grid
Page = dict[str, Entry]


def bullets(lines: Sequence[str]) -> Entry:
    listed = "\n".join(f"- {markdown.text(line)}" for line in lines) or "None."
    if len(listed) < FOLDED_FROM:
        return Markdown(listed)
    return table([" "], ([line] for line in lines))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Entry:
    if not (shown := list(rows)):
        return bullets([])
    if (hidden := len(shown) - MOST_ROWS) > 0:
        shown[MOST_ROWS:] = [[f"and {hidden:,} more", *[None] * (len(header) - 1)]]
    return Grid(header, [list(map(_cell, row)) for row in shown])


def _cell(value: object) -> str:
    if value is None:
        return ""
    text = f"{value:,}" if type(value) is int else str(value)
    return text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}…"
