"""Requests that keep credentials at their own host, and errors that quote no URL."""

import base64
import io
import logging
import time
from collections.abc import Collection
from typing import Any, BinaryIO

import httpx

from timetiles_dagster.domain.errors import PassingSourceError, SourceError
from timetiles_dagster.domain.retry_after import seconds_to_wait
from timetiles_dagster.settings.sources import SECRET_NAME, UrlSource
from timetiles_dagster.settings.web import ApiKey, Basic, Bearer, OAuth
from timetiles_dagster.sources.retrying import with_retries

MOST_REDIRECTS = 10
LONGEST_DOWNLOAD_SECONDS = 6 * 3600
PASSING_STATUSES = (408, 425, 429, 500, 502, 503, 504)

# They log URLs and headers, which may hold a key.
for library in ("httpx", "httpcore"):
    logging.getLogger(library).setLevel(logging.WARNING)


class NotFoundError(SourceError):
    pass


class Client:
    def __init__(
        self, source: UrlSource, secrets: Collection[str], most_bytes: int, retry_delay: float
    ) -> None:
        self._retry_delay = retry_delay
        self._source, self._bytes_left = source, most_bytes
        self._http = httpx.Client(timeout=source.timeout, headers={"User-Agent": "TimeTiles"})
        self._headers = {name: value.get_secret_value() for name, value in source.headers.items()}
        self._key_params: dict[str, str] = {}
        url = _parse(source.url.get_secret_value())
        if url.userinfo:
            self._headers["Authorization"] = _basic(url.username, url.password)
        self._is_signed_in = False
        params = {name: value.get_secret_value() for name, value in source.params.items()}
        self.first_url = url.copy_with(username=None, password=None)
        if params:
            self.first_url = self.first_url.copy_merge_params(params)
        in_query = self.first_url.params.multi_items()
        self._secrets = set(secrets)
        self._secrets |= {value for name, value in in_query if SECRET_NAME.search(name)}

    def close(self) -> None:
        self._http.close()

    def get(
        self, url: httpx.URL, body: Any, target: BinaryIO, conditions: dict[str, str]
    ) -> httpx.Response:
        """Streams the answer into `target`. Each request has retries of its own."""
        return with_retries(lambda: self._follow(url, body, target, conditions), self._retry_delay)

    def page(
        self, url: httpx.URL, body: Any, conditions: dict[str, str]
    ) -> tuple[httpx.Response, bytes]:
        content = io.BytesIO()
        return self.get(url, body, content, conditions), content.getvalue()

    def _follow(
        self, url: httpx.URL, body: Any, target: BinaryIO, conditions: dict[str, str]
    ) -> httpx.Response:
        target.seek(0)
        target.truncate()
        if not self._is_signed_in:
            self._sign_in()
            self._is_signed_in = True
        method, may_renew = self._source.method, isinstance(self._source.auth, OAuth)
        for _ in range(MOST_REDIRECTS):
            response = self._send(self._request(method, url, body, conditions), target)
            if response.status_code == 401 and may_renew and self._is_home(url):
                may_renew = False
                self._sign_in()
            elif response.has_redirect_location:
                url = self.resolve(url, response.headers["Location"])
                if response.status_code not in (307, 308):
                    method, body = "GET", None
            elif response.status_code == 304 and conditions:
                return response
            else:
                return _checked(response)
        raise SourceError(f"{url.host} redirected more than {MOST_REDIRECTS} times.")

    def resolve(self, base: httpx.URL, link: str) -> httpx.URL:
        return _parse(link, base)

    def _request(
        self, method: str, url: httpx.URL, body: Any, conditions: dict[str, str]
    ) -> httpx.Request:
        headers = dict(conditions)
        if self._is_home(url):
            headers |= self._headers
            url = url.copy_merge_params(self._key_params) if self._key_params else url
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
            raise SourceError("A header or a credential holds a letter outside ASCII.") from None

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
                for chunk in response.iter_bytes() if target and response.is_success else ():
                    self._count(len(chunk), deadline)
                    assert target
                    target.write(chunk)
            finally:
                response.close()
        except httpx.LocalProtocolError:
            raise SourceError("A header or a credential holds a line break or a space.") from None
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

    def _sign_in(self) -> None:
        match self._source.auth:
            case ApiKey(param=str(name), key=key):
                self._key_params[name] = key.get_secret_value()
            case ApiKey(header=name, key=key):
                self._headers[name] = key.get_secret_value()
            case Bearer(token=token):
                self._headers["Authorization"] = f"Bearer {token.get_secret_value()}"
            case Basic(username=username, password=password):
                self._headers["Authorization"] = _basic(username, password.get_secret_value())
            case OAuth() as grant:
                self._headers["Authorization"] = f"Bearer {self._access_token(grant)}"

    def _access_token(self, grant: OAuth) -> str:
        form = {
            "grant_type": "client_credentials",
            **({"scope": grant.scope} if grant.scope else {}),
        }
        secret, headers = grant.client_secret.get_secret_value(), {"Accept": "application/json"}
        if grant.send_as == "form":
            form |= {"client_id": grant.client_id, "client_secret": secret}
        else:
            headers["Authorization"] = _basic(grant.client_id, secret)
        url = _parse(grant.token_url.get_secret_value())
        response = self._send(self._http.build_request("POST", url, data=form, headers=headers))
        try:
            return str(_checked(response).json()["access_token"])
        except (ValueError, LookupError, TypeError):
            raise SourceError(f"{url.host} gave no access token.") from None


def _checked(response: httpx.Response) -> httpx.Response:
    status = response.status_code
    if response.is_success and status != httpx.codes.PARTIAL_CONTENT:
        return response
    text = f"{response.request.url.host} answered {status} {httpx.codes.get_reason_phrase(status)}."
    if status in PASSING_STATUSES or status > 504:
        raise PassingSourceError(text, seconds_to_wait(response.headers.get("Retry-After")))
    raise (NotFoundError if status == httpx.codes.NOT_FOUND else SourceError)(
        f"{text} Check the source's {'credentials' if status in (401, 403) else 'URL'}."
    )


def _parse(text: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        url = base.join(text) if base else httpx.URL(text)
        if url.scheme in ("http", "https") and url.host:
            return url
    except (httpx.InvalidURL, ValueError):
        pass
    raise SourceError(f"{'A link' if base else 'Its URL'} is no http:// or https:// address.")


def _basic(username: str, password: str) -> str:
    return "Basic " + base64.b64encode(f"{username}:{password}".encode()).decode()
