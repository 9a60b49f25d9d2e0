"""A combined dataset's members: their events as matching needs them, and their columns as one."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.columns.schema import NO_SCHEMA, Schema, SchemaColumn
from timetiles_dagster.domain.combining.place_cells import names_town, place_texts
from timetiles_dagster.domain.combining.traits import traits_of
from timetiles_dagster.domain.events.event import MEMBERS
from timetiles_dagster.domain.events.overlay import holder
from timetiles_dagster.domain.events.typed_columns import Kind
from timetiles_dagster.domain.values.cells import patch
from timetiles_dagster.geocoders.zones import in_local_zones
from timetiles_dagster.project import Project
from timetiles_dagster.settings.dataset import DatasetSettings
from timetiles_dagster.stages.combining.standing import recipe_of
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.views import kinds_of


@dataclass(frozen=True)
class Supplier:
    dataset: Dataset
    kinds: dict[str, Kind]
    spellings: dict[str, str]
    """Its columns that have another name in the combined dataset."""
    schema: Schema
    """The one in force, with those names."""


def suppliers_of(project: Project, members: Sequence[Dataset]) -> list[Supplier]:
    """Columns whose names differ only in letter case are one, as the most trusted spells it."""
    usual, suppliers = {MEMBERS: f"data_{MEMBERS}"}, []
    for member in members:
        kinds = kinds_of(project.db, member.id)
        spelt_alike, names = Counter(map(str.casefold, kinds)), {}
        for name in kinds:
            first = usual.setdefault(name.casefold(), name)
            if spelt_alike[name.casefold()] == 1:
                names[name] = first
            elif name.casefold() == MEMBERS:
                names[name] = f"data_{name}"
        spellings = {name: new for name, new in names.items() if name != new}
        version = project.schemas.in_force(member.id)
        schema = _respelt(version.definition if version else NO_SCHEMA, spellings)
        kinds = {spellings.get(name, name): kind for name, kind in kinds.items()}
        suppliers.append(Supplier(member, kinds, spellings, schema))
    return suppliers


def readings_of(
    project: Project, dataset_id: int, first: Collection[str]
) -> list[tuple[DatasetSettings, Schema]]:
    """How each member of a combined dataset reads its columns. Those named `first` lead."""
    recipe, readings = recipe_of(project, project.datasets.get(dataset_id).name), []
    suppliers = suppliers_of(project, recipe.members if recipe else [])
    for each in sorted(suppliers, key=lambda each: each.dataset.name not in first):
        readings.append((DatasetSettings.model_validate(each.dataset.settings), each.schema))
    return readings or [(DatasetSettings(), NO_SCHEMA)]


def common_schema(suppliers: Sequence[Supplier]) -> Schema:
    types: dict[str, set[ColumnType]] = {}
    roles: dict[str, list[str]] = {}
    for supplier in suppliers:
        empty = {each.name for each in supplier.schema.columns if each.type is None}
        for name, kind in supplier.kinds.items():
            own = ColumnType.DATE if kind is Kind.TIMESTAMP else ColumnType(kind)
            types.setdefault(name, set()).update([] if name in empty and own == "text" else [own])
        for role, names in supplier.schema.roles.items():
            roles[role] = list(dict.fromkeys([*roles.get(role, []), *names]))
    columns = [SchemaColumn(name=name, type=_one_type(found)) for name, found in types.items()]
    return Schema(columns=columns, roles=roles)


def timed_columns(suppliers: Sequence[Supplier]) -> list[str]:
    kinds = (pair for supplier in suppliers for pair in supplier.kinds.items())
    return sorted({name for name, kind in kinds if kind is Kind.TIMESTAMP})


def traits_after(
    project: Project, member: Dataset, revision: int, *, by_title: bool
) -> Iterator[pl.DataFrame]:
    """The traits of the member's events that were written since that revision."""
    schemas = {each.id: each.definition for each in project.schemas.of_dataset(member.id)}
    for events in Events(project.db, member.id).linked_after(revision):
        for (schema_id,), own in events.group_by("schema_id"):
            data, schema = own["data"], schemas.get(schema_id, NO_SCHEMA)
            is_unlocated = own["latitude"].is_null()
            towns = patch(is_unlocated, is_unlocated, data, partial(names_town, schema=schema))
            own = own.with_columns(place=place_texts(data, schema), names_town=towns)
            if by_title:
                # One supplier may write local times, and the next UTC.
                own = in_local_zones(own.with_columns(clock_change=False))
            yield traits_of(own, by_title=by_title)


def _respelt(schema: Schema, spellings: dict[str, str]) -> Schema:
    def new(path: str) -> str:
        name = holder(path, schema.names)
        return spellings.get(name, name) + path.removeprefix(name)

    return Schema(
        columns=[SchemaColumn(name=new(each.name), type=each.type) for each in schema.columns],
        roles={role: list(map(new, paths)) for role, paths in schema.roles.items()},
    )


def _one_type(types: Collection[ColumnType]) -> ColumnType | None:
    if set(types) == {ColumnType.INTEGER, ColumnType.NUMBER}:
        return ColumnType.NUMBER
    return ColumnType.MIXED if len(types) > 1 else next(iter(types), None)
