"""A slip in `paging.path` looks like a last page, unless the answer gives it away."""

import re
from difflib import SequenceMatcher

import httpx

from timetiles_dagster.domain.errors import SourceError
from timetiles_dagster.sources.web.answers import envelope, raw_at

ONWARD = re.compile("next|cursor|after|continu|marker|bookmark|scroll|resum|pagetoken|offset")
NOT_ONWARD = re.compile("^(prev|before|first|start(?!ing)|current|self|retry)|sync")
FLAG_OF_MORE = re.compile("(has|is)(more|next|truncated)|more$")
LEAST_LIKENESS = 0.75
ADVICE = "Check `paging.path`. If it is right, set `paging.trust_path: true`."


def check_is_only_page(path: str | None, response: httpx.Response, document: bytes) -> None:
    """For a first page that names no second. Many APIs leave the key out on their last page."""
    if path and raw_at(document, path) is not None:
        return
    parent = (path or "").rpartition(".")[0]
    values = dict(envelope(document))
    flags = {
        key: value
        for key, value in values.items()
        if isinstance(value, bool) and FLAG_OF_MORE.match(_word(key))
    }
    if flags and not any(flags.values()):
        return
    if parent and raw_at(document, parent) is None:
        raise SourceError(f'The answer has no "{parent}". {ADVICE}')
    signs = [key for key, value in values.items() if value and _leads_on(key, path)]
    signs += [key for key, value in flags.items() if value]
    signs += ["Link"] if "next" in response.links else []
    if signs:
        raise SourceError(f'The answer has more pages, by its "{signs[0][:100]}". {ADVICE}')


def _leads_on(key: str, path: str | None) -> bool:
    word = _word(key)
    if NOT_ONWARD.search(word):
        return False
    is_alike = SequenceMatcher(None, word, _word(path or "")).ratio() >= LEAST_LIKENESS
    # The word may be an object's, as in `next.href`.
    return is_alike or bool(ONWARD.search(word)) or "next" in key.lower().split(".")


def _word(path: str) -> str:
    return re.sub(r"[\W_]", "", path.rpartition(".")[2]).lower()
