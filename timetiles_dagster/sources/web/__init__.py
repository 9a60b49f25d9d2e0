"""A URL or an API. A fetch gives all of it, or fails."""

import io
from typing import Any, BinaryIO

import httpx
import msgspec

from timetiles_dagster.settings.sources import UrlSource
from timetiles_dagster.sources.web.client import Client
from timetiles_dagster.sources.web.pages import pages_of

CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
FIRST_BYTES = 65_536

Validators = dict[str, str]


def fetch(source: UrlSource, client: Client, target: BinaryIO, known: Validators) -> Validators:
    """Records become JSON Lines, and nothing new no bytes. Returns what tells the next fetch so."""
    # That a first page is unchanged says nothing about the others.
    asks = source.paging is None and source.method == "GET"
    conditions = {CONDITIONS[name]: value for name, value in known.items()} if asks else {}
    if source.paging or source.records:
        for page in pages_of(source, client, conditions):
            target.writelines(msgspec.json.format(each, indent=-1) + b"\n" for each in page.records)
        response = page.response
    else:
        response = client.get(client.first_url, source.body, target, conditions)
    if response.status_code == httpx.codes.NOT_MODIFIED:
        return known
    return {name: response.headers[name] for name in CONDITIONS if name in response.headers}


def count_first_records(source: UrlSource, client: Client) -> int:
    return len(next(pages_of(source, client, {})).records)


def first_bytes(source: UrlSource, client: Client) -> tuple[bytes, bool]:
    """The start of a plain file, and whether that is all of it."""
    start = _HangingUp()
    try:
        client.get(client.first_url, source.body, start, {})
    except _HasEnoughError:
        return start.getvalue(), False
    return start.getvalue(), True


class _HasEnoughError(Exception):
    pass


class _HangingUp(io.BytesIO):
    def write(self, chunk: Any) -> int:
        written = super().write(chunk)
        if self.tell() > FIRST_BYTES:
            raise _HasEnoughError
        return written
