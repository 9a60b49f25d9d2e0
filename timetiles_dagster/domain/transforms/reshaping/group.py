"""Make one row of all that share a key. It stands where the first of them stood.

The groups are worked out from the whole sheet when the step is planned. A faulty row joins none,
and stays, so that it is reported.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial, reduce

import polars as pl

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.files.table import (
    FAULT,
    ROW,
    Column,
    Origin,
    literal_field,
    sound_rows,
)
from timetiles_dagster.domain.transforms.reshaping.draft import Draft, reject_cells
from timetiles_dagster.domain.transforms.reshaping.ordering import Order, order_of
from timetiles_dagster.domain.transforms.reshaping_options import Group
from timetiles_dagster.domain.transforms.step import reject
from timetiles_dagster.domain.values.plain_text import plain_text

KEY, NTH = "group_key", "group_nth"
PLACE = [ROW, NTH]
"""Tells a row from all others, where an `unpivot` has made several of one."""
MOST_NAMED = 10


@dataclass
class Choice:
    """Fields that a group takes from one and the same of its rows."""

    fields: list[str]
    order: list[str] = field(default_factory=list)
    """The fields that say which row. With none, it is the first that has a value."""
    descending: bool = False
    unasked: str | None = None
    """The column's name, if no setting says which value to keep."""
    loses_values: bool = False

    def among(self, rows: pl.DataFrame) -> pl.DataFrame:
        """One row for each key. Choosing again among those of each batch gives the same."""
        rows, value = rows.select(KEY, *self.fields, *self.order), pl.col(self.fields[0])
        if self.order:
            rows = rows.sort(
                self.order, descending=self.descending, nulls_last=True, maintain_order=True
            )
        elif rows[self.fields[0]].has_nulls():
            rows = rows.sort(value.is_null(), maintain_order=True)
        if self.unasked and not self.loses_values:
            self.loses_values = rows.select((value != value.first().over(KEY)).any()).item()
        return rows.unique(KEY, keep="first", maintain_order=True)


def group(transform: Group, draft: Draft) -> None:
    keys = list(map(draft.read, transform.by))
    draft.operations.append(partial(_with_key, keys))
    choices = _choices(transform, keys, draft)
    groups = _groups(choices, draft)
    fields = [name for choice in choices for name in choice.fields]
    sorting = [name for choice in choices for name in choice.order]

    def apply(batch: pl.DataFrame) -> pl.DataFrame:
        first = groups[ROW].search_sorted(batch[ROW][0], "left")
        own = groups.slice(first, groups[ROW].search_sorted(batch[ROW][-1], "right") - first)
        leaders = batch.drop(fields).join(own, PLACE).select(batch.columns)
        faulty = batch.filter(pl.col(FAULT).is_not_null())
        return pl.concat([leaders, faulty]).sort(PLACE).drop(KEY, NTH, *sorting)

    draft.operations.append(apply)
    draft.filters = True


def _with_key(keys: Sequence[Column], batch: pl.DataFrame) -> pl.DataFrame:
    parts = [plain_text(batch[column.field].str.strip_chars()) for column in keys]
    for column, part in zip(keys, parts, strict=True):
        text = pl.lit(f'The column "{column.name}", by which rows are grouped, is empty.')
        batch = reject(batch, pl.lit(part.is_null()), "missing_key", column.name, text)
    # With each part's length before it, no two lists of parts give the same text.
    key = pl.concat_str(pl.lit(part.str.len_bytes().cast(pl.String) + ":" + part) for part in parts)
    return batch.with_columns(key.alias(KEY), pl.int_range(pl.len()).over(ROW).alias(NTH))


def _choices(transform: Group, keys: Sequence[Column], draft: Draft) -> list[Choice]:
    """What a group keeps of each column. A new column takes the place of its source."""
    asked = [
        (how, name, draft.read(source))
        for how in ("first", "least", "greatest")
        for name, source in getattr(transform, how).items()
    ]
    before, choices = list(draft.columns), []
    paths = {source: draft.paths_in(source) for *_, source in asked}
    places = {column: place for place, column in enumerate(before)}
    for source in paths:
        if source not in keys and not source.is_path:
            draft.remove(source)
    for column in (each for each in draft.columns if not each.is_path):
        parts = [column, *draft.paths_in(column)]
        choices.append(Choice(_fields(parts), unasked=None if column in keys else column.name))
    # The least and the greatest of one column share its survey.
    order_for = cache(partial(order_of, draft=draft))
    for how, name, source in asked:
        if how == "first":
            made, choice = _first(name, source, paths[source], draft)
        else:
            order = order_for(source, draft.step_input.options.for_column(name).date_format)
            made, choice = _extreme(name, source, order, draft, greatest=how == "greatest")
        places[made[0]] = places.get(source, len(before))
        draft.insert(len(draft.columns), made[0])
        draft.add_paths(made[1:])
        choices.append(choice)
    draft.columns.sort(key=lambda column: places.get(column, len(before)))
    taken = set[str]()
    for choice in choices:
        # Beside the columns "a" and "a.b", the path "a.b.c" seems to be part of both.
        choice.fields = [name for name in choice.fields if name not in taken]
        taken.update(choice.fields)
    return choices


