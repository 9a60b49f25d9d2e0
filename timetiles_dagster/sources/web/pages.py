"""The records of each page, unchanged, as JSON Lines."""

from typing import Any, BinaryIO, NamedTuple

import httpx
import msgspec
from msgspec import Raw

from timetiles_dagster.domain.errors import SourceError
from timetiles_dagster.settings.sources import UrlSource
from timetiles_dagster.settings.web import Paging
from timetiles_dagster.sources.web.client import Client, NotFoundError

_members = msgspec.json.Decoder(dict[str, Raw] | list[Raw] | None).decode
_records = msgspec.json.Decoder(list[Raw] | None).decode


class Position(NamedTuple):
    url: httpx.URL
    body: Any


def write_pages(
    source: UrlSource, client: Client, target: BinaryIO, conditions: dict[str, str]
) -> httpx.Response:
    paging, start = source.paging, Position(client.first_url, source.body)
    position: Position | None = _counted(paging, start, 0, 0) if paging else start
    pages = count = 0
    total, previous = None, None
    while position:
        if paging and pages == paging.max_pages:
            raise SourceError(f"There may be more than {pages:,} pages. Raise `paging.max_pages`.")
        try:
            response, document = client.page(position.url, position.body, conditions)
        except NotFoundError:
            # Some APIs answer so past their last page, which only a total can tell from a fault.
            if total is None or count < total:
                raise
            break
        _check_page(response, document, is_first=not pages)
        records = _records_in(document, source.records) if document.strip() else []
        if records and records == previous:
            raise SourceError(f"Page {pages + 1} repeats the one before. Check `paging.param`.")
        for record in records:
            target.write(msgspec.json.format(record, indent=-1) + b"\n")
        pages, count, previous = pages + 1, count + len(records), records
        if paging is None:
            break
        total = _total(document, paging.total) if paging.total and pages == 1 else total
        if paging.type in ("offset", "page"):
            # A short page is no end, as a server may cap the size that we ask for.
            position = _counted(paging, start, pages, count) if records else None
        else:
            if pages == 1 and records:
                _check_link_settings(paging, response, document)
            position = _linked(paging, start, client, response, document)
    if total is not None and count < total:
        raise SourceError(f"It announced {total:,} records, but its pages held {count:,}.")
    return response


def _check_page(response: httpx.Response, document: bytes, *, is_first: bool) -> None:
    """A fault that comes with status 200 must not pass for the last page."""
    if not document.strip():
        if not is_first and response.status_code != httpx.codes.NO_CONTENT:
            raise SourceError("A later page came with no content.")
    elif any(_value(document, key) for key in ("error", "errors")):
        raise SourceError("The answer reports an error.")


def _check_link_settings(paging: Paging, response: httpx.Response, document: bytes) -> None:
    """Nor must a slip in the settings, where the answer gives it away."""
    if paging.path and _at(document, paging.path) is None:
        parent = paging.path.rpartition(".")[0]
        if parent and _at(document, parent) is None:
            raise SourceError(f'The answer has no "{parent}". Check `paging.path`.')
    if _at(document, paging.path) is not None if paging.path else "next" in response.links:
        return
    parent = (paging.path or "").rpartition(".")[0]
    siblings = _value(document, parent)
    for key, value in siblings.items() if isinstance(siblings, dict) else ():
        if "next" in key.lower() and value:
            raise SourceError(f'The answer has more pages, by its "{key}". Check `paging.path`.')


def _counted(paging: Paging, start: Position, pages: int, count: int) -> Position:
    if paging.type == "offset":
        return _with(paging, start, (paging.start or 0) + count)
    if paging.type == "page":
        return _with(paging, start, (1 if paging.start is None else paging.start) + pages)
    return start


def _linked(
    paging: Paging, start: Position, client: Client, response: httpx.Response, document: bytes
) -> Position | None:
    if paging.path:
        following = _value(document, paging.path) if document.strip() else None
    else:
        following = response.links.get("next", {}).get("url")
    if following is None or following == "" or following is False:
        return None
    if isinstance(following, dict | list):
        raise SourceError(f'"{paging.path}" holds no single value. Check `paging.path`.')
    if paging.type == "cursor":
        return _with(paging, start, following)
    return Position(client.resolve(response.request.url, str(following)), start.body)


def _with(paging: Paging, start: Position, value: Any) -> Position:
    name = paging.param or paging.type
    if paging.in_body:
        return Position(start.url, {**(start.body or {}), name: value})
    return Position(start.url.copy_set_param(name, value), start.body)


def _records_in(document: bytes, path: str | None) -> list[Raw]:
    found = _at(document, path or "")
    try:
        if found is not None:
            return _records(found) or []
    except (msgspec.DecodeError, RecursionError):
        pass
    raise SourceError(f'The answer holds no list at "{path or "its top"}". Check `records`.')


def _total(document: bytes, path: str) -> int:
    try:
        return msgspec.json.decode(_at(document, path) or b"", type=int, strict=False)
    except msgspec.DecodeError:
        raise SourceError(
            f'The answer holds no number at "{path}". Check `paging.total`.'
        ) from None


def _value(document: bytes, path: str) -> Any:
    found = _at(document, path)
    return None if found is None else msgspec.json.decode(found)


def _at(document: bytes, path: str) -> Raw | None:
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
        raise SourceError("The answer is not JSON, so its records cannot be found.") from None
    return found
