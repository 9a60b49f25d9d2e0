"""The events that the page lists, and what their cells say about the columns."""

import json
from collections import Counter
from itertools import islice
from typing import Any

import polars as pl

from timetiles_dagster.domain.columns.schema import Schema
from timetiles_dagster.domain.dates import iso_text
from timetiles_dagster.outputs.html_report.grid import Grid
from timetiles_dagster.stages.description import roles_of
from timetiles_dagster.store.snapshot import Snapshot

LONGEST_TEXT = 160
CELLS_FOR_A_TITLE = 3


class Listing:
    def __init__(
        self,
        snapshot: Snapshot,
        listed: pl.DataFrame,
        grid: Grid,
        schema: Schema,
        *,
        is_combined: bool,
    ):
        self._schema, self._is_combined = schema, is_combined
        self._with_role = {name for names in schema.roles.values() for name in names}
        self._filled: Counter[str] = Counter()
        self._examples: dict[str, str] = {}
        points = dict(zip(listed["id"], _when_and_where(listed, grid).to_dicts(), strict=True))
        by_order = {}
        for row in snapshot.contents(list(points)):
            point = points[row.id]
            order = point.pop("rank"), row.job_id, row.row_number, row.id
            origin = {"file": row.file, "sheet": row.sheet, "row": row.row_number}
            by_order[order] = point | origin | self._read(row.title, row.data)
        self.events = [by_order[order] for order in sorted(by_order)]
        """In order of time, with the undated last."""

    def columns(self) -> list[dict[str, Any]]:
        return [
            {
                "name": column.name,
                "type": column.type or "empty",
                "roles": roles_of(column.name, self._schema.roles),
                "empty": len(self.events) - self._filled[column.name],
                "example": self._examples.get(column.name, ""),
            }
            for column in self._schema.columns
        ]

    def _read(self, title: str | None, data: str) -> dict[str, str]:
        # As text, a number keeps its digits.
        values = json.loads(data, parse_float=str, parse_int=str)
        self._filled.update(name for name, value in values.items() if value is not None)
        cells = {name: text for name, value in values.items() if (text := _text(value))}
        self._examples = cells | self._examples
        parts = [cells[name] for name in self._schema.roles.get("place", []) if name in cells]
        if self._is_combined:
            # The members may each name the town.
            parts = list(dict.fromkeys(part for cell in parts for part in cell.split(", ")))
        others = (f"{name}: {cells[name]}" for name in cells if name not in self._with_role)
        return {
            "title": shortened(title or ""),
            "cells": "" if title else shortened(" · ".join(islice(others, CELLS_FOR_A_TITLE))),
            "placeName": shortened(", ".join(parts)),
        }


def shortened(text: str, length: int = LONGEST_TEXT) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _when_and_where(listed: pl.DataFrame, grid: Grid) -> pl.DataFrame:
    at, precision, utc = (pl.col(f"occurred_{part}") for part in ("at", "precision", "utc"))
    time = iso_text(at.dt.truncate("1s"), precision, utc)
    return listed.select(
        *grid.numbered(listed),
        "latitude",
        "longitude",
        precision="location_precision",
        time=pl.when(precision == "minute")
        .then(time.str.replace(":00(Z?)$", "$1"))
        .otherwise(time),
        rank=at.rank("min").fill_null(pl.len()),
    )


def _text(value: object) -> str:
    """Nothing for a nested value, which no line has room for."""
    if isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, str) else ""
