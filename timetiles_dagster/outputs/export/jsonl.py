"""JSON Lines: one event a line, with `data` nested."""

from typing import BinaryIO

import polars as pl

from timetiles_dagster.domain.events.event import json_lines
from timetiles_dagster.domain.threads import map_ahead
from timetiles_dagster.outputs.export.selection import Selection


def write(selection: Selection, output: BinaryIO) -> None:
    output.writelines(map_ahead(_lines, selection.batches()))


def _lines(events: pl.DataFrame) -> bytes:
    text: str = (json_lines(events) + "\n").str.join().item()
    return text.encode()
