"""The requests of one fetch, and the proof that they have brought every record."""

import hashlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Self

import httpx

from timetiles_dagster.domain.errors import SourceError
from timetiles_dagster.settings.web import Paging
from timetiles_dagster.sources.web import signs
from timetiles_dagster.sources.web.answer import Answer
from timetiles_dagster.sources.web.json_paths import raw_at, total_at
from timetiles_dagster.sources.web.responses import RefusedError

MOST_PAGES = 10_000
SET_PAGING = (
    "Set the source's `paging` to say how to get the rest, or `paging: {type: none}` to take "
    "the first page alone."
)
CHECK_PAGING = "Check `paging.{}`. If it is right, set `paging.trust_path: true`."


class Position(NamedTuple):
    url: httpx.URL
    body: Any

    def value(self, name: str) -> str | None:
        """The value of a parameter in the query or the body, in any letter case."""
        given = {**self.url.params, **(self.body if isinstance(self.body, dict) else {})}
        return next((str(v) for key, v in given.items() if key.lower() == name.lower()), None)

    def number(self, name: str) -> int | None:
        value = self.value(name) or ""
        return int(value) if value.isdecimal() else None

    def having(self, name: str, value: Any, *, in_body: bool = False) -> Self:
        if in_body:
            return self._replace(body={**(self.body or {}), name: value})
        spelt = next((key for key in self.url.params if key.lower() == name.lower()), name)
        return self._replace(url=self.url.copy_set_param(spelt, value))


class Walk:
    def __init__(
        self, paging: Paging, start: Position, request: Callable[[Position, Answer | None], Answer]
    ) -> None:
        self.paging, self.start, self._request = paging, start, request
        self.first: Answer | None = None
        self.total: int | None = None
        self.skipped: int | None = 0
        """The records before the first one that the source asks for, if that is known."""
        self.count = self.requests = 0

    @property
    def has_all(self) -> bool:
        return self.total is not None and self.count + (self.skipped or 0) >= self.total

    @property
    def is_complete(self) -> bool:
        """Whether the total proves the end, as a `count` or one that is passed does not."""
        is_sure = self.paging.total or (self.first and signs.states_total(self.first))
        return bool(is_sure) and self.count + (self.skipped or 0) == self.total

    def ask(self, position: Position) -> Answer:
        is_bounded = self.total is not None and self.requests <= self.count < self.total
        most = self.paging.max_pages or MOST_PAGES
        if self.requests >= most and (self.paging.max_pages or not is_bounded):
            raise SourceError(f"There may be more than {most:,} pages. Raise `paging.max_pages`.")
        self.requests += 1
        answer = self._request(position, self.first)
        if self.first is None:
            self.first, path = answer, self.paging.total
            is_stated = path and not answer.is_empty
            self.total = total_at(answer.document, path or "") if is_stated else signs.total(answer)
        elif answer.is_empty and answer.response.status_code != httpx.codes.NO_CONTENT:
            raise SourceError("A later page came with no content.")
        return answer

    def pages(self, turning: Iterator[Answer]) -> Iterator[Answer]:
        """The pages. Raises, at the latest after the last one, unless they are all there are."""
        seen: set[bytes] = set()
        pages, last = 0, None
        try:
            for last in turning:
                if self._may_be_paged(last) and not self._count(last, seen):
                    return
                pages += 1
                yield last
        except RefusedError as error:
            # Some APIs answer so past their last page, which only a total can tell from a fault.
            if error.status in (400, 404, 416, 422) and self.is_complete:
                return
            raise
        if last and self.paging.type != "none":
            self._check_end(last, pages)

    def _may_be_paged(self, answer: Answer) -> bool:
        """Whether it may be one of several. A plain file is left to the readers, however large."""
        if self.paging.type == "none":
            return False
        is_plain = self.paging.type == "auto" and self.requests == 1 and self.total is None
        return not is_plain or signs.next_link(answer) is not None

    def _count(self, answer: Answer, seen: set[bytes]) -> bool:
        digest = hashlib.sha256(b"\n".join(answer.records)).digest()
        if answer.records and digest in seen:
            if self.is_complete:
                return False
            advice = SET_PAGING if self.paging.type == "auto" else "Check `paging.param`."
            raise SourceError(f"A page repeats an earlier one. {advice}")
        seen.add(digest)
        self.count += len(answer.records)
        return True

    def _check_end(self, last: Answer, pages: int) -> None:
        paging = self.paging
        key = "path" if paging.type in ("cursor", "next_link") else "param` and `paging.start"
        advice = SET_PAGING if paging.type == "auto" else CHECK_PAGING.format(key)
        is_settled = paging.trust_path or (paging.total and self.is_complete)
        if not is_settled and (sign := self._sign_of_more(last, pages, advice)):
            raise SourceError(f'The answer has more pages, by its "{sign[:100]}". {advice}')
        is_counted = self.skipped is not None and (paging.total or not paging.trust_path)
        if is_counted and self.total is not None and not self.has_all:
            raise SourceError(
                f"It announced {self.total:,} records, but only {self.count:,} came. {advice}"
            )

    def _sign_of_more(self, last: Answer, pages: int, advice: str) -> str | None:
        if flags := signs.flags(last):
            return next((key for key, is_more in flags.items() if is_more), None)
        if self.skipped == 0 and signs.page_count(last) > pages:
            return "number of pages"
        if self.paging.type in ("offset", "page") or pages > 1 or last.is_empty:
            return None
        path = self.paging.path
        if not path and self.is_complete:
            return None
        if path and (raw_at(last.document, path) is not None or not last.records):
            return None
        found = signs.cursors(last) + ["next link"] * bool(signs.next_link(last))
        if path:
            if (parent := path.rpartition(".")[0]) and raw_at(last.document, parent) is None:
                raise SourceError(f'The answer has no "{parent}". {advice}')
            found = signs.keys_like(last, path) + found
        return next(iter(found), None)
