"""Rename, drop and add whole columns."""

from functools import partial

import polars as pl

from timetiles_dagster.domain.files.table import Column
from timetiles_dagster.domain.transforms.reshaping.draft import Draft, is_literal
from timetiles_dagster.domain.transforms.reshaping.nested import without_member
from timetiles_dagster.domain.transforms.reshaping_options import Constant, Drop, Rename
from timetiles_dagster.domain.values.cells import map_distinct


def rename(transform: Rename, draft: Draft) -> None:
    """Rename all at once, so that two columns can swap names. A renamed path becomes a column."""
    names = {old: new for name, new in transform.columns.items() if (old := draft.find(name))}
    places = {old: draft.columns.index(old) for old in names}
    paths = [
        path.model_copy(update={"name": new + path.name.removeprefix(old.name)})
        for old, new in names.items()
        for path in draft.paths_in(old)
        if path not in names
    ]
    for old in names:
        draft.remove(old)
    for old in sorted(names, key=places.__getitem__):
        draft.insert(places[old], old.model_copy(update={"name": names[old], "is_path": False}))
    draft.add_paths(list({path.field: path for path in paths}.values()))


def drop(transform: Drop, draft: Draft) -> None:
    for column in filter(None, map(draft.find, transform.columns)):
        draft.remove(column)
        for parent in draft.columns:
            if column.name.startswith(f"{parent.name}."):
                path = column.name.removeprefix(f"{parent.name}.")
                draft.operations.append(partial(_drop_member, parent, path))


def _drop_member(parent: Column, path: str, batch: pl.DataFrame) -> pl.DataFrame:
    objects = batch.select(pl.when(is_literal(parent)).then(parent.field)).to_series()
    rest = map_distinct(objects, partial(without_member, path=path))
    return batch.with_columns(rest.fill_null(batch[parent.field]).alias(parent.field))


def constant(transform: Constant, draft: Draft) -> None:
    draft.fill(draft.add(transform.into), pl.lit(transform.value))
