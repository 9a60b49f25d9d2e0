"""A layer of KML or GPX, in which every value is text."""

from dataclasses import dataclass, field
from math import isfinite
from typing import Any, NamedTuple

import msgspec
import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.files.file_options import Limits
from timetiles_dagster.domain.files.limits import check_limit
from timetiles_dagster.domain.files.table import BatchSink, Column, Layout, Origin
from timetiles_dagster.domain.values.cells import flags
from timetiles_dagster.readers.gis.layer import GEOMETRY, any_like_a_date
from timetiles_dagster.readers.shape.names import unique_names
from timetiles_dagster.readers.typed.writer import Writer
from timetiles_dagster.readers.xml.tree import Element, local, text_of

Geometry = dict[str, Any]
Values = dict[str, str | None]

_BATCH_ROWS = 20_000
_ALWAYS_TEXT = ("name", "description", "folder", "track")
_ROLES = {"occurred_at": ("start", "time"), "ended_at": ("end",)}


class Feature(NamedTuple):
    own: Values
    """Those that the format names."""
    added: Values
    """Those that the file's author names."""
    geometry: str | None


@dataclass
class Features:
    limits: Limits
    can_hold_events: bool = True
    features: list[Feature] = field(default_factory=list)
    own: dict[str, None] = field(default_factory=dict)
    added: dict[str, None] = field(default_factory=dict)
    broken: int = 0
    """How many have coordinates that cannot be read."""

    @property
    def rows(self) -> int:
        return len(self.features)

    def add(self, own: Values, added: Values, geometry: Geometry | None) -> None:
        own = {name: value for name, value in own.items() if value}
        self.own |= dict.fromkeys(own)
        self.added |= dict.fromkeys(added)
        written = msgspec.json.encode(geometry).decode() if geometry else None
        self.features.append(Feature(own, added, written))
        check_limit(self.limits, "rows", self.rows)
        check_limit(self.limits, "columns", len(self.own) + len(self.added))

    def may_hold_dates(self) -> bool:
        texts = [
            text
            for each in self.features
            for name, text in (*each.own.items(), *each.added.items())
            if name not in ("ele", "track")
        ]
        return self.can_hold_events and any_like_a_date([pl.Series(texts, dtype=pl.String)])

    def write(self, limits: Limits, sink: BatchSink) -> Layout:
        writer = Writer(limits, sink)
        written = [GEOMETRY, *self.own, *self.added]
        (_, *names), notes = unique_names(dict(enumerate(written)), list(range(len(written))))
        writer.notes |= dict.fromkeys(notes)
        if self.broken:
            writer.note(f"Coordinates that cannot be read were left empty: {self.broken:,}.")
        for at in range(0, self.rows, _BATCH_ROWS):
            batch = self.features[at : at + _BATCH_ROWS]
            columns = [[each.own.get(key) for each in batch] for key in self.own]
            columns += [[each.added.get(key) for each in batch] for key in self.added]
            for name, cells in zip(names, columns, strict=True):
                writer.add_cells((name,), pl.Series(cells, dtype=pl.String), flags(len(batch)))
            writer.add_json(
                (GEOMETRY,), pl.Series([each.geometry for each in batch], dtype=pl.String)
            )
            writer.flush(len(batch))
        layout = writer.layout(keys_are_optional=True, features=True)
        roles = {
            role: [name]
            for role, keys in _ROLES.items()
            for name in keys
            if any(name in each.own for each in self.features)
        }
        typed = list(map(_as_typed_by_hand, layout.columns))
        return layout.model_copy(update={"columns": typed, "roles": roles})


def text_at(element: Element, path: str) -> str:
    return "" if (found := element.find(path)) is None else text_of(found)


def leaves(element: Element) -> Values:
    return {local(each.tag): text_of(each) for each in element.iter("*") if not len(each)}


def position(*numbers: str | None) -> list[float]:
    """Longitude, latitude and, if it is given, height. Raises ValueError."""
    values = [float(number or "") for number in (*numbers[:2], *filter(None, numbers[2:]))]
    # Four numbers are two with decimal commas.
    if len(values) not in (2, 3) or not all(map(isfinite, values)):
        raise ValueError
    return values


def _as_typed_by_hand(column: Column) -> Column:
    if column.is_path or column.name == GEOMETRY:
        return column
    cast_to = ColumnType.TEXT if column.name in _ALWAYS_TEXT else None
    return column.model_copy(update={"origin": Origin.TEXT, "cast_to": cast_to})
