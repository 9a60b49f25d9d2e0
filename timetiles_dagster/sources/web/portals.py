"""Which way an answer's pages are turned: as the settings say, or as its kind of server does."""

import re
from collections.abc import Iterator

from timetiles_dagster.domain.errors import SourceError
from timetiles_dagster.sources.web import signs
from timetiles_dagster.sources.web.answer import Answer
from timetiles_dagster.sources.web.turning import by_link, by_number, by_offset, is_ckan
from timetiles_dagster.sources.web.walk import SET_PAGING, Position, Walk

CKAN_PAGE = 5_000
SOCRATA_PATH = re.compile(r"/(resource|api/id)/\w{4}-\w{4}(\.(json|geojson|csv))?$")
SOCRATA_DEFAULT, SOCRATA_PAGE = 1_000, 50_000


def turn_pages(walk: Walk) -> Iterator[Answer]:
    paging = walk.paging
    match paging.type:
        case "auto":
            yield from _as_it_shows(walk, walk.ask(walk.start))
        case "none":
            yield walk.ask(walk.start)
        case "offset":
            start = _in_order(walk.start) if paging.param == "$offset" else walk.start
            yield from by_offset(walk, start, paging.param or "offset", in_body=paging.in_body)
        case "page":
            yield from by_number(walk)
        case _:
            yield from by_link(walk)


def _as_it_shows(walk: Walk, first: Answer) -> Iterator[Answer]:
    start, in_body = walk.start, isinstance(walk.start.body, dict)
    is_wfs = (start.value("service") or "").lower() == "wfs" or start.value("typeNames")
    if is_ckan(first):
        # Its own link is there even past the end, and lacks the folder that a portal may be in.
        larger = start.having("limit", start.number("limit") or CKAN_PAGE, in_body=in_body)
        return by_offset(walk, larger, "offset", first, in_body=in_body)
    if signs.next_link(first):
        return by_link(walk, first)
    if signs.exceeds_transfer_limit(first):
        return by_offset(walk, start, "resultOffset", first)
    if is_wfs and (walk.total is not None or _may_go_on(start, first)):
        return by_offset(walk, start, "startIndex", first)
    if _is_socrata(first) and _may_be_cut(walk, first):
        return _socrata(walk)
    return iter([first])


def _may_go_on(start: Position, first: Answer) -> bool:
    """Whether a WFS that does not count its features may have more."""
    size = start.number("count") or start.number("maxFeatures")
    return "unknown" in first.envelope.values() or bool(size and len(first.records) >= size)


def _is_socrata(answer: Answer) -> bool:
    response = answer.response
    is_marked = "X-SODA2-Fields" in response.headers or "X-SODA2-Types" in response.headers
    is_one = is_marked or SOCRATA_PATH.search(response.request.url.path)
    return bool(is_one) and not answer.unreadable


def _may_be_cut(walk: Walk, first: Answer) -> bool:
    """Whether Socrata may have stopped at its limit, which it does without a sign."""
    limit, query = walk.start.number("$limit"), walk.start.value("$query")
    if query:
        if len(first.records) == SOCRATA_DEFAULT and not re.search(r"(?i)\blimit\s+\d", query):
            raise SourceError(
                f"Socrata cuts a `$query` at 1,000 rows. Give it a LIMIT. {SET_PAGING}"
            )
        return False
    is_top_list = limit is not None and limit < SOCRATA_DEFAULT and walk.start.value("$order")
    return not is_top_list and len(first.records) >= min(limit or SOCRATA_DEFAULT, SOCRATA_DEFAULT)


def _socrata(walk: Walk) -> Iterator[Answer]:
    """Socrata's pages from the start again, as the first answer was in no order."""
    size = min(max(walk.start.number("$limit") or SOCRATA_PAGE, SOCRATA_DEFAULT), SOCRATA_PAGE)
    return by_offset(walk, _in_order(walk.start).having("$limit", size), "$offset")


def _in_order(start: Position) -> Position:
    """The request with an order that has no ties, as only then Socrata's pages fit together."""
    selected = start.value("$select") or ""
    distinct = selected[len("distinct ") :] if selected.lower().startswith("distinct ") else None
    own, unique = start.value("$order"), start.value("$group") or distinct or ":id"
    order = own if own and unique in own else ",".join(filter(None, [own, unique]))
    return start.having("$order", order)
