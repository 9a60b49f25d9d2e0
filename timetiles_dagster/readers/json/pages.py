"""Records that are only wrappers: the saved pages of an API, or days with their events."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

import msgspec
from msgspec import Raw

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.json_cells import Record, decode_record
from timetiles_dagster.readers.json.envelope import WHOLE_DOCUMENT, find_records
from timetiles_dagster.readers.json.error_responses import reported_failure
from timetiles_dagster.readers.json.features import with_crs
from timetiles_dagster.readers.json.glance import (
    SAMPLE,
    are_dated,
    dated_keys,
    is_event,
    is_scalar,
    sample_of,
)
from timetiles_dagster.readers.json.lists import Found
from timetiles_dagster.readers.json.rows import find_names
from timetiles_dagster.readers.json.schema_org import events_in, is_linked_data
from timetiles_dagster.readers.json.words import EVENTS, PAGING, RECORDS
from timetiles_dagster.readers.typed.json_texts import as_json, as_text, is_object
from timetiles_dagster.readers.typed.signs import (
    holds_date,
    names_bookkeeping,
    names_fetch,
    names_time,
    names_title,
)

Batch = Sequence[str | bytes | Raw]

_LINKED = "@graph"
_WORDLESS = ("http", "true", "false")
_STAMPS = ("timestamp", "time", "ts")


class Unreadable(bytes):
    """Stands for a page that holds no records, and says why."""

    __slots__ = ()


def inner_path(texts: Batch, records_path: str | None) -> str | None:
    """Where the records are in each of them, if most of the first ones are wrappers."""
    if records_path == WHOLE_DOCUMENT:
        return None
    paths: Counter[str | None] = Counter()
    for text in texts[:SAMPLE]:
        with suppress(BadInputError, msgspec.DecodeError):
            paths[_path_in(_raw(text), records_path)] += 1
    others = paths.pop(None, 0)
    return paths.most_common(1)[0][0] if paths.total() > others else None


def opened(texts: Batch, path: str) -> Iterator[Raw | Unreadable]:
    for text in texts:
        try:
            yield from _records(_raw(text), path)
        except (BadInputError, msgspec.DecodeError):
            start = " ".join(bytes(_raw(text))[:200].decode(errors="ignore").split())
            yield Unreadable(f'The page has no records in "{path}": {start}'.encode())


def _raw(text: str | bytes | Raw) -> Raw:
    return Raw(text.strip().encode() if isinstance(text, str) else text)


def _path_in(text: Raw, records_path: str | None) -> str | None:
    page = decode_record(text)
    if all(map(is_scalar, page.values())):
        return None
    if is_linked_data(page) and events_in([text]):
        return _LINKED
    try:
        found = find_records(text, records_path)
    except BadInputError as error:
        if error.reason == "error_response":
            raise
        found = _named_list(text, page)
    if not found.path or found.is_grid or found.is_one:
        return None
    return found.path if records_path or _is_wrapper(page, found) else None


def _named_list(text: Raw, page: Record) -> Found:
    """The records under its one key such as `items`. Among other pages, a dated one is clear."""
    keys = [key for key in page if key.casefold() in RECORDS and not is_scalar(page[key])]
    return find_records(text, keys[0]) if len(keys) == 1 else Found([])


def _is_wrapper(page: Record, found: Found) -> bool:
    first, *_ = keys = (found.path or "").split(".")
    around = {key: value for key, value in page.items() if key != first}
    inside = decode_record(page[first]) if len(keys) > 1 and first in page else {}
    if bytes(page.get("type", b"")) == b'"FeatureCollection"':
        return True
    is_named, is_dated = keys[-1].casefold() in RECORDS, are_dated(sample_of(found.records))
    own = [key for key in dated_keys(around, 1) if not names_bookkeeping(key)]
    if keys[-1].casefold() in EVENTS and found.records:
        is_day = all(names_time(key) or "day" in key or key == "count" for key in around)
        if is_day or (is_dated and not own):
            return True
    if any(map(names_title, around)):
        return False
    if _has_paging(around | inside):
        return is_dated or (is_named and not (own and is_event(around)))
    is_bare = not around or (find_names(page) is not None and not own)
    has_id = any(key.casefold() in ("id", "_id", "uuid") for key in around)
    is_stamped_at_most = not has_id and all(key.casefold() in _STAMPS for key in own)
    if is_dated and not has_id and not is_event(around) and all(map(_is_wordless, around.values())):
        return True
    return is_named and (is_dated or not found.records) and (is_bare or is_stamped_at_most)


def _is_wordless(value: Raw) -> bool:
    """Whether it is a count, a stamp or an address: all that a page says in any language."""
    text = as_text(value) if is_scalar(value) else "nested"
    return not any(map(str.isalpha, text)) or holds_date(text) or text.startswith(_WORDLESS)


def _has_paging(page: Record) -> bool:
    return any(PAGING.fullmatch(key) or names_fetch(key) for key in page)


def _records(text: Raw, path: str) -> list[Raw]:
    if path == _LINKED:
        return events_in([text])
    page, found = decode_record(text), find_records(text, path)
    if not found.records and reported_failure(page, has_records=False):
        raise BadInputError("error_response", "The page reports an error.")
    records = with_crs(found.records, found.crs)
    if path.casefold() not in EVENTS or _has_paging(page):
        return records
    # A day, a venue or a group hands what it says of itself down to its events.
    has_days = any(holds_date(as_text(v)) for each in sample_of(records) for v in each.values())
    shared = {
        str(key): value
        for key, value in page.items()
        if is_scalar(value) and not names_bookkeeping(key) and key not in ("count", *_STAMPS)
        if is_event({key: value}) or not (has_days and holds_date(as_text(value)))
    }
    return [_within(shared, each) for each in records] if shared else records


def _within(shared: Record, text: Raw) -> Raw:
    if not is_object(text):
        return text
    record = decode_record(text)
    taken = [key for key in shared if key in record or key == "id" or names_title(key)]
    return as_json(record | {f"group_{k}" if k in taken else k: v for k, v in shared.items()})
