"""Which rows are the same."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import polars as pl
import xxhash

from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.domain.values.cells import detached, patch
from timetiles_dagster.domain.values.plain_text import plain_name

POSITION = "position"
"""A good row's place in its sheet. After an unpivot, its number in the file is not its own."""

LONGEST_ID_BYTES = 200
"""Longer ids are replaced by a digest, as an index entry in PostgreSQL has a limit."""


def content_hashes(canonical: pl.DataFrame, names: Mapping[str, str]) -> pl.Series:
    """128 bits a row, as hex, from its non-empty cells and their columns' names in any order."""
    labels = {field: plain_name(name).casefold() for field, name in names.items()}
    in_order = sorted(names, key=lambda field: (labels[field], names[field]))
    parts = [part for field in in_order for part in _labelled(labels[field], canonical[field])]
    return _digests(canonical.select(pl.concat_str(parts, ignore_nulls=True)).to_series())


def short_hashes(hashes: pl.Series) -> pl.Series:
    """Sixty bits of each hash, which is enough to tell whether one event has changed."""
    return hashes.str.head(15).str.to_integer(base=16)


def column_ids(parts: Sequence[pl.Series]) -> pl.Series:
    """The id columns' values joined by `|`, or null where one is empty."""
    # A spreadsheet or a data frame may write the id 7 as 7.0.
    clean = [part.str.strip_chars() for part in parts]
    clean = [patch(each, each.str.ends_with("0"), each, _without_fraction) for each in clean]
    if len(clean) > 1:
        clean = [part.str.replace_all(r"([|\\])", r"\$1") for part in clean]
    frame = pl.DataFrame({str(index): part for index, part in enumerate(clean)})
    ids = frame.select(pl.concat_str(pl.all(), separator="|")).to_series()
    too_long = (ids.str.len_bytes() > LONGEST_ID_BYTES).arg_true()
    if too_long.is_empty():
        return ids
    return ids.scatter(too_long, "xxh128:" + _digests(ids.gather(too_long)))


def marked(rows: pl.DataFrame, marks: pl.DataFrame) -> pl.DataFrame:
    """The rows that have a mark, beside it. Both are in order of POSITION."""
    positions = rows[POSITION]
    if not len(positions) or positions[-1] - positions[0] >= len(positions):
        return rows.join(marks, POSITION, maintain_order="left")
    # With no gaps, a position says where its row is.
    own = within(marks, positions)
    at: pl.Series = own[POSITION] - positions[0]
    return rows[at].hstack([c for c in own if c.name != POSITION])


def within(marks: pl.DataFrame, positions: pl.Series) -> pl.DataFrame:
    """The marks from the first of these positions to the last."""
    ends = pl.Series([positions[0], positions[-1] + 1], dtype=positions.dtype)
    start, end = marks[POSITION].search_sorted(ends, "left")
    return marks[int(start) : int(end)]


def find_repeats(rows: Callable[[], Iterable[pl.DataFrame]], *, last_wins: bool) -> pl.DataFrame:
    """Each row that loses to another with its id, with the `kept_row` and its `ordinal`.

    Only eight bytes a row are held to find the ids that may repeat; those are then compared whole.
    `rows` gives them all, each time that it is called.
    """
    suspects = _repeated(pl.concat(frame["id"].hash() for frame in rows())).implode()
    found = (frame.filter(pl.col("id").hash().is_in(suspects)) for frame in rows())
    ordered = pl.concat(map(detached, found)).sort(["rank", POSITION] if last_wins else POSITION)
    winner = pl.col(ROW, POSITION).last() if last_wins else pl.col(ROW, POSITION).first()
    return (
        ordered.with_columns(
            winner.over("id").name.prefix("kept_"), ordinal=pl.col(ROW).cum_count().over("id")
        )
        .filter(pl.col(POSITION) != pl.col("kept_position"))
        .select(POSITION, ROW, "kept_row", "ordinal")
        .sort(POSITION)
    )


def _repeated(hashes: pl.Series) -> pl.Series:
    hashes = hashes.sort()
    return hashes[1:].filter(hashes[1:] == hashes[:-1])


def _without_fraction(ids: pl.Series) -> pl.Series:
    return ids.str.replace(r"^(-?\d+)\.0+$", "$1")


def _labelled(name: str, cells: pl.Series) -> tuple[pl.Expr, pl.Expr]:
    # Readers let no NUL through, so no cell can pass for a boundary.
    label, cell = pl.lit(f"\0{name}\0"), pl.col(cells.name)
    return pl.when(cell.is_not_null()).then(label) if cells.has_nulls() else label, cell


def _digests(texts: pl.Series) -> pl.Series:
    encoded = texts.cast(pl.Binary).to_list()
    return pl.Series(list(map(xxhash.xxh3_128_hexdigest, encoded)), dtype=pl.String)
