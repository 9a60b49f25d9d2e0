"""Requests that keep credentials at their own host, and errors that quote no URL."""

import logging
import time
from collections.abc import Collection
from typing import Any, BinaryIO

import httpx

from timetiles_dagster.domain.errors import PassingSourceError, SourceError
from timetiles_dagster.settings.secrets import credentials_in
from timetiles_dagster.settings.sources import UrlSource
from timetiles_dagster.settings.web import OAuth
from timetiles_dagster.sources.web.credentials import Credentials, basic_header, sign_in
from timetiles_dagster.sources.web.responses import decoded, successful, web_address

MOST_REDIRECTS = 10
LONGEST_DOWNLOAD_SECONDS = 6 * 3600

# They log URLs and headers, which may hold a key.
for library in ("httpx", "httpcore"):
    logging.getLogger(library).setLevel(logging.WARNING)


class Client:
    def __init__(self, source: UrlSource, secrets: Collection[str], most_bytes: int) -> None:
        self.credentials = list(credentials_in(source))
        self._source, self._bytes_left, self._secrets = source, most_bytes, set(secrets)
        headers = {"User-Agent": "TimeTiles", "Accept-Encoding": "gzip"}
        self._http = httpx.Client(timeout=source.timeout, headers=headers)
        self._headers = {name: value.get_secret_value() for name, value in source.headers.items()}
        self._credentials: Credentials | None = None
        url = web_address(source.url.get_secret_value())
        if url.userinfo:
            self._headers |= basic_header(url.username, url.password)
        params = {name: value.get_secret_value() for name, value in source.params.items()}
        self.first_url = url.copy_with(username=None, password=None)
        if params:
            self.first_url = self.first_url.copy_merge_params(params)

    def close(self) -> None:
        self._http.close()

    def download(
        self, url: httpx.URL, body: Any, target: BinaryIO, conditions: dict[str, str]
    ) -> httpx.Response:
        """Streams the answer into `target`."""
        target.seek(0)
        target.truncate()
        method, may_renew = self._source.method, isinstance(self._source.auth, OAuth)
        for _ in range(MOST_REDIRECTS):
            response = self._send(self._request(method, url, body, conditions), target)
            if response.status_code == 401 and may_renew and self._is_home(url):
                may_renew, self._credentials = False, None
            elif response.has_redirect_location:
                url = web_address(response.headers["Location"], url)
                if response.status_code not in (307, 308):
                    method, body = "GET", None
            elif response.status_code == 304 and conditions:
                return response
            else:
                return successful(response)
        raise SourceError(
            f"{url.host} redirected more than {MOST_REDIRECTS} times. Check the source's URL."
        )

    def _request(
        self, method: str, url: httpx.URL, body: Any, conditions: dict[str, str]
    ) -> httpx.Request:
        headers = dict(conditions)
        if self._is_home(url):
            own = self._credentials = self._credentials or sign_in(
                self._source.auth, self._post_form
            )
            headers |= self._headers | own.headers
            url = url.copy_merge_params(own.params) if own.params else url
        elif body is not None:
            raise SourceError(f"The request's body would go to another host, {url.host}.")
        else:
            # A server may echo our query into a link that leads elsewhere.
            self._http.cookies.clear()
            for name, value in url.params.multi_items():
                if value in self._secrets:
                    url = url.copy_remove_param(name)
        try:
            return self._http.build_request(method, url, headers=headers, json=body)
        except UnicodeEncodeError:
            raise SourceError(
                "A header or a credential holds a letter outside ASCII. Correct it."
            ) from None

    def _is_home(self, url: httpx.URL) -> bool:
        home = self.first_url
        is_upgrade = (home.scheme, url.scheme, home.port) == ("http", "https", None)
        same_scheme = url.scheme == home.scheme or is_upgrade
        return same_scheme and (url.host, url.port) == (home.host, home.port)

    def _send(self, request: httpx.Request, target: BinaryIO | None = None) -> httpx.Response:
        deadline = time.monotonic() + LONGEST_DOWNLOAD_SECONDS
        try:
            response = self._http.send(request, stream=target is not None)
            try:
                if target and response.is_success:
                    for chunk in decoded(response):
                        self._count(len(chunk), deadline)
                        target.write(chunk)
            finally:
                response.close()
        except httpx.LocalProtocolError:
            raise SourceError(
                "A header or a credential holds a line break or a space. Remove it."
            ) from None
        except httpx.HTTPError as error:
            cause = f"{type(error).__name__} {error}".strip().rstrip(".")
            raise PassingSourceError(f"{request.url.host}: {cause}.") from None
        return response

    def _count(self, size: int, deadline: float) -> None:
        self._bytes_left -= size
        if self._bytes_left < 0:
            raise SourceError("The answer is larger than `limits.file_bytes`.")
        if time.monotonic() > deadline:
            raise SourceError("The answer has trickled in for six hours without ending.")

    def _post_form(
        self, url: httpx.URL, form: dict[str, str], headers: dict[str, str]
    ) -> httpx.Response:
        return self._send(self._http.build_request("POST", url, data=form, headers=headers))
