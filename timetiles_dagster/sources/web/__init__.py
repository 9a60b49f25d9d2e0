"""A URL or an API. A fetch gives all of it, or fails."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

import httpx

from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.secrets import masked
from timetiles_dagster.settings.sources import UrlSource
from timetiles_dagster.sources.retrying import with_retries
from timetiles_dagster.sources.web.answer import Answer
from timetiles_dagster.sources.web.client import Client
from timetiles_dagster.sources.web.hollow import is_hollow
from timetiles_dagster.sources.web.portals import turn_pages
from timetiles_dagster.sources.web.walk import Position, Walk

CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
LARGEST_PAGE_BYTES = 32_000_000


class Validators(NamedTuple):
    values: dict[str, str] = {}
    """The ETag and Last-Modified of an answer that had no further page."""
    are_enough: bool = False
    """Whether the feed cannot gain a page while they stay the same."""


class _UnchangedError(Exception):
    pass


class Fetch:
    """One fetch, whose files go into `folder`."""

    def __init__(
        self,
        source: UrlSource,
        options: FileOptions,
        client: Client,
        folder: Path,
        retry_delay: float | None,
        *,
        may_be_hollow: bool = False,
    ) -> None:
        """With no `retry_delay`, each request is made once."""
        self._may_be_hollow = may_be_hollow
        self._source, self._options, self._client = source, options, client
        self._folder, self._retry_delay = folder, retry_delay
        self._conditions: dict[str, str] = {}
        self.walk = Walk(source.paging, Position(client.first_url, source.body), self._request)

    def run(self, known: Validators) -> tuple[Path | None, Validators]:
        """The file, unless nothing is new, and what tells the next fetch so."""
        source = self._source
        may_ask = source.paging.type in ("auto", "none") and source.method == "GET"
        if may_ask and known.are_enough:
            self._conditions = {CONDITIONS[name]: value for name, value in known.values.items()}
        pages = self.walk.pages(turn_pages(self.walk))
        try:
            first, second = next(pages), next(pages, None)
        except _UnchangedError:
            return None, known
        if second or self.walk.requests > 1:
            return self._joined(chain([first], filter(None, [second]), pages)), Validators()
        headers = first.response.headers
        values = {name: headers[name] for name in CONDITIONS if name in headers and may_ask}
        validators = Validators(values, bool(values) and not self._may_be_full(first))
        if "ETag" in values and values == known.values and not self._conditions:
            return None, validators
        is_as_it_came = not (source.records or self._echoes_secret(first))
        if source.paging.type in ("auto", "none") and is_as_it_came:
            return (None if first.is_empty else first.path), validators
        return self._joined([first]), validators

    def download(self, position: Position, target: BinaryIO) -> httpx.Response:
        conditions = self._conditions if self.walk.first is None else {}
        response = self._client.download(position.url, position.body, target, conditions)
        if response.status_code == httpx.codes.NOT_MODIFIED:
            if "next" not in response.headers.get("Link", "").lower():
                raise _UnchangedError
            self._conditions = {}
            return self.download(position, target)
        return response

    def _request(self, position: Position, first: Answer | None) -> Answer:
        def attempt() -> Answer:
            path = self._folder / ("later" if first else "first")
            with path.open("wb") as target:
                response = self.download(position, target)
            if self._may_be_hollow and first is None and is_hollow(path):
                path.write_bytes(b"")
            answer = Answer(response, path, self._options, self._source.records, first)
            is_paged = first or self._source.paging.type != "auto"
            # An error that is the whole answer becomes a dead letter, as any such file does.
            if (is_paged or not answer.unreadable) and self._source.paging.type != "none":
                answer.refuse_failure(may_be_empty=self._source.paging.trust_path)
            return answer

        delay = self._retry_delay
        return attempt() if delay is None else with_retries(attempt, delay)

    def _echoes_secret(self, answer: Answer) -> bool:
        """Whether its envelope quotes a credential. Its records are then stored without it."""
        if (
            answer.unreadable
            or not answer.is_enveloped
            or len(answer.document) > LARGEST_PAGE_BYTES
        ):
            return False
        text = answer.document.decode()
        return masked(text, self._client.credentials) != text

    def _may_be_full(self, answer: Answer) -> bool:
        """Whether a bare list may fill its page, and so stay the same when a second one begins."""
        if answer.records_path != "" or len(answer.document) > LARGEST_PAGE_BYTES:
            return False
        size = len(answer.records)
        is_round = size % 10 == 0 or size % 25 == 0
        return size > 0 and (is_round or str(size) in self._client.first_url.params.values())

    def _joined(self, pages: Iterable[Answer]) -> Path | None:
        """The pages as one file, if they have records: JSON Lines, or text with one header."""
        path, count, header = self._folder / "records", 0, None
        with path.open("wb") as joined:
            for page in pages:
                if page.header and not header:
                    joined.write((header := page.header) + b"\n")
                joined.writelines(record + b"\n" for record in page.records)
                count += len(page.records)
        if count == 1 and not header:
            # Alone, a record that holds a list could be taken for an envelope.
            path.write_bytes(b"[" + path.read_bytes().rstrip() + b"]\n")
        return path if count else None
