"""The ways in which a server says that nothing matches, other than with an empty list.

Only a request for what is new expects such an answer. From any other it is a sign of a fault.
"""

import re
from pathlib import Path
from typing import Any

import msgspec

LARGEST_BYTES = 10_000
_GOOD_NEWS = (
    r"true|ok|success\w*|20[04]|0|zero.results"
    r"|no (new |matching )?(result|record|data|item|event)s?( found)?\.?"
)
_ALLOWED = {
    r"status|statuscode|code|success|ok|message|msg": _GOOD_NEWS,
    r"errors?|hasmore|hasnext\w*|more": "false|0",
    r"\w*(count|total|matched|returned)|total\w*|hits|found": "0",
    r"(total)?pages|pagecount|lastpage": "0|1",
    r"(current)?page|perpage|pagesize|limit|offset|self|(api)?version|requestid|took"
    r"|generated(at)?|servertime": ".*",
}
"""Keys, without their `_`, and the values with which they tell of no record and no fault."""


def is_hollow(path: Path) -> bool:
    """Whether it is JSON with nothing in it but empty values and words about the answer itself."""
    if path.stat().st_size > LARGEST_BYTES:
        return False
    try:
        return _says_nothing("", msgspec.json.decode(path.read_bytes()))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return False


def _says_nothing(key: str, value: Any) -> bool:
    if isinstance(value, dict):
        return all(_says_nothing(name, each) for name, each in value.items())
    if value is None or value in ("", []):
        return True
    word = re.sub(r"[\W_]", "", key)
    return not isinstance(value, list) and any(
        re.fullmatch(keys, word, re.IGNORECASE) and re.fullmatch(values, str(value), re.IGNORECASE)
        for keys, values in _ALLOWED.items()
    )
