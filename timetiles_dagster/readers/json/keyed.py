"""Objects that hold a table: records or lists under their keys, or whole columns."""

import re
from collections.abc import Iterable
from itertools import islice

from msgspec import Raw

from timetiles_dagster.domain.files.json_cells import Record, decode_record
from timetiles_dagster.readers.json.glance import (
    SAMPLE,
    are_alike,
    are_dated,
    is_event,
    is_scalar,
    sample_of,
)
from timetiles_dagster.readers.json.words import COLLECTIONS, COLUMN_LISTS, RECORDS, SIDE, WRAPPING
from timetiles_dagster.readers.typed.json_texts import (
    as_json,
    as_text,
    decode_list,
    is_object,
    members_of,
    starts,
)
from timetiles_dagster.readers.typed.repeated_keys import RepeatedKey
from timetiles_dagster.readers.typed.signs import holds_date, is_dated, names_title

_ID = re.compile(r"^-|\d.*\d|^\D?\d|[-_ ]\d")
_EPOCH = re.compile(r"-?\d{9,13}")
_OF_OBJECTS = rb"\[\s*[{\]]"
_DEEPEST_GROUP = 3


def unfold(holder: Record, name: str = "", depth: int = _DEEPEST_GROUP) -> list[Raw] | None:
    """The records, if the object that stands under `name` is a table."""
    members = {
        key: value for key, value in holder.items() if bytes(memoryview(value)[:4]) != b"null"
    }
    arrays = {key: value for key, value in members.items() if starts(value, rb"\[\s*[^\s{]")}
    rest = [key for key in members if key not in arrays and key.casefold() not in SIDE]
    # Beside other members, only a column of dates tells a table from one event's lists.
    are_columns = len(arrays) == len(members) or (
        all(is_scalar(members[key]) and not names_title(key) for key in rest)
        and any(holds_date(as_text(v)) for each in arrays.values() for v in decode_list(each)[:1])
    )
    if are_columns and not _are_named_rows(arrays) and (records := _of_arrays(arrays)) is not None:
        return records
    nested = {
        key: value
        for key, value in members.items()
        if key.casefold() not in SIDE and starts(value, rb"\{|" + _OF_OBJECTS)
    }
    if not nested or not WRAPPING.isdisjoint(map(str.casefold, nested)):
        return None
    has_ids = _are_ids(nested)
    if not has_ids and any(names_title(key) and is_scalar(members[key]) for key in members):
        return None
    if all(map(is_object, nested.values())):
        if len(nested) == len(members) > 1 and (records := _of_columns(nested)):
            return records
        if has_ids or (len(nested) == len(members) and not is_event(members)):
            return _of_keyed(nested, name, depth)
    elif not any(map(is_object, nested.values())) and (has_ids or not is_event(members)):
        return _of_groups(nested)
    return None


def index_column(labels: list[str]) -> str | None:
    """The name for a table's row labels. None for those that only count the rows."""
    if all(label == str(number) for number, label in enumerate(labels)):
        return None
    if all(map(holds_date, labels[:SAMPLE])):
        return "date"
    return "timestamp" if all(map(_EPOCH.fullmatch, labels[:SAMPLE])) else "key"


def labelled(pairs: list[tuple[str, Raw]], column: str | None) -> list[Raw]:
    """Each record with its label as a first column, under a name that none of them has."""
    if column is None:
        return [record for _, record in pairs]
    taken = {key for _, record in pairs for key in members_of(record)}
    if column == "timestamp" and are_dated(sample_of(record for _, record in pairs)):
        column = "key"
    names = (column, "key", *(f"key_{number}" for number in range(2, len(taken) + 3)))
    start = b"{%b:" % bytes(as_json(next(name for name in names if name not in taken)))
    return [_prefixed(start, label, record) for label, record in pairs]


