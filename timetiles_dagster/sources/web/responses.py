"""What a status or an address means for a fetch, in words that quote no URL."""

import httpx

from timetiles_dagster.domain.errors import PassingSourceError, SourceError
from timetiles_dagster.domain.retry_after import seconds_to_wait

PASSING_STATUSES = (408, 425, 429, 500, 502, 503, 504)


class NotFoundError(SourceError):
    pass


def successful(response: httpx.Response) -> httpx.Response:
    status = response.status_code
    if response.is_success and status != httpx.codes.PARTIAL_CONTENT:
        return response
    text = f"{response.request.url.host} answered {status} {httpx.codes.get_reason_phrase(status)}."
    if status in PASSING_STATUSES or status > 504:
        raise PassingSourceError(text, seconds_to_wait(response.headers.get("Retry-After")))
    raise (NotFoundError if status == httpx.codes.NOT_FOUND else SourceError)(
        f"{text} Check the source's {'credentials' if status in (401, 403) else 'URL'}."
    )


def web_address(text: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        url = base.join(text) if base else httpx.URL(text)
        if url.scheme in ("http", "https") and url.host:
            return url
    except (httpx.InvalidURL, ValueError):
        pass
    if base:
        raise SourceError("A link in the answer is no http:// or https:// address.")
    raise SourceError("Its URL is no http:// or https:// address. Correct it.")
