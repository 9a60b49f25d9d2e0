"""The ECB's history of euro reference rates, kept in the user's cache folder."""

import hashlib
import tempfile
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from zipfile import is_zipfile

from platformdirs import user_cache_path

ASK_AGAIN_AFTER = timedelta(hours=1)
MOST_BYTES = 20_000_000
"""The real file has under a megabyte."""


def copy_of(url: str) -> Path:
    digest = hashlib.sha256(url.encode()).hexdigest()[:12]
    return user_cache_path("timetiles") / f"ecb-rates-{digest}.zip"


def refresh(url: str, last_day: date) -> None:
    """Download the history, unless the copy has all that there can be up to `last_day`."""
    copy = copy_of(url)
    if copy.exists():
        fetched = datetime.fromtimestamp(copy.stat().st_mtime, UTC)
        # A day's rates come out in its afternoon.
        if fetched.date() > last_day or datetime.now(UTC) - fetched < ASK_AGAIN_AFTER:
            return
    copy.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=copy.parent) as folder:
        fresh = Path(folder) / copy.name
        fresh.write_bytes(_download(url))
        if not is_zipfile(fresh):
            raise _failed("the answer is no zip file")
        fresh.replace(copy)


def _download(url: str) -> bytearray:
    import httpx

    content = bytearray()
    try:
        with httpx.stream("GET", url, timeout=30, follow_redirects=True) as response:
            if not response.is_success:
                raise _failed(f"HTTP {response.status_code}")
            for piece in response.iter_bytes():
                content += piece
                if len(content) > MOST_BYTES:
                    raise _failed(f"the answer has over {MOST_BYTES:,} bytes")
    except httpx.HTTPError as error:
        raise _failed(type(error).__name__) from None
    return content


def _failed(cause: str) -> ConnectionError:
    return ConnectionError(f"The ECB's rates could not be downloaded: {cause}.")
