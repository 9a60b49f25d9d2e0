"""Operations on a column of text cells that every kind of value needs."""

import re
from collections.abc import Callable, Iterable

import polars as pl

QUOTED_LENGTH = 60
HEAD = 500
"""The first cells of a batch, which say which short cut is worth trying."""


def patch(
    base: pl.Series, where: pl.Series, cells: pl.Series, read: Callable[[pl.Series], pl.Series]
) -> pl.Series:
    """`base`, but with `read(cells)` in the rows `where`. Only they pay for a slow `read`."""
    if not where.any():
        return base
    if where.sum() == len(cells):
        return read(cells)
    rows = where.arg_true()
    return base.clone().scatter(rows, read(cells.gather(rows)))


def map_distinct(cells: pl.Series, change: Callable[[str], str | None]) -> pl.Series:
    """A Python function of each cell, called once for each value."""
    distinct = cells.drop_nulls().unique()
    if distinct.is_empty():
        return cells
    changed = pl.Series(list(map(change, distinct.to_list())), dtype=pl.String)
    return cells.replace_strict(distinct, changed, default=None, return_dtype=pl.String)


def blank(height: int, dtype: type[pl.DataType] | pl.DataType = pl.String) -> pl.Series:
    return pl.Series([None], dtype=dtype).new_from_index(0, height)


def flags(height: int, value: bool = False) -> pl.Series:
    return pl.Series([value], dtype=pl.Boolean).new_from_index(0, height)


def only_where(holds: pl.Series, cells: pl.Series) -> pl.Series:
    """The cells, with null wherever the condition does not hold."""
    return pl.select(pl.when(holds).then(cells)).to_series()


def filled(cells: pl.Series) -> pl.Series:
    """As `drop_nulls`, which runs a query even where there is nothing to drop."""
    return cells.drop_nulls() if cells.has_nulls() else cells


def run_together(cells: pl.Series) -> bytes:
    """All the cells as one text. Searching that for a byte costs next to nothing."""
    text: bytes = cells.str.join("").cast(pl.Binary).item()
    return text


def all_match(cells: pl.Series, pattern: str) -> bool:
    """Whether there are cells, and all fit a pattern that Python and polars read alike."""
    first = cells.first(ignore_nulls=True)
    if not (isinstance(first, str) and re.match(pattern, first)):
        return False
    tried = (cells.head(HEAD), cells) if len(cells) > HEAD else (cells,)
    return all(some.str.contains(pattern).all() for some in tried)


def detached(few: pl.DataFrame, *fresh: str) -> pl.DataFrame:
    """The rows with their own copy of their texts, as picked rows keep all the others' alive."""
    return few.with_columns(pl.col(pl.String).exclude(fresh) + "")


def joined(parts: list[pl.Series], separator: str, height: int) -> pl.Series:
    """The parts that each row has, or null if it has none."""
    if len(parts) < 2:
        return parts[0] if parts else blank(height)
    text = pl.concat_str(map(pl.lit, parts), separator=separator, ignore_nulls=True)
    return pl.select(text.replace("", None)).to_series()


def storable(text: pl.Series) -> pl.Series:
    """The text without NUL, which PostgreSQL refuses."""
    if b"\0" not in run_together(text):
        return text
    has_nul = text.str.contains("\0", literal=True)
    return patch(text, has_nul, text, lambda some: some.str.replace_all("\0", "", literal=True))


def shorten(cells: pl.Series) -> pl.Series:
    """Cells as a message quotes them."""
    head = storable(cells.str.head(QUOTED_LENGTH)).str.replace_all(r"\s+", " ")
    return '"' + head.zip_with(cells.str.len_chars() <= QUOTED_LENGTH, head + "…") + '"'


def quote(samples: Iterable[str]) -> str:
    """The first few samples, for a note or a question."""
    return ", ".join(shorten(pl.Series(list(samples)[:3], dtype=pl.String)))


def json_text(values: pl.Expr) -> pl.Expr:
    """Each value as JSON, which polars writes only for the members of a struct."""
    encoded = pl.struct(values.alias("s")).struct.json_encode()
    return encoded.str.strip_prefix('{"s":').str.strip_suffix("}")
