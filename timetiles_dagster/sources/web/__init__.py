"""A URL or an API. A fetch gives all of it, or fails."""

from typing import BinaryIO

import httpx

from timetiles_dagster.settings.sources import UrlSource
from timetiles_dagster.sources.web.client import Client
from timetiles_dagster.sources.web.pages import write_pages

CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}

Validators = dict[str, str]


def fetch(source: UrlSource, client: Client, target: BinaryIO, known: Validators) -> Validators:
    """Writes nothing if there is nothing new. Returns what tells the next fetch so."""
    # That a first page is unchanged says nothing about the others.
    asks = source.paging is None and source.method == "GET"
    conditions = {CONDITIONS[name]: value for name, value in known.items()} if asks else {}
    if source.paging or source.records:
        response = write_pages(source, client, target, conditions)
    else:
        response = client.get(client.first_url, source.body, target, conditions)
    if response.status_code == httpx.codes.NOT_MODIFIED:
        return known
    return {name: response.headers[name] for name in CONDITIONS if name in response.headers}
