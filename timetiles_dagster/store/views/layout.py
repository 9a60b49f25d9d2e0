"""Which columns a view has. They are the same on both databases."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count, filterfalse
from typing import NamedTuple

from timetiles_dagster.domain.events.event import TYPED_FIELDS
from timetiles_dagster.domain.events.flat_columns import flat_names
from timetiles_dagster.domain.events.typed_columns import Kind, geometry_name
from timetiles_dagster.domain.model import Model

LONGEST_NAME_BYTES = 63
MOST_COLUMNS = 1_500
"""PostgreSQL allows 1,600, with the event's fields."""


class ViewColumn(NamedTuple):
    name: str
    key: str = ""
    """In `data`."""
    kind: Kind | None = None
    """None for the geometry."""


class View(Model):
    name: str
    dataset: str
    """The name that it was named after."""
    columns: list[ViewColumn]
    """After the event's fields."""
    select: str
    retired: list[str]
    """Its earlier forms, on which users' views rest."""


def lay_out(
    kinds: Mapping[str, Kind], kept: Sequence[ViewColumn], *, has_geometry: bool
) -> list[ViewColumn]:
    """The `kept` columns come first, as they are but for their type."""
    columns = [
        each._replace(kind=kinds.get(each.key, each.kind))
        for each in kept
        if each.kind or has_geometry
    ]
    keys, names = list(kinds), flat_names(list(kinds))
    wanted = [ViewColumn(geometry_name(names))] * has_geometry
    wanted += map(ViewColumn, names, keys, kinds.values())
    have = {each.key for each in columns}
    taken = {name.casefold() for name in (*TYPED_FIELDS, *(each.name for each in columns))}
    for column in (each for each in wanted if each.key not in have):
        name = first_free(column.name, lambda each: each.casefold() in taken)
        taken.add(name.casefold())
        columns.append(column._replace(name=name))
    return columns[:MOST_COLUMNS]


def first_free(name: str, is_taken: Callable[[str], bool]) -> str:
    """The name or, if that is taken, NAME_2 and so on. Each is cut to a length that fits."""
    suffixes = (f"_{number}" if number > 1 else "" for number in count(1))
    tries = (
        name.encode()[: LONGEST_NAME_BYTES - len(suffix)].decode(errors="ignore") + suffix
        for suffix in suffixes
    )
    return next(filterfalse(is_taken, tries))
