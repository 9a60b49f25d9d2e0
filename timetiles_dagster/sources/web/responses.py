"""What a status or an address means for a fetch, in words that quote no URL."""

import zlib
from collections.abc import Iterator

import httpx

from timetiles_dagster.domain.arrivals.retry_after import seconds_to_wait
from timetiles_dagster.domain.errors import PassingSourceError, SourceError

PASSING_STATUSES = (202, 408, 425, 429, 500, 502, 503, 504)
NOT_READY = "The data is still being prepared."
GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS
PIECE_BYTES = 1 << 20


class RefusedError(SourceError):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class BusyError(PassingSourceError):
    was_reached = True

    def __init__(self, message: str, retry_after: float = 0, status: int = 200) -> None:
        super().__init__(message, retry_after)
        self.status = status


def successful(response: httpx.Response) -> httpx.Response:
    status = response.status_code
    if response.is_success and status not in (httpx.codes.ACCEPTED, httpx.codes.PARTIAL_CONTENT):
        return response
    text = f"{response.request.url.host} answered {status} {httpx.codes.get_reason_phrase(status)}."
    if status == httpx.codes.ACCEPTED:
        text += f" {NOT_READY}"
    if status in PASSING_STATUSES or status > 504:
        raise BusyError(text, seconds_to_wait(response.headers.get("Retry-After")), status)
    advice = f"Check the source's {'credentials' if status in (401, 403) else 'URL'}."
    raise RefusedError(f"{text} {advice}", status)


def decoded(response: httpx.Response) -> Iterator[bytes]:
    """The body, unpacked. httpx would take a gzip stream that is cut off, or its first member."""
    pieces: Iterator[bytes] = response.iter_raw()
    for coding in response.headers.get_list("Content-Encoding", split_commas=True):
        if coding.lower() in ("gzip", "x-gzip", "deflate"):
            pieces = _inflated(pieces)
        elif coding.lower() in ("br", "zstd", "compress"):
            raise SourceError(f"The answer is packed as {coding}, though gzip was asked for.")
    return pieces


def _inflated(pieces: Iterator[bytes]) -> Iterator[bytes]:
    member = None
    for piece in pieces:
        while piece := piece if member else piece.lstrip(b"\0"):
            member = member or zlib.decompressobj(GZIP_OR_ZLIB)
            try:
                yield member.decompress(piece, PIECE_BYTES)
            except zlib.error:
                raise BusyError("The packed answer is damaged.") from None
            piece, member = (
                (member.unused_data, None) if member.eof else (member.unconsumed_tail, member)
            )
    if member:
        yield member.flush()
        if not member.eof:
            raise BusyError("The packed answer is cut off.")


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