def _first(
    name: str, source: Column, paths: Sequence[Column], draft: Draft
) -> tuple[list[Column], Choice]:
    made = [draft.new(name, source.origin).model_copy(update={"cast_to": source.cast_to})]
    for path in paths:
        made.append(draft.new(name + path.name[len(source.name) :], path.origin, is_path=True))
    pairs = zip(_fields([source, *paths]), _fields(made), strict=True)
    copies = [pl.col(old).alias(new) for old, new in pairs]
    draft.operations.append(lambda batch: batch.with_columns(copies))
    return made, Choice(_fields(made))


def _extreme(
    name: str, source: Column, order: Order, draft: Draft, *, greatest: bool
) -> tuple[list[Column], Choice]:
    if greatest and order.measure_ends:
        order = order._replace(measure=order.measure_ends)
    target = draft.new(name, order.origin).model_copy(update={"cast_to": order.cast_to})
    width = order.measure(pl.Series([None], dtype=pl.String)).keys.width
    sorting = [f"{target.field}_order{number}" for number in range(width)]
    draft.operations.append(partial(_measure, order, source, target, sorting))
    return [target], Choice(_fields([target]), sorting, descending=greatest)


def _measure(
    order: Order, source: Column, target: Column, sorting: list[str], batch: pl.DataFrame
) -> pl.DataFrame:
    keys, cells, unreadable = order.measure(batch[source.field])
    made = [cells.alias(target.field), *map(pl.Series.alias, keys, sorting)]
    if target.origin is Origin.TYPED:
        is_number = keys.to_series().is_not_null() & (order.cast_to is not ColumnType.TEXT)
        made.append(is_number.alias(literal_field(target.field)))
    return reject_cells(batch, unreadable, source, *order.fault).with_columns(made)


def _fields(columns: Sequence[Column]) -> list[str]:
    typed = [literal_field(column.field) for column in columns if column.origin is Origin.TYPED]
    return [column.field for column in columns] + typed


def _groups(choices: Sequence[Choice], draft: Draft) -> pl.DataFrame:
    """The PLACE of each group's first row, in order, and the group's fields."""
    choices = [Choice(PLACE), *choices]
    chosen: list[list[pl.DataFrame]] = [[] for _ in choices]
    rows = refused = 0
    for batch in draft.step_input.table.batches():
        sound = sound_rows(reduce(lambda so_far, work: work(so_far), draft.operations, batch))
        rows, refused = rows + sound.height, refused + batch[FAULT].null_count() - sound.height
        for choice, found in zip(choices, chosen, strict=True):
            found.append(choice.among(sound))
    if not chosen[0]:
        return pl.DataFrame()
    parts = (choice.among(pl.concat(chosen.pop(0))).drop(choice.order) for choice in choices)
    groups = reduce(lambda left, right: left.join(right, KEY, maintain_order="left"), parts)
    draft.notes += _notes(choices, rows, groups.height, refused)
    return groups.drop(KEY)


def _notes(choices: Sequence[Choice], rows: int, groups: int, refused: int) -> list[str]:
    notes = []
    if rows > groups:
        notes.append(
            f"`group` made {groups:,} of {rows:,} rows. The other {rows - groups:,} are part of "
            "those, and count as filtered."
        )
    if names := [f'"{choice.unasked}"' for choice in choices if choice.loses_values]:
        more = [f"{len(names) - MOST_NAMED} more"] * (len(names) > MOST_NAMED)
        notes.append(
            f"The rows of a group differ in {', '.join(names[:MOST_NAMED] + more)}. "
            "The first value is kept."
        )
    if refused:
        notes.append(
            f"Rejected rows join no group, so a group may lack their values. Rows: {refused:,}."
        )
    return notes
