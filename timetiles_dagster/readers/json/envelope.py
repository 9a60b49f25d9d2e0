"""Finding the records in a JSON document."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Raw

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.words import Meaning
from timetiles_dagster.readers.json.error_responses import refuse_error_response
from timetiles_dagster.readers.json.features import is_feature
from timetiles_dagster.readers.typed.json_texts import Record, decode_list, decode_record
from timetiles_dagster.readers.typed.repeated_keys import RepeatedKey, whole_record

WHOLE_DOCUMENT = "."
_DEEPEST_ENVELOPE = 4
_RECORD_KEYS = """data result results record records item items event events features rows hits
    value values entries docs content list objects elements"""
_SIDE_KEYS = """links _links errors error warnings messages fields columns schema meta metadata
    facets included pagination paging crs bbox"""
_RECORDS, _SIDE = set(_RECORD_KEYS.split()), set(_SIDE_KEYS.split())


class Found(NamedTuple):
    records: list[Raw]
    path: str | None = None
    crs: Raw | None = None


class _List(NamedTuple):
    path: tuple[str, ...]
    items: Raw
    holder: Record

    @property
    def is_named(self) -> bool:
        return self.path[-1].casefold() in _RECORDS

    @property
    def is_empty(self) -> bool:
        return _starts(self.items, rb"\[\s*\]")


def find_records(document: Raw, records_path: str | None) -> Found:
    if _starts(document, rb"\s*\["):
        return Found(decode_list(document))
    top = _holder(document)
    if records_path == WHOLE_DOCUMENT or is_feature(top):
        return Found([document])
    lists = list(_lists(top, ()))
    is_event = _is_event(top)
    if not is_event and all(found.is_empty for found in lists):
        refuse_error_response(top)
    if records_path:
        return _at_path(top, records_path, lists)
    if is_event or any(found.is_named for found in lists):
        lists = [found for found in lists if found.is_named or not found.is_empty]
    if not lists:
        _refuse_other_shapes(top)
        return Found([document])
    only = lists[0]
    if len(lists) > 1 or (is_event and (only.is_empty or not only.is_named)):
        raise _ambiguous(lists, is_event)
    return Found(decode_list(only.items), ".".join(only.path), only.holder.get("crs"))


def _holder(text: Raw) -> Record:
    """Of two lists under one key, none can be chosen, not even by a path."""
    holder = whole_record(text)
    for key, value in holder.items():
        if isinstance(key, RepeatedKey) and _starts(value, rb"(?s)(\{.*?)?\[\s*\{"):
            raise BadInputError(
                "ambiguous_records",
                f'The key "{key.written}" stands twice around records. '
                "Join the two, or save each as a file of its own.",
            )
    return holder


def _starts(value: Raw, pattern: bytes) -> bool:
    return re.match(pattern, memoryview(value)) is not None


def _lists(holder: Record, above: tuple[str, ...]) -> Iterator[_List]:
    for key, value in holder.items():
        name = key.casefold()
        if name in _SIDE:
            continue
        if _starts(value, rb"\[\s*[\[{\]]" if name in _RECORDS else rb"\[\s*[{\]]"):
            yield _List((*above, key), value, holder)
        elif _starts(value, rb"\{") and len(above) < _DEEPEST_ENVELOPE:
            yield from _lists(_holder(value), (*above, key))


def _is_event(top: Record) -> bool:
    """Whether the object has a date or a place of its own, as no envelope needs."""
    meanings = (Meaning.DATE, Meaning.START, Meaning.TIME, Meaning.EVENT)
    names = [read_name(key) for key, value in top.items() if _starts(value, rb'["{]')]
    is_placed = any(read_name(key).only(Meaning.LATITUDE, Meaning.LOCATION) for key in top)
    return is_placed or any(
        name.has(Meaning.DATE, Meaning.START) and name.only(*meanings) for name in names
    )


def _at_path(top: Record, path: str, lists: list[_List]) -> Found:
    holder, rest = top, path
    while rest not in holder:
        key, _, rest = rest.partition(".")
        if not (rest and key in holder and _starts(holder[key], rb"\{")):
            break
        holder = _holder(holder[key])
    else:
        if _starts(holder[rest], rb"\["):
            return Found(decode_list(holder[rest]), path, holder.get("crs"))
        if _starts(holder[rest], rb"\{"):
            return Found([holder[rest]], path)
    others = f" It has lists at {_listed(lists)}." if lists else ""
    raise BadInputError(
        "records_not_found",
        f'The setting records_path names "{path}", where the file has no records.{others}',
    )


def _refuse_other_shapes(top: Record) -> None:
    """Columns of values, or records under their ids, would otherwise pass for one event."""
    objects = [decode_record(value) for value in top.values() if _starts(value, rb"\{")]
    keyed = len(objects) == len(top) and len({frozenset(item) for item in objects}) == 1
    if len(top) > 1 and (keyed or all(_starts(value, rb"\[") for value in top.values())):
        raise no_records()


def no_records() -> BadInputError:
    return BadInputError(
        "not_a_table",
        'The JSON holds no list of objects, such as [{"date": …}, …]. Export it as records.',
    )


def _ambiguous(lists: list[_List], is_event: bool) -> BadInputError:
    whole = f', or to "{WHOLE_DOCUMENT}" if the whole file is one event' if is_event else ""
    return BadInputError(
        "ambiguous_records",
        f"It is not clear where the records are. The file has lists at {_listed(lists)}. "
        f"Set the dataset's records_path to the one that holds them{whole}.",
    )


def _listed(lists: list[_List]) -> str:
    return ", ".join(f'"{".".join(found.path)}"' for found in lists[:10])
