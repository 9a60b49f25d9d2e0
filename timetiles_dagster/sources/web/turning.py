"""The ways from one page to the next."""

from collections.abc import Iterator
from itertools import count

from timetiles_dagster.domain.errors import PassingSourceError, SourceError
from timetiles_dagster.sources.web import signs
from timetiles_dagster.sources.web.answer import Answer
from timetiles_dagster.sources.web.json_paths import value_at
from timetiles_dagster.sources.web.responses import BusyError, RefusedError, web_address
from timetiles_dagster.sources.web.walk import SET_PAGING, Position, Walk

MOST_EMPTY_PAGES = 100
MOST_REPEATS = 20
"""After so many equal pages in a row, a server is taken to ignore the offset."""


def by_offset(
    walk: Walk, start: Position, name: str, first: Answer | None = None, *, in_body: bool = False
) -> Iterator[Answer]:
    """The pages by offset, up to an empty one. A short one is no end, as a server may cap it.

    ArcGIS filters a page after cutting it, so one may be short or empty while its flag is set.
    No step is longer than the longest page so far, so none skips a record.
    """
    own = start.number(name) if walk.paging.type == "auto" else walk.paging.start
    offset = walk.skipped = own or 0
    longest, before, repeats = 0, list[bytes](), 0
    was_cut = was_empty = False
    while True:
        answer = first or walk.ask(start.having(name, offset, in_body=in_body))
        first, records, is_cut = None, answer.records, signs.exceeds_transfer_limit(answer)
        repeats = repeats + 1 if records and records == before else 0
        if repeats < MOST_REPEATS:
            answer.records = records[_overlap(before, records) :]
        yield answer
        is_complete = walk.paging.type == "auto" and walk.is_complete
        if not is_cut and (was_cut or is_complete or not records):
            return
        longest = max(longest, len(records))
        if answer.records:
            offset += len(records)
        elif records or was_empty:
            offset += longest or 1
        # An empty page is asked for twice, in case it was only a hiccup.
        before, was_cut, was_empty = (records or before) if is_cut else [], is_cut, not records


def _overlap(before: list[bytes], records: list[bytes]) -> int:
    """How many of its first records a page shares with the end of the one before."""
    if not records or records[0] not in before or len(set(before)) < len(before):
        return 0
    shared = before[before.index(records[0]) :]
    return len(shared) if records[: len(shared)] == shared else 0


def by_number(walk: Walk) -> Iterator[Answer]:
    """The pages by their number, up to an empty one."""
    paging = walk.paging

    def page(number: int) -> Position:
        return walk.start.having(paging.param or "page", number, in_body=paging.in_body)

    number = 1 if paging.start is None else paging.start
    walk.skipped = 0 if number <= 1 else None
    answer, zero = walk.ask(page(number)), None
    if paging.start is None and (zero := _page_zero(walk, page(0), answer)):
        yield zero
    for following in count(number + 1):
        # Page 0 may have been the last one, counted from the end.
        if not (zero and zero.records == answer.records):
            yield answer
        if not answer.records:
            return
        answer = walk.ask(page(following))


def _page_zero(walk: Walk, position: Position, one: Answer) -> Answer | None:
    """Page 0, if there is one. Where pages count from 1, it is refused, empty or page 1 again."""
    known = set(one.records)
    try:
        zero = walk.ask(position)
        shared = known.intersection(zero.records)
    except (RefusedError, BusyError) as error:
        if error.status not in (400, 404, 416, 422, 500):
            raise
        return None
    except PassingSourceError:
        raise
    except SourceError:
        return None
    return zero if zero.records and 2 * len(shared) <= len(known) else None


def by_link(walk: Walk, first: Answer | None = None) -> Iterator[Answer]:
    """The pages by link or cursor. One may be empty on the way, and a link lead past the end."""
    position, empty_pages = walk.start, 0
    answer = first or walk.ask(position)
    while True:
        yield answer
        following = _following(walk, answer)
        empty_pages = 0 if answer.records else empty_pages + 1
        is_past_end = walk.is_complete or following == position or is_ckan(answer)
        flags = signs.flags(answer)
        if following is None or (flags and not any(flags.values()) and not answer.records):
            return
        if empty_pages and is_past_end:
            return
        if empty_pages == MOST_EMPTY_PAGES:
            raise SourceError(f"{empty_pages} empty pages each led to another. {SET_PAGING}")
        answer = walk.ask(position := following)


def _following(walk: Walk, answer: Answer) -> Position | None:
    paging = walk.paging
    if paging.path:
        value = None if answer.is_empty else value_at(answer.document, paging.path)
    else:
        value = signs.next_link(answer)
    if value is None or value == "" or value is False:
        return None
    if isinstance(value, dict | list):
        raise SourceError(f'"{paging.path}" holds no single value. Check `paging.path`.')
    if paging.type == "cursor":
        return walk.start.having(paging.param or "cursor", value, in_body=paging.in_body)
    return walk.start._replace(url=web_address(str(value), answer.response.request.url))


def is_ckan(answer: Answer) -> bool:
    keys = answer.envelope.keys()
    return answer.records_path == "result.records" and (
        ("result", "resource_id") in keys or ("result", "_links", "next") in keys
    )
