"""Counting the members of JSON's arrays and objects before each of them costs memory."""

from collections import Counter

from timetiles_dagster.domain.files.file_options import Limits
from timetiles_dagster.domain.files.limits import check_limit

_BLOCK_CHARACTERS = 4_000_000
_AROUND_RECORDS = 10
"""The levels that an envelope may add to a record's own."""
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},'))


def check_width(text: str, limits: Limits) -> None:
    if len(text) <= limits.document_items or text.count(",") < limits.document_items:
        return
    import numpy as np

    open_commas: Counter[int] = Counter()
    depth, quotes, escape = 0, 0, b""
    for start in range(0, len(text), _BLOCK_CHARACTERS):
        block = (escape + text[start : start + _BLOCK_CHARACTERS].encode()).replace(b"\\\\", b"")
        escape = b"\\" * block.endswith(b"\\")
        marks = np.frombuffer(block.replace(b'\\"', b"").translate(None, _NOT_STRUCTURE), np.uint8)
        is_quote = marks == ord('"')
        in_string = (np.cumsum(is_quote, dtype=np.int32) + quotes) % 2 == 1
        quotes = (quotes + int(is_quote.sum())) % 2
        marks = marks[~in_string & ~is_quote]
        opens, commas = np.isin(marks, list(b"[{")), marks == ord(",")
        steps = opens.astype(np.int8) - (~opens & ~commas)
        depths = depth + np.cumsum(steps, dtype=np.int32)
        depth, deepest = depth + int(steps.sum()), int(depths.max(initial=0))
        check_limit(limits, "nesting", deepest - _AROUND_RECORDS)
        for level in range(1, deepest + 1):
            is_opening = opens[(depths == level) & (opens | commas)]
            edges = np.concatenate([[-1], np.flatnonzero(is_opening), [len(is_opening)]])
            counts = np.diff(edges) - 1
            counts[0] += open_commas[level]
            open_commas[level] = int(counts[-1])
            check_limit(limits, "document_items", int(counts.max()) + 1)
