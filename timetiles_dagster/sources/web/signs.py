"""What in an answer says that there is more."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

import msgspec

from timetiles_dagster.sources.web.answer import Answer
from timetiles_dagster.sources.web.json_paths import raw_at

# All of these are held against a key in lower case, without its punctuation.
_ITEMS = (
    "(count|results?|records?|items?|elements|entries|rows|features|hits|events|size|available)"
)
TOTAL = re.compile(
    f"x?total{_ITEMS}*|{_ITEMS}(total|count)|(odata)?count|xwptotal|(n|nb|num)?hits|numfound"
    "|numbermatched|recordsfiltered"
)
PAGES = re.compile("x?(wp)?(total|num|nb|numberof)pages|page(s|count)|lastpage")
MORE = re.compile(
    rf"(has|is)(more|next)\w*|more({_ITEMS}|pages)*|\w*truncated|incompleteresults"
    "|exceededtransferlimit"
)
LAST = re.compile("(is)?last(page)?|done|endofrecords")
LINK = re.compile("(odata)?next(page|records)?(link|url|uri|href)?")
CURSOR = re.compile(
    r"x?next(page|batch)?(cursor|token|offset|id|key|start|marker|number|link|ur[li]|href)?"
    r"|(end)?cursor|after|continu(e|ation\w*)|scrollid|bookmark|(page|resumption)token"
    "|lastevaluatedkey"
)
LIKE_CURSOR = re.compile("next|cursor|after|continu|marker|bookmark|scroll|resum|pagetoken|offset")
NOT_ONWARD = re.compile("^(prev|before|first|start(?!ing)|current|self|retry)|sync")
VAGUE = re.compile("total|count|hits|pages|last|done|next|after|offset|cursor")
"""These speak of pages only beside the records, or in an object that is about pages."""
ABOUT_PAGES = re.compile(
    r"meta(data)?|pag\w+|(response|search|result)\w*|info|links|cursors?|total"
)
OF_PAGES = re.compile(r"(per|current)?page(size|number)?|limit|offset|totalpages|has(more|next)\w*")
LEAST_LIKENESS = 0.75
_INNER = ("href", "url", "uri", "link", "value")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_LINK_VALUE = re.compile(r'<([^>]*)>((?:[^",]|"[^"]*")*)')
_REL = re.compile(r';\s*rel\s*=\s*(?:"([^"]*)"|([^;]*))', re.IGNORECASE)


def next_link(answer: Answer) -> str | None:
    for target, parameters in _LINK_VALUE.findall(answer.response.headers.get("Link", "")):
        if (rel := _REL.search(parameters)) and _is_next(rel[1] or rel[2]):
            return str(target).strip()
    for _, word, value in _facts(answer):
        if LINK.fullmatch(word) and re.match("https?://|[/?]|.*[?]", str(value)):
            return str(value)
    for key in ("links", "link", "_links") if answer.is_enveloped else ():
        with suppress(msgspec.DecodeError):
            listed = raw_at(answer.document, key) or b"[]"
            for link in msgspec.json.decode(listed, type=list[dict[str, Any]]):
                if _is_next(link.get("rel") or link.get("relation")):
                    return link.get("href") or link.get("url")
    return None


def total(answer: Answer) -> int | None:
    """The number of records on all pages."""
    if answer.envelope.get(("result", "total_was_estimated")):
        return None
    in_range = answer.response.headers.get("Content-Range", "")
    numbers = [] if in_range.startswith("bytes") else _numbers([in_range.rpartition("/")[2]])
    named = (value for _, word, value in _facts(answer) if TOTAL.fullmatch(word))
    return max([*numbers, *_numbers(list(named))], default=None)


def states_total(answer: Answer) -> bool:
    """Whether it states a total beyond doubt. A `count` may be that of one page."""
    words = (word for _, word, _ in _facts(answer) if TOTAL.fullmatch(word))
    return any("total" in word or not word.endswith("count") for word in words)


def page_count(answer: Answer) -> int:
    numbers = _numbers([value for _, word, value in _facts(answer) if PAGES.fullmatch(word)])
    # Under `page`, a total that is less than the records counts pages.
    in_page = _numbers([answer.envelope.get(("page", "total"))])
    return max(numbers + [each for each in in_page if each < len(answer.records)], default=0)


def flags(answer: Answer) -> dict[str, bool]:
    """By each key that says so outright, whether there is more."""
    truths = {"true": True, "1": True, "false": False, "0": False}
    found = {}
    for key, word, value in _facts(answer):
        if MORE.fullmatch(word) and str(value).lower() in truths:
            found[key] = truths[str(value).lower()]
        elif LAST.fullmatch(word) and isinstance(value, bool):
            found[key] = not value
    return found


def exceeds_transfer_limit(answer: Answer) -> bool:
    return any(key.endswith("exceededTransferLimit") for key, more in flags(answer).items() if more)


def cursors(answer: Answer) -> list[str]:
    """The keys that hold a cursor, but not the ends of a period, nor the request's own values."""
    facts = [(key, word, value) for key, word, value in _facts(answer) if value]
    echoes = set(answer.response.request.url.params.values())
    has_before = any(key.endswith("before") for key, _, _ in facts)
    return [
        key
        for key, word, value in facts
        if CURSOR.fullmatch(word) or (word == "offset" and not _numbers([value]))
        if not (
            str(value) in echoes or _DAY.fullmatch(str(value)) or (word == "after" and has_before)
        )
    ]


def keys_like(answer: Answer, path: str) -> list[str]:
    """The keys that a slip in `paging.path` may have been meant for."""
    meant = _word(path.rpartition(".")[2])
    return [
        ".".join(keys)
        for keys, value in answer.envelope.items()
        if value and not NOT_ONWARD.search(word := _word(keys[-1]))
        if LIKE_CURSOR.search(word) or SequenceMatcher(None, word, meant).ratio() >= LEAST_LIKENESS
    ]


def _facts(answer: Answer) -> Iterator[tuple[str, str, Any]]:
    """The key as written, its word and its value, from the headers and around the records."""
    for name, value in answer.response.headers.items():
        if name.startswith(("x-", "total")):
            yield name, _word(name.replace("pagination-", "")), value
    holders, words = (answer.records_path or "").split(".")[:-1], defaultdict(set)
    for keys in answer.envelope:
        words[keys[:-1]].add(_word(keys[-1]))
    for keys, value in answer.envelope.items():
        *above, key = keys
        word, beside = _word(key), words[keys[:-1]]
        # The word may be an object's, as in `next.href` and `total.value`.
        if above and (word in _INNER or _word(above[-1]) in ("continue", "lastevaluatedkey")):
            word = _word(above.pop())
        is_about_pages = any(map(OF_PAGES.fullmatch, beside)) or all(
            each in holders or ABOUT_PAGES.fullmatch(_word(each)) for each in above
        )
        is_money = word == "total" and "currency" in beside
        if not VAGUE.fullmatch(word) or (is_about_pages and not is_money):
            yield ".".join(keys), word, value


def _is_next(relations: object) -> bool:
    return "next" in str(relations).lower().split()


def _numbers(values: list[Any]) -> list[int]:
    return [int(value) for value in values if re.fullmatch(r"[0-9]{1,18}", str(value))]


def _word(key: str) -> str:
    return re.sub(r"[\W_]", "", key).lower()
