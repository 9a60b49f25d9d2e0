"""JSON in a cell. Each distinct cell is decoded, and numbers keep their digits."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import partial
from itertools import chain, islice

import msgspec
import polars as pl

from timetiles_dagster.domain.files.json_cells import decode_floats_as_text, decode_record
from timetiles_dagster.domain.files.table import Column, Origin, literal_field
from timetiles_dagster.domain.transforms.reshaping.draft import Draft, reject_cells
from timetiles_dagster.domain.transforms.reshaping_options import ParseJson, Take
from timetiles_dagster.domain.values.cells import blank, map_distinct, patch, quote
from timetiles_dagster.domain.values.markers import given

_DEEPEST_PATH, _MOST_PATHS = 4, 300
_EACH = "*"
Path = tuple[str, ...]

_string = msgspec.json.Decoder(str).decode
_items = msgspec.json.Decoder(list[msgspec.Raw]).decode


def take(transform: ParseJson | Take, draft: Draft) -> None:
    """Take a part of each cell's JSON. `parse-json` takes the whole value."""
    source = draft.read(transform.column)
    steps = transform.path.split(".") if isinstance(transform, Take) else []
    separator = transform.separator if isinstance(transform, Take) else ""
    part = partial(_part, steps=steps, separator=separator)
    target = draft.add(transform.into or source.name, Origin.TYPED, over=[source])

    def read(batch: pl.DataFrame) -> tuple[pl.Series, pl.Series]:
        """Each cell as JSON, if it is that, and the part of it."""
        wholes = map_distinct(given(batch[source.field]), _compact)
        return wholes, map_distinct(wholes, part) if steps else wholes

    paths: dict[Path, Column] = {}
    table, rows, misses, example = draft.step_input.table, 0, 0, None
    for batch in table.batches() if source in table.layout.columns else ():
        wholes, texts = read(batch)
        missed = wholes.filter(texts.is_null() & (wholes != "null"))
        rows, misses = rows + wholes.count(), misses + len(missed)
        example = example or next(iter(missed.head(1)), None)
        for path, _ in islice(_walk(texts), _MOST_PATHS):
            if path not in paths and len(paths) < _MOST_PATHS:
                paths[path] = draft.new(".".join((target.name, *path)), Origin.TYPED, is_path=True)
    draft.add_paths(list(paths.values()))
    if example:
        where = "any row" if misses == rows else f"{misses:,} of {rows:,} rows"
        draft.notes.append(
            f'column "{source.name}": The path "{".".join(steps)}" finds nothing in {where}. '
            + _dead_end(example, steps)
        )

    def apply(batch: pl.DataFrame) -> pl.DataFrame:
        wholes, texts = read(batch)
        broken = given(batch[source.field]).is_not_null() & wholes.is_null()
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
    members = decode_record(text)
    members.pop(path, None)
    for key, raw in members.items():
        if path.startswith(f"{key}."):
            members[key] = msgspec.Raw(without_member(_text(raw), path.removeprefix(f"{key}.")))
    return msgspec.json.encode(members).decode()


def _text(raw: msgspec.Raw) -> str:
    return bytes(raw).decode()


def _compact(text: str) -> str | None:
    try:
        decode_floats_as_text(text)
        return msgspec.json.format(text, indent=-1)
    except (msgspec.DecodeError, RecursionError):
        return None


def _part(text: str, steps: Sequence[str], separator: str) -> str | None:
    """The JSON at a path, or None if it leads nowhere. What a `*` finds is joined into a string."""
    found, is_spread = [text], False
    for step in steps:
        is_spread |= step == _EACH and not all(_has_key(each, step) for each in found)
        if not (found := [child for each in found for child in _children(each, step)]):
            return None
    if not is_spread:
        return found[0]
    words = (_string(each) if each.startswith('"') else each for each in found if each != "null")
    return msgspec.json.encode(separator.join(filter(None, map(str.strip, words)))).decode()


def _children(text: str, step: str) -> list[str]:
    if text.startswith("{") and (member := decode_record(text).get(step)) is not None:
        return [_text(member)]
    if text in ("null", "[]"):
        # The feed says that there is nothing, which is no fault of the path.
        return ["null"]
    items = list(map(_text, _items(text))) if text.startswith("[") else None
    if step == _EACH:
        # Many feeds give a list of one as that item alone.
        return items or [text]
    return items[int(step) : int(step) + 1] if items and step.isdecimal() else []


def _has_key(text: str, key: str) -> bool:
    return text.startswith("{") and key in decode_record(text)


def _dead_end(text: str, steps: Sequence[str]) -> str:
    """What there is at the step that finds nothing."""
    for step in steps:
        if not (children := [each for each in _children(text, step) if each != "null"]):
            break
        text = children[0]
    if text.startswith("["):
        return f'At "{step}" there is a list, which takes `*` or a position, counted from 0.'
    if not (text.startswith("{") and (keys := list(decode_record(text)))):
        return f'At "{step}" there is a value with no keys.'
    nearest = get_close_matches(step, keys, cutoff=0)
    return f'At "{step}" there are other keys, such as {quote(nearest)}.'


def _walk(texts: pl.Series, above: Path = ()) -> Iterator[tuple[Path, pl.Series]]:
    """The JSON of each member, and of the members of those."""
    objects = texts.filter(texts.str.starts_with("{")).unique(maintain_order=True)
    if objects.is_empty() or len(above) == _DEEPEST_PATH:
        return
    records = list(map(decode_record, objects.to_list()))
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
    cells = patch(cells, is_string, texts, partial(map_distinct, change=_string))
    cells = cells.set(cells.str.contains(r"^\s*$").fill_null(False), None)
    return cells.alias(column.field), (~is_string).alias(literal_field(column.field))
