"""Take cells apart, and put them together."""

import polars as pl

from timetiles_dagster.domain.files.table import Origin
from timetiles_dagster.domain.transforms.reshaping.draft import Draft
from timetiles_dagster.domain.transforms.reshaping_checks import groups_of
from timetiles_dagster.domain.transforms.reshaping_options import Concatenate, Extract, Split
from timetiles_dagster.domain.values.cells import json_text


def extract(transform: Extract, draft: Draft) -> None:
    source = draft.read(transform.column)
    first = 1 if groups_of(transform.pattern) else 0
    for group, name in enumerate(transform.into, first):
        found = pl.col(source.field).str.extract(transform.pattern, group)
        draft.fill(draft.add(name, over=[source]), found)


def split(transform: Split, draft: Draft) -> None:
    source = draft.read(transform.column)
    cells, names = pl.col(source.field).str.strip_chars(), transform.into or [source.name]
    if transform.separator.isspace():
        cells = pl.col(source.field).str.strip_chars(" ").str.replace_all(" +", " ")
    if len(names) > 1:
        parts = cells.str.splitn(transform.separator, len(names))
        for index, name in enumerate(names):
            draft.fill(draft.add(name, over=[source]), parts.struct[index].str.strip_chars())
        return
    item = pl.element().str.strip_chars()
    items = cells.str.split(transform.separator).list.eval(item.filter(item != ""))
    array = pl.when(cells.is_not_null()).then(json_text(items))
    draft.fill(draft.add(names[0], Origin.TYPED, over=[source]), array, pl.lit(True))


def concatenate(transform: Concatenate, draft: Draft) -> None:
    sources = list(map(draft.read, transform.columns))
    cells = [pl.col(source.field).str.strip_chars() for source in sources]
    joined = pl.concat_str(cells, separator=transform.separator, ignore_nulls=True)
    draft.fill(draft.add(transform.into, over=sources), joined)
