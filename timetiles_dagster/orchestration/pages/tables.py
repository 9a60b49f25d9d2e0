"""Tables and lists, in the kinds of metadata that Dagster shows without a click."""

from collections.abc import Iterable, Sequence

import dagster as dg

from timetiles_dagster.orchestration.pages import markdown

LONGEST_CELL = 600
MOST_ROWS = 200
FOLDED_FROM = 1000
"""Dagster puts Markdown of this length behind a click."""

Shown = dg.TableMetadataValue | dg.MarkdownMetadataValue


def bullets(lines: Sequence[str]) -> Shown:
    listed = "\n".join(f"- {markdown.text(line)}" for line in lines) or "None."
    if len(listed) < FOLDED_FROM:
        return dg.MetadataValue.md(listed)
    return table([" "], ([line] for line in lines))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Shown:
    if not (shown := list(rows)):
        return bullets([])
    if (hidden := len(shown) - MOST_ROWS) > 0:
        shown[MOST_ROWS:] = [[f"and {hidden:,} more", *[None] * (len(header) - 1)]]
    return dg.MetadataValue.table(
        [dg.TableRecord(dict(zip(header, map(_cell, row), strict=True))) for row in shown],
        dg.TableSchema([dg.TableColumn(name) for name in header]),
    )


def _cell(value: object) -> str:
    if value is None:
        return ""
    text = f"{value:,}" if type(value) is int else str(value)
    return text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}…"
