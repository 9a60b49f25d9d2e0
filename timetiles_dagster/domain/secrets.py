"""The one place that masks secrets in text.

Reading the settings makes their secrets known here. Each error's text passes `masked`, and so does
each message on its way into or out of the tables, from which alerts, pages and workbooks are made.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

MASK = "***"
SHORTEST_SECRET = 4

_known: set[str] = set()


def keep_secret(secrets: Iterable[str]) -> None:
    """Have these masked for as long as this process lives."""
    _known.update(secrets)


def masked(text: str, also: Iterable[str] = ()) -> str:
    return without(text, _known.union(also))


def without(text: str, secrets: Iterable[str]) -> str:
    """The text with only these secrets masked."""
    pattern = _pattern(frozenset(secrets))
    return pattern.sub(MASK, text) if pattern else text


@lru_cache(maxsize=32)
def _pattern(secrets: frozenset[str]) -> re.Pattern[str] | None:
    longest_first = sorted(secrets, key=len, reverse=True)
    spelt = ("".join(map(_spellings, s)) for s in longest_first if len(s) >= SHORTEST_SECRET)
    either = "|".join(spelt)
    return re.compile(either) if either else None


def _spellings(character: str) -> str:
    """A pattern for the character as a server may echo it: in a URL, in JSON or in HTML."""
    if character.isascii() and character.isalnum():
        return character
    percent = "".join(f"%(?:25)?{byte:02x}" for byte in character.encode(errors="replace"))
    forms = [percent, rf"\\u{ord(character):04x}", r"&#?\w{1,8};", rf"\\?{re.escape(character)}"]
    forms += [r"\+"] * (character == " ") + [" "] * (character == "+")
    return f"(?i:{'|'.join(forms)})"
