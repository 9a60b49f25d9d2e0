"""The columns of many events' `data`, cut out of the text where that is safe."""

import json

import polars as pl

from timetiles_dagster.domain.files.json_cells import decode_record, split_data
from timetiles_dagster.domain.values.cells import blank

_MEMBERS = pl.col("members")


def data_columns(documents: pl.Series) -> dict[str, pl.Series]:
    """As `split_data`, but with no Python object for a cell of those that look like the last."""
    sample = decode_record(documents[-1])
    if not sample or any(bytes(cell).startswith((b"{", b"[")) for cell in sample.values()):
        return split_data(documents)
    is_cut, *cut = _cut(documents, list(sample))
    columns = dict(zip(sample, cut, strict=True))
    others = is_cut.not_().arg_true()
    if others.is_empty():
        return columns
    parsed = split_data(documents.gather(others))
    if len(others) == len(documents):
        return parsed
    return {
        name: columns.get(name, blank(len(documents))).scatter(others, parsed.get(name))
        for name in columns | parsed
    }


def _cut(documents: pl.Series, names: list[str]) -> list[pl.Series]:
    """Whether each is a flat, compact object of just these names, and then its cell for each.

    Within a string, `,"` can only be its end. Cut there, it leaves a part that is no member.
    """
    text = pl.col("text")
    keys = [json.dumps(name, ensure_ascii=False)[1:] + ":" for name in names]
    split = documents.to_frame("text").select(
        members=text.str.slice(2).str.head(-1).str.split(',"'),
        is_compact=text.str.ends_with("}") & ~text.str.contains(', "', literal=True),
    )
    members = split.select(
        _MEMBERS.list.get(at, null_on_oob=True).alias(str(at)) for at in range(len(keys))
    )
    has_keys = members.select(
        pl.all_horizontal(pl.nth(at).str.starts_with(key) for at, key in enumerate(keys))
    )
    cells = members.select(pl.nth(at).str.slice(len(key)) for at, key in enumerate(keys))
    cell = pl.all()
    # A string or a number sorts within the first range, and true, false or null within the second.
    is_scalar = ((cell >= '"') & (cell < ":")) | ((cell >= "f") & (cell < "u"))
    is_cut = (
        split.select(pl.col("is_compact") & (_MEMBERS.list.len() == len(keys))).to_series()
        & has_keys.to_series()
        & cells.select(pl.all_horizontal(is_scalar)).to_series()
    )
    return [is_cut.fill_null(False), *cells.select(pl.when(cell != "null").then(cell))]
