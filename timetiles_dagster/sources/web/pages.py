"""The pages of an answer, to the last one or to a fault."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import httpx
from msgspec import Raw

from timetiles_dagster.domain.errors import SourceError
from timetiles_dagster.settings.sources import UrlSource
from timetiles_dagster.settings.web import Paging
from timetiles_dagster.sources.web.answers import records_at, total_at, value_at
from timetiles_dagster.sources.web.client import Client
from timetiles_dagster.sources.web.more_pages import check_is_only_page
from timetiles_dagster.sources.web.responses import NotFoundError, web_address


class Position(NamedTuple):
    url: httpx.URL
    body: Any


class Page(NamedTuple):
    response: httpx.Response
    records: list[Raw]


def pages_of(source: UrlSource, client: Client, conditions: dict[str, str]) -> Iterator[Page]:
    """Each page is checked in full before it is handed out."""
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
        records = records_at(document, source.records) if document.strip() else []
        if records and records == previous:
            raise SourceError(f"Page {pages + 1} repeats the one before. Check `paging.param`.")
        pages, count, previous = pages + 1, count + len(records), records
        if paging and paging.total and pages == 1:
            total = total_at(document, paging.total)
        if paging is None:
            position = None
        elif paging.type in ("offset", "page"):
            # A short page is no end, as a server may cap the size that we ask for.
            position = _counted(paging, start, pages, count) if records else None
        else:
            position = _linked(paging, start, response, document)
            is_sure = paging.trust_path or (total is not None and count >= total)
            if position is None and pages == 1 and records and not is_sure:
                check_is_only_page(paging.path, response, document)
        yield Page(response, records)
    if total is not None and count < total:
        raise SourceError(f"It announced {total:,} records, but its pages held {count:,}.")


def _check_page(response: httpx.Response, document: bytes, *, is_first: bool) -> None:
    """A fault that comes with status 200 must not pass for the last page."""
    if not document.strip():
        if not is_first and response.status_code != httpx.codes.NO_CONTENT:
            raise SourceError("A later page came with no content.")
    elif any(value_at(document, key) for key in ("error", "errors")):
        raise SourceError("The answer reports an error. Check the source's URL and credentials.")


def _counted(paging: Paging, start: Position, pages: int, count: int) -> Position:
    if paging.type == "offset":
        return _with(paging, start, (paging.start or 0) + count)
    if paging.type == "page":
        return _with(paging, start, (1 if paging.start is None else paging.start) + pages)
    return start


def _linked(
    paging: Paging, start: Position, response: httpx.Response, document: bytes
) -> Position | None:
    if paging.path:
        following = value_at(document, paging.path) if document.strip() else None
    else:
        following = response.links.get("next", {}).get("url")
    if following is None or following == "" or following is False:
        return None
    if isinstance(following, dict | list):
        raise SourceError(f'"{paging.path}" holds no single value. Check `paging.path`.')
    if paging.type == "cursor":
        return _with(paging, start, following)
    return Position(web_address(str(following), response.request.url), start.body)


def _with(paging: Paging, start: Position, value: Any) -> Position:
    name = paging.param or paging.type
    if paging.in_body:
        return Position(start.url, {**(start.body or {}), name: value})
    return Position(start.url.copy_set_param(name, value), start.body)
