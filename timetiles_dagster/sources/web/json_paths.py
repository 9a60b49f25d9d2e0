"""Find things in a JSON answer by their dotted path, without decoding its records."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Raw

from timetiles_dagster.domain.errors import SourceError
from timetiles_dagster.domain.files.json_cells import decode_record
from timetiles_dagster.readers.json.glance import is_scalar
from timetiles_dagster.readers.json.keyed import unfold
from timetiles_dagster.readers.json.lists import Found, records_of_list
from timetiles_dagster.readers.typed.json_texts import is_object, starts

_members = msgspec.json.Decoder(dict[str, Raw] | list[Raw] | None).decode
_records = msgspec.json.Decoder(list[Raw] | None).decode
OBJECT = rb"\s*\{"
ENVELOPE_LEVELS = 4


def records_at(document: bytes, path: str) -> Found:
    """The records at a path, each with the names and kinds that its page states beside it."""
    found = raw_at(document, path)
    try:
        if found is not None and starts(found, OBJECT):
            members = decode_record(found)
            keyed = unfold(members, path.rpartition(".")[2]) if members else []
            if keyed is not None:
                return Found(keyed)
        elif found is not None:
            holder = raw_at(document, path.rpartition(".")[0]) or b""
            around = decode_record(holder) if starts(holder, OBJECT) else {}
            return records_of_list(_records(found) or [], around)
    except (msgspec.DecodeError, RecursionError):
        pass
    raise SourceError(f'The answer holds no list at "{path or "its top"}". Check `records`.')


def total_at(document: bytes, path: str) -> int:
    try:
        return msgspec.json.decode(raw_at(document, path) or b"", type=int, strict=False)
    except msgspec.DecodeError:
        raise SourceError(
            f'The answer holds no number at "{path}". Check `paging.total`.'
        ) from None


def value_at(document: bytes, path: str) -> Any:
    found = raw_at(document, path)
    return None if found is None else msgspec.json.decode(found)


def raw_at(document: bytes, path: str) -> Raw | None:
    found: Raw | None = Raw(document)
    keys = path.split(".") if path else []
    try:
        while keys and found is not None:
            members = _members(found)
            if isinstance(members, list):
                members = {str(index): item for index, item in enumerate(members)}
            # A key may hold dots itself, as `@odata.nextLink` does.
            length = len(keys) if ".".join(keys) in (members or {}) else 1
            found, keys = (members or {}).get(".".join(keys[:length])), keys[length:]
    except msgspec.ValidationError:
        return None
    except (msgspec.DecodeError, RecursionError):
        raise SourceError(
            "The answer is not JSON, so its records cannot be found. Check the source's URL."
        ) from None
    return found


def envelope(
    document: bytes | Raw, levels: int = ENVELOPE_LEVELS
) -> Iterator[tuple[tuple[str, ...], Any]]:
    """The path and value of each scalar in an object that is in no list, and so in no record."""
    for key, raw in decode_record(document).items():
        if is_scalar(raw):
            yield (key,), json.loads(bytes(raw))
        elif is_object(raw) and levels > 1:
            yield from (((key, *path), value) for path, value in envelope(raw, levels - 1))
