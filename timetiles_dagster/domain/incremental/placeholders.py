"""`{{ BASE - OFFSET | FORMAT }}` in a request. Other text in braces is the server's business."""

import re
from difflib import get_close_matches
from typing import NamedTuple

NOW, TODAY, WATERMARK = BASES = ("now", "today", "watermark")
NAMED_FORMATS = ("date", "iso", "utc", "epoch", "epoch_ms")
UNITS = {
    "s": "seconds",
    "m": "minutes",
    "h": "hours",
    "d": "days",
    "w": "weeks",
    "mo": "months",
    "y": "years",
}
EXAMPLE = "{{ now - 7d | date }}"

_BRACES = re.compile(r"\{\{(?:\s*'\{\{'\s*\}\}|(?!\{)\s*(\w+)([^{}]*)(\}\})?)")
_REST = re.compile(r"\s*(?:([+-])\s*([0-9]{1,18})\s*([A-Za-z]*))?\s*(?:\|\s*(\S.*?))?\s*", re.S)
_OTHER_WORDS = ("yesterday", "tomorrow", "last_run", "last_fetch")
"""What people try for a base."""
_CODES = "aAbBdeFGHIjmMpRSTuVwyYzZf%"
"""Those of strftime that mean the same on every system."""


class Placeholder(NamedTuple):
    base: str
    amount: int = 0
    unit: str | None = None
    """None for a step in a number, and where there is no offset."""
    format: str | None = None


Template = list[str | Placeholder]


def parse(text: str) -> Template:
    """The text split at its placeholders. Raises ValueError for one that is miswritten."""
    parts: Template = []
    done = 0
    for found in _BRACES.finditer(text):
        word, rest, is_closed = found.groups()
        if word is None or _is_meant(word, rest):
            parts.append(text[done : found.start()])
            parts.append("{{" if word is None else _placeholder(word, rest, bool(is_closed)))
            done = found.end()
    return [part for part in (*parts, text[done:]) if part != ""]


def placeholders_in(template: Template) -> list[Placeholder]:
    return [part for part in template if isinstance(part, Placeholder)]


def _is_meant(word: str, rest: str) -> bool:
    """Whether braces are meant for us: by a word like ours, or by an offset or format of ours."""
    word, tail = word.lower(), _REST.fullmatch(rest)
    is_near = get_close_matches(word, BASES, cutoff=0.8) or sorted(word) in map(sorted, BASES)
    has_our_tail = tail and (tail[3] in UNITS or tail[4] in NAMED_FORMATS or "%" in (tail[4] or ""))
    return bool(is_near or word in _OTHER_WORDS or has_our_tail)


def _placeholder(base: str, rest: str, is_closed: bool) -> Placeholder:
    if base not in BASES:
        raise ValueError(
            f'a placeholder starts with now, today or watermark, not with "{base}". '
            f"Write it like {EXAMPLE}, or write {{{{ '{{{{' }}}} for braces that are text"
        )
    if not (is_closed and (tail := _REST.fullmatch(rest))):
        raise ValueError(f"the placeholder for {base} cannot be read. Write it like {EXAMPLE}")
    sign, digits, unit, format = tail.groups()
    if sign and unit not in UNITS and (unit or base != WATERMARK):
        raise ValueError(f"an offset needs one of the units {', '.join(UNITS)}, as in {EXAMPLE}")
    if format and len(format) > 2 and format[0] == format[-1] and format[0] in "'\"":
        format = format[1:-1]
    if format and format not in NAMED_FORMATS:
        _check_codes(format)
    return Placeholder(base, int(sign + digits) if sign else 0, unit or None, format)


def _check_codes(format: str) -> None:
    codes = re.findall("%(.?)", format)
    if not codes:
        raise ValueError(
            f'"{format}" is no format. Use {", ".join(NAMED_FORMATS)}, or codes such as %d.%m.%Y'
        )
    if unknown := [code for code in codes if not code or code not in _CODES]:
        raise ValueError(f"a placeholder's format cannot have the code %{unknown[0]}")
