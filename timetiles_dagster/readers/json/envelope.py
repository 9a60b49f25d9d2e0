"""Finding the records in a JSON document."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Raw

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.json_cells import Record
from timetiles_dagster.readers.json.error_responses import refuse_error_response
from timetiles_dagster.readers.json.features import is_feature
from timetiles_dagster.readers.json.glance import are_dated, is_event, is_scalar, sample_of
from timetiles_dagster.readers.json.keyed import unfold
from timetiles_dagster.readers.json.lists import Found, records_of_list
from timetiles_dagster.readers.json.rows import ROWS, find_names
from timetiles_dagster.readers.json.schema_org import (
    ONLY_EVENTS,
    events_in,
    is_linked_data,
    is_schema_event,
)
from timetiles_dagster.readers.json.words import COLLECTIONS, COLUMN_LISTS, RECORDS, SIDE
from timetiles_dagster.readers.typed.json_texts import decode_list, is_object, starts
from timetiles_dagster.readers.typed.repeated_keys import RepeatedKey, whole_record
from timetiles_dagster.readers.typed.signs import names_title

WHOLE_DOCUMENT = "."
_DEEPEST_ENVELOPE = 4


class _Candidate(NamedTuple):
    path: tuple[str, ...]
    items: Raw
    holder: Record
    unfolded: list[Raw] | None = None
    """The records, where they stand in no list."""

    @property
    def is_named(self) -> bool:
        return self.path[-1].casefold() in RECORDS

    @property
    def is_empty(self) -> bool:
        return self.unfolded == [] or starts(self.items, rb"\[\s*\]")

    @property
    def is_dated(self) -> bool:
        is_rows = starts(self.items, ROWS)
        return is_rows or are_dated(sample_of(self.unfolded or self.found().records))

    def found(self) -> Found:
        path = ".".join(self.path)
        if self.unfolded is not None:
            return Found(self.unfolded, path)
        return records_of_list(decode_list(self.items), self.holder)._replace(path=path)


def find_records(document: Raw, records_path: str | None) -> Found:
    if starts(document, rb"\s*\["):
        return records_of_list(decode_list(document), {})
    top, whole = _holder(document), Found([document], is_one=True)
    if records_path == WHOLE_DOCUMENT or is_feature(top):
        return whole
    if not records_path:
        is_linked = is_schema_event(top) or is_linked_data(top)
        if is_linked and (events := events_in([Raw(bytes(document).strip())])):
            return Found(events, notes=[ONLY_EVENTS] * (not is_schema_event(top)))
        if (records := unfold(top)) is not None:
            if not records:
                refuse_error_response(top)
            rest = [key for key, value in top.items() if is_scalar(value) or key in SIDE]
            return Found(
                records, notes=[f"Skipped {quoted(rest)} beside the records."] * bool(rest)
            )
    candidates = list(_candidates(top, ()))
    is_one = is_event(top)
    if not is_one and all(found.is_empty for found in candidates):
        refuse_error_response(top)
    if records_path:
        return _at_path(top, records_path, candidates)
    candidates = _likeliest(candidates, top, is_one)
    if not candidates:
        if len(top) > 1 and all(starts(value, rb"\[") for value in top.values()):
            raise no_records()
        return whole
    only = candidates[0]
    # With no title of its own, an object's dates say which days its list covers.
    is_listing = only.is_dated and not any(map(names_title, top))
    is_doubtful = only.is_empty or not (only.is_named or only.unfolded or is_listing)
    if len(candidates) > 1 or (is_one and is_doubtful):
        raise ambiguous_records(_paths(candidates), is_one)
    return only.found()


def _likeliest(found: list[_Candidate], top: Record, is_one: bool) -> list[_Candidate]:
    lists = [each for each in found if each.unfolded is None]
    if len(lists) < len(found):
        # An event's own objects, such as its prices by kind, are no table.
        is_titled = any(map(names_title, top))
        has_list = any(each.is_named or each.is_dated for each in lists)
        found = [
            each
            for each in found
            if each.unfolded is None
            or (each.is_named and not any(other.is_named for other in lists) and not is_one)
            or (each.is_dated and not has_list and not (is_one and is_titled))
            or (len(each.unfolded) > 2 and not (has_list or is_one or is_titled))
        ]
    if is_one or any(each.is_named for each in found):
        found = [each for each in found if each.is_named or not each.is_empty]
    if len(found) > 1 and not is_one:
        # Beside the events, a list with no dates is one of venues or the like.
        likely = [each for each in found if each.is_named or each.is_dated]
        return [each for each in found if each.is_empty or each in likely] if likely else found
    return found


def _holder(text: Raw) -> Record:
    """An object's members. Refuses two lists under one key, as no path could choose one."""
    holder = whole_record(text)
    for key, value in holder.items():
        if isinstance(key, RepeatedKey) and starts(value, rb"(?s)(\{.*?)?\[\s*\{"):
            raise BadInputError(
                "ambiguous_records",
                f'The key "{key.written}" stands twice around records. '
                "Join the two, or save each as a file of its own.",
            )
    return holder


def _candidates(holder: Record, above: tuple[str, ...]) -> Iterator[_Candidate]:
    has_rows = any(starts(value, ROWS) for value in holder.values())
    has_names = has_rows and find_names(holder) is not None
    for key, value in holder.items():
        name, path = key.casefold(), (*above, key)
        if name in SIDE or (has_names and name in COLUMN_LISTS):
            continue
        if starts(value, rb"\[\s*[\[{\]]" if name in RECORDS or has_names else rb"\[\s*[{\]]"):
            yield _Candidate(path, value, holder)
        elif is_object(value) and len(above) < _DEEPEST_ENVELOPE:
            inner = _holder(value)
            records = unfold(inner, key) if inner or name not in COLLECTIONS else []
            if records is None:
                yield from _candidates(inner, path)
            else:
                yield _Candidate(path, value, holder, records)


def _at_path(top: Record, path: str, candidates: list[_Candidate]) -> Found:
    holder, rest = top, path
    while rest not in holder:
        key, _, rest = rest.partition(".")
        if not (rest and key in holder and is_object(holder[key])):
            break
        holder = _holder(holder[key])
    else:
        value = holder[rest]
        if starts(value, rb"\["):
            return _Candidate((path,), value, holder).found()
        if is_object(value):
            inner = _holder(value)
            records = unfold(inner, rest) if inner else []
            return Found([value], path, is_one=True) if records is None else Found(records, path)
    raise records_not_found(path, _paths(candidates))


def records_not_found(path: str, lists: list[str]) -> BadInputError:
    others = f" It has lists at {quoted(lists)}." if lists else ""
    return BadInputError(
        "records_not_found",
        f'The setting records_path names "{path}", where the file has no records.{others}',
    )


def no_records() -> BadInputError:
    return BadInputError(
        "not_a_table",
        'The JSON holds no list of objects, such as [{"date": …}, …]. Export it as records.',
    )


def ambiguous_records(lists: list[str], is_one: bool = False) -> BadInputError:
    whole = f', or to "{WHOLE_DOCUMENT}" if the whole file is one event' if is_one else ""
    return BadInputError(
        "ambiguous_records",
        f"It is not clear where the records are. The file has lists at {quoted(lists)}. "
        f"Set the dataset's records_path to the one that holds them{whole}.",
    )


def _paths(candidates: list[_Candidate]) -> list[str]:
    return [".".join(found.path) for found in candidates]


def quoted(names: list[str]) -> str:
    return ", ".join(f'"{name}"' for name in names[:10])
