"""Sign-in and error pages, whose tables tell of the site and not of what was asked for."""

import re
from http import HTTPStatus

from timetiles_dagster.readers.json.words import EVENTS
from timetiles_dagster.readers.web_page import words
from timetiles_dagster.readers.web_page.shown import shown_text
from timetiles_dagster.readers.xml.tree import Element

_LONGEST_TITLE = 200
_MARGINS = ("header", "nav", "aside", "footer", "dialog")
_SEPARATOR = re.compile(r"[|:·•»!–—(]|\s-\s|\.\s")
_FILLERS = frozenset(words.FILLERS.split())
_SITE = re.compile(r" (?:to|at|with|bei|à|en) .*")


def _gist(text: str) -> str:
    return " ".join(w for w in re.split(r"[\s_.,)…-]+", text.casefold()) if w and w not in _FILLERS)


_SIGN_IN, _ERROR, _FAILURES = (
    frozenset(map(_gist, listed.split())) for listed in (words.SIGN_IN, words.ERROR, words.FAILURES)
)
_PHRASES = {str(status.value): _gist(status.phrase) for status in HTTPStatus if status >= 400}


def failure_title(root: Element) -> str | None:
    """The title or heading by which a page says that it is a sign-in or error page."""
    title = " ".join((root.findtext("head/title") or "").split())
    headings = [shown_text(each) for each in root.iter("h1") if not _is_in_margin(each)]
    fields = [each for each in root.iter("input") if _is_for_signing_in(each)]
    # In some languages, one registers for an event with the same word.
    has_form = not all(map(_is_in_margin, fields))
    is_of_events = not EVENTS.isdisjoint(_gist(title).split())
    if _is_error(title) or (has_form and _is_sign_in(title)):
        return title
    # A box for signing in may have a heading too.
    if headings and all(
        _is_error(each) or (has_form and not is_of_events and _is_sign_in(each))
        for each in headings
    ):
        return headings[0]
    return None


def _is_in_margin(element: Element) -> bool:
    return next(element.iterancestors(*_MARGINS), None) is not None


def _is_for_signing_in(field: Element) -> bool:
    return field.get("type", "").lower() == "password" or field.get("autocomplete") == "username"


def _parts(title: str) -> list[str]:
    return list(filter(None, map(_gist, _SEPARATOR.split(title[:_LONGEST_TITLE]))))


def _is_sign_in(title: str) -> bool:
    return any(_SITE.sub("", part) in _SIGN_IN for part in _parts(title))


def _is_error(title: str) -> bool:
    """Whether a part of it names an error and nothing else, unlike `Trial and Error`."""
    parts = _parts(title)
    codes = [word for part in parts for word in part.split() if word in _PHRASES]
    phrases = _FAILURES | {_PHRASES[code] for code in codes}
    for part in parts:
        rest = [word for word in part.split() if word not in _PHRASES]
        said = " ".join(word for word in rest if word not in _ERROR)
        is_error = not _ERROR.isdisjoint(rest)
        has_code = len(rest) < len(part.split())
        if (said and said in phrases) or (is_error and (has_code or not said)):
            return True
    return len(parts) == 1 and parts[0] in (*codes, "forbidden")