def _prefixed(start: bytes, label: str, record: Raw) -> Raw:
    if not is_object(record):
        return record
    written = label.written if isinstance(label, RepeatedKey) else label
    comma = b"" if starts(record, rb"\{\s*\}") else b","
    return Raw(start + bytes(as_json(written)) + comma + bytes(record)[1:])


def _are_ids(keys: Iterable[str]) -> bool:
    some = list(islice(keys, SAMPLE))
    return 2 * sum(bool(_ID.search(key)) for key in some) > len(some)


def _of_keyed(objects: Record, name: str, depth: int) -> list[Raw] | None:
    sample, has_ids = sample_of(objects.values()), _are_ids(objects)
    column, is_many = index_column(list(objects)), name.casefold() in COLLECTIONS
    if depth and any(sample) and all(unfold(each, "", depth - 1) for each in sample if each):
        inner = {key: unfold(decode_record(each), "", depth - 1) for key, each in objects.items()}
        pairs = [
            (key, record)
            for key, each in objects.items()
            for record in inner[key] or ([] if starts(each, rb"\{\s*\}") else [each])
        ]
        return labelled(pairs, column)
    is_table = has_ids or is_many or (len(objects) > 1 and are_alike(sample))
    has_dates = column in ("date", "timestamp") or are_dated(sample)
    if is_table and (is_many or has_dates or (len(objects) > 1 and are_alike(sample) and not name)):
        return labelled(list(objects.items()), column)
    return None


def _of_groups(lists: Record) -> list[Raw] | None:
    column = index_column(list(lists)) or "key"
    if len(lists) == 1 and column != "date":
        return None
    groups = {key: decode_list(each) for key, each in lists.items()}
    firsts = sample_of(group[0] for group in groups.values() if group)
    are_events = all(are_dated(sample_of(group)) for group in groups.values() if group)
    if column != "date" and firsts and not (are_events and are_alike(firsts)):
        return None
    return labelled([(key, each) for key, group in groups.items() for each in group], column)


def _are_named_rows(arrays: Record) -> bool:
    """Whether it is `{"columns": […], "data": [[…]]}`, which if square looks like two columns."""
    lists = {key.casefold(): each for key, each in arrays.items()}
    rows = (lists[key] for key in RECORDS & lists.keys() if starts(lists[key], rb"\[\s*\["))
    widths = {len(decode_list(lists[key])) for key in COLUMN_LISTS if key in lists}
    return bool(widths) and any(len(decode_list(decode_list(each)[0])) in widths for each in rows)


def _of_arrays(arrays: Record) -> list[Raw] | None:
    """The records of `{"date": […], "title": […]}`."""
    columns = {key: decode_list(each) for key, each in arrays.items()}
    if len(columns) < 2 or len(set(map(len, columns.values()))) > 1:
        return None
    if not any(is_scalar(values[0]) for values in columns.values() if values):
        return None
    names = list(map(str, columns))
    rows = zip(*columns.values(), strict=True)
    return [as_json(dict(zip(names, row, strict=True))) for row in rows]


def _of_columns(objects: Record) -> list[Raw] | None:
    """The records of `{"date": {"0": …}, "title": {"0": …}}`, as pandas writes by default."""
    sample = sample_of(objects.values())
    if len({frozenset(each) for each in sample}) > 1:
        return None
    if _are_ids(objects) or not _are_ids(sample[0]):
        # Where the labels are words, dates fill a column, and only a part of a record.
        firsts = [list(islice(each.values(), SAMPLE)) for each in sample]
        dated = [
            {is_dated("", as_text(value)) for value in each if bytes(value) != b"null"}
            for each in firsts
        ]
        if {True} not in dated or {False} not in dated or len(sample[0]) < 2:
            return None
    rows: dict[str, Record] = {}
    for name, each in objects.items():
        for label, value in decode_record(each).items():
            rows.setdefault(label, {})[str(name)] = value
    return labelled([(key, as_json(row)) for key, row in rows.items()], index_column(list(rows)))
