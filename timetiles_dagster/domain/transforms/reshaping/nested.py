"""JSON in a cell. Each distinct cell is decoded, and numbers keep their digits."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

import msgspec
import polars as pl

from timetiles_dagster.domain.files.table import Column, Origin, literal_field
from timetiles_dagster.domain.transforms.reshaping.draft import Draft, reject_cells
from timetiles_dagster.domain.transforms.reshaping_options import ParseJson, Take
from timetiles_dagster.domain.values.cells import blank, map_distinct, patch
from timetiles_dagster.domain.values.markers import given

_DEEPEST_PATH, _MOST_PATHS = 4, 300
Path = tuple[str, ...]

_decode = msgspec.json.Decoder(float_hook=str).decode
_members = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_items = msgspec.json.Decoder(list[msgspec.Raw]).decode


def take(transform: ParseJson | Take, draft: Draft) -> None:
    """To parse is to take the whole value."""
    source = draft.read(transform.column)
    steps = transform.path.split(".") if isinstance(transform, Take) else []
    target = draft.add(transform.into or source.name, Origin.TYPED, over=[source])

    def read(batch: pl.DataFrame) -> tuple[pl.Series, pl.Series]:
        cells = given(batch[source.field])
        texts = map_distinct(cells, _compact)
        broken = cells.is_not_null() & texts.is_null()
        for step in steps:
            texts = map_distinct(texts, partial(_part, step=step))
        return texts, broken

    paths: dict[Path, Column] = {}
    table = draft.step_input.table
    for batch in table.batches() if source in table.layout.columns else ():
        for path, _ in islice(_walk(read(batch)[0]), _MOST_PATHS):
            if path not in paths and len(paths) < _MOST_PATHS:
                paths[path] = draft.new(".".join((target.name, *path)), Origin.TYPED, is_path=True)
    draft.add_paths(list(paths.values()))

    def apply(batch: pl.DataFrame) -> pl.DataFrame:
        texts, broken = read(batch)
        found, nothing = dict(islice(_walk(texts), _MOST_PATHS)), blank(batch.height)
        parts = (_as_cells(found.get(path, nothing), column) for path, column in paths.items())
        batch = reject_cells(batch, broken, source, "is not valid JSON", "invalid_json")
        cells, literal = _as_cells(texts, target)
        cells = batch[source.field].zip_with(broken, cells).alias(target.field)
        return batch.with_columns(cells, literal, *chain.from_iterable(parts))

    draft.operations.append(apply)


def without_member(text: str, path: str) -> str:
    if not text.startswith("{"):
        return text
    members = _members(text)
    members.pop(path, None)
    for key, raw in members.items():
        if path.startswith(f"{key}."):
            members[key] = msgspec.Raw(without_member(_text(raw), path.removeprefix(f"{key}.")))
    return msgspec.json.encode(members).decode()


def _text(raw: msgspec.Raw) -> str:
    return bytes(raw).decode()


def _compact(text: str) -> str | None:
    try:
        _decode(text)
        return msgspec.json.format(text, indent=-1)
    except (msgspec.DecodeError, RecursionError):
        return None


def _part(text: str, step: str) -> str | None:
    found = None
    if text.startswith("{"):
        found = _members(text).get(step)
    elif text.startswith("[") and step.isdecimal():
        items = _items(text)
        found = items[int(step)] if int(step) < len(items) else None
    return None if found is None else _text(found)


def _walk(texts: pl.Series, above: Path = ()) -> Iterator[tuple[Path, pl.Series]]:
    """The JSON of each member, and of the members of those."""
    objects = texts.filter(texts.str.starts_with("{")).unique(maintain_order=True)
    if objects.is_empty() or len(above) == _DEEPEST_PATH:
        return
    records = list(map(_members, objects.to_list()))
    rows = texts.replace_strict(objects, range(len(objects)), default=None, return_dtype=pl.UInt32)
    for key in dict.fromkeys(chain.from_iterable(records)):
        values = [_text(record[key]) if key in record else None for record in records]
        member = pl.Series(values, dtype=pl.String).gather(rows)
        yield (*above, key), member
        yield from _walk(member, (*above, key))


def _as_cells(texts: pl.Series, column: Column) -> tuple[pl.Series, pl.Series]:
    texts = texts.set((texts == "null").fill_null(False), None)
    is_string = texts.str.starts_with('"')
    # 12E5 would be taken for a code.
    cells = texts.str.replace(r"^(-?[0-9.]+)[eE]([0-9])", "${1}e+${2}")
    cells = patch(cells, is_string, texts, partial(map_distinct, change=_decode))
    cells = cells.set(cells.str.contains(r"^\s*$").fill_null(False), None)
    return cells.alias(column.field), (~is_string).alias(literal_field(column.field))
