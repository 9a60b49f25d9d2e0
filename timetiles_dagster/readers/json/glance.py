"""What a look at a few JSON values says of them."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from msgspec import Raw

from timetiles_dagster.domain.files.json_cells import Record, decode_record
from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.words import Meaning
from timetiles_dagster.readers.json.words import RECORDS
from timetiles_dagster.readers.typed.json_texts import as_text, is_object, starts
from timetiles_dagster.readers.typed.signs import is_dated

SAMPLE = 20
_MOST_KEYS = 500


def sample_of(values: Iterable[Raw]) -> list[Record]:
    return [decode_record(value) for value in islice(values, SAMPLE) if is_object(value)]


def is_scalar(value: Raw) -> bool:
    return memoryview(value)[0] not in b"[{"


def dated_keys(record: Record, depth: int = 3) -> list[str]:
    """The paths of the dates that are in no list."""
    found: list[str] = []
    for key, value in islice(record.items(), _MOST_KEYS):
        if is_object(value) and depth:
            found += [f"{key}.{inner}" for inner in dated_keys(decode_record(value), depth - 1)]
        elif is_scalar(value) and is_dated(key, as_text(value)):
            found.append(key)
    return found


def are_dated(records: list[Record]) -> bool:
    return any(map(dated_keys, records))


def are_alike(records: list[Record]) -> bool:
    """Whether the keys that most of them have are at least half of each one's, on average."""
    counts = Counter(key for record in records for key in record)
    common = sum(count for count in counts.values() if 2 * count > len(records))
    return 0 < counts.total() <= 2 * common


def is_event(top: Record) -> bool:
    """Whether the object has a date or a place of its own, as no envelope needs."""
    meanings = (Meaning.DATE, Meaning.START, Meaning.TIME, Meaning.EVENT)
    # In Italian, "data" is a date.
    members = {
        key: value
        for key, value in islice(top.items(), _MOST_KEYS)
        if is_scalar(value) or key.casefold() not in RECORDS
    }
    names = [read_name(key) for key, value in members.items() if starts(value, rb'["{]')]
    is_placed = any(read_name(key).only(Meaning.LATITUDE, Meaning.LOCATION) for key in members)
    return is_placed or any(
        name.has(Meaning.DATE, Meaning.START) and name.only(*meanings) for name in names
    )
