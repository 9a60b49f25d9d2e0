"""Changes to the text of each cell."""

import html
from collections.abc import Callable
from functools import partial

import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.files.table import Column
from timetiles_dagster.domain.transforms import reshaping_options as options
from timetiles_dagster.domain.transforms.reshaping.draft import Draft, is_literal, reject_cells
from timetiles_dagster.domain.values.cells import map_distinct, patch

_UNSEEN = r"(?is)<!--.*?-->|<script\b.*?</script\s*>|<style\b.*?</style\s*>|<[!?][a-z][^<>]*>"
_ATTRIBUTES = r"""(?:[\s/](?:"[^"]*"|'[^']*'|[^<>])*?)?>"""
_BREAK = rf"(?i)</?(?:br|hr|p|div|li|[uod]l|d[dt]|t[rdh]|h[1-6]|blockquote|section){_ATTRIBUTES}"
_TAG = rf"</?[A-Za-z][A-Za-z0-9:-]*{_ATTRIBUTES}"


def trim(transform: options.Trim, draft: Draft) -> None:
    columns = list(filter(None, map(draft.find, transform.columns or [])))
    for column in columns if transform.columns else draft.columns:
        if transform.columns and column.is_path:
            _edit(draft, column, None, lambda cells: cells.str.strip_chars())
        else:
            draft.fill(column, pl.col(column.field).str.strip_chars())


def case(transform: options.Case, draft: Draft) -> None:
    def change(cells: pl.Expr) -> pl.Expr:
        text = cells.str
        ways = {"lower": text.to_lowercase, "upper": text.to_uppercase, "title": text.to_titlecase}
        return ways[transform.to]()

    _edit(draft, draft.read(transform.column), transform.into, change)


def replace(transform: options.Replace, draft: Draft) -> None:
    def change(cells: pl.Expr) -> pl.Expr:
        if transform.pattern:
            # Polars takes a pattern without punctuation for plain text, and then `$0` too.
            return cells.str.replace_all(f"(?:){transform.pattern}", transform.replacement)
        return cells.str.replace_all(transform.find or "", transform.replacement, literal=True)

    _edit(draft, draft.read(transform.column), transform.into, change)


def strip_html(transform: options.StripHtml, draft: Draft) -> None:
    def change(cells: pl.Expr) -> pl.Expr:
        bare = cells.str.replace_all(_UNSEEN, "").str.replace_all(_BREAK, " ")
        text = bare.str.replace_all(_TAG, "").map_batches(_unescaped, pl.String)
        return text.str.replace_all(r"\s+", " ").str.strip_chars()

    _edit(draft, draft.read(transform.column), transform.into, change)


def _unescaped(cells: pl.Series) -> pl.Series:
    # Python refuses to read a number of thousands of digits.
    cells = cells.str.replace_all(r"&#[0-9]{100,};?", "\ufffd")
    has_entity = cells.str.contains("&", literal=True)
    return patch(cells, has_entity, cells, partial(map_distinct, change=html.unescape))


def map_values(transform: options.MapValues, draft: Draft) -> None:
    """Replace whole values. The key "" stands for an empty cell."""
    source = draft.read(transform.column)
    values = {key.strip(): value or "" for key, value in transform.values.items()}
    keys = pl.col(source.field).str.strip_chars().fill_null("")

    def reject_others(batch: pl.DataFrame) -> pl.DataFrame:
        unknown = batch.select(~keys.is_in([*values, ""])).to_series()
        return reject_cells(batch, unknown, source, "is not in the map", "unmapped_value")

    def change(cells: pl.Expr) -> pl.Expr:
        mapped = keys.replace_strict(values, default=None, return_dtype=pl.String)
        return mapped if transform.others == "empty" else mapped.fill_null(cells)

    if transform.others == "reject":
        draft.operations.append(reject_others)
    _edit(draft, source, transform.into, change)


def _edit(
    draft: Draft, source: Column, into: str | None, change: Callable[[pl.Expr], pl.Expr]
) -> None:
    """Change a column's text. A typed cell that changes becomes a string. A date cast is lost."""
    cast_to = ColumnType.TEXT if source.cast_to is ColumnType.TEXT else None
    target = draft.add(into or source.name, source.origin, over=[source], cast_to=cast_to)
    draft.fill(target, change(pl.col(source.field)))
    unchanged = pl.col(target.field).eq_missing(pl.col(source.field))
    draft.fill(target, pl.col(target.field), is_literal(source) & unchanged)
