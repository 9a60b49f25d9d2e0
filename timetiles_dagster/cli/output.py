"""Printing. Users' text is never taken for markup or for a terminal's control codes."""

import re
import sys
from collections.abc import Iterable, Sequence

import pydantic_core
from rich import box
from rich.console import Console
from rich.table import Table

PIPE_WIDTH = 200


def _console(*, stderr: bool) -> Console:
    console = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = PIPE_WIDTH
    return console


out, errors = _console(stderr=False), _console(stderr=True)


def plain(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}"
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", str(value))


def say(text: str = "", style: str | None = None, console: Console = out) -> None:
    # Left unwrapped, so that a command in it can be copied.
    console.print(plain(text), style=style, soft_wrap=True)


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[object]], whole: Sequence[str] = ()
) -> None:
    """The `whole` columns are never wrapped, so that their cells can be copied."""
    rows = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, name in enumerate(header):
        is_count = any(isinstance(row[index], int) for row in rows)
        justify = "right" if is_count else "left"
        table.add_column(name, justify=justify, no_wrap=is_count or name in whole, overflow="fold")  # type: ignore[arg-type]
    for row in rows:
        table.add_row(*map(plain, row))
    out.print(table)


def print_json(value: object) -> None:
    sys.stdout.buffer.write(pydantic_core.to_json(value, indent=2, inf_nan_mode="null") + b"\n")
    sys.stdout.flush()
