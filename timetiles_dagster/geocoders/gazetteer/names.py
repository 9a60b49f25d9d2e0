"""Finds the names in a part that is not one name itself: "Narsingdi town", "Springfield IL"."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from timetiles_dagster.domain.distance import kilometres
from timetiles_dagster.geocoders.gazetteer import vocabulary
from timetiles_dagster.geocoders.gazetteer.index import Index
from timetiles_dagster.geocoders.gazetteer.parts import is_numbered, without_street
from timetiles_dagster.geocoders.gazetteer.records import Area, Naming, Town
from timetiles_dagster.geocoders.gazetteer.spelling import SHORT_FORMS, key

NEIGHBOURS_KM = 50
_MOST_WORDS = 16
_MOST_WORDS_IN_NAME = 4
_MOST_WORDS_AFTER_CODE = 2
_BETWEEN_WORDS = re.compile(r"[\s/_.:@–—-]+")

Kind = Literal["town", "area"]
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(vocabulary.AREA_KINDS, "area"),
    **dict.fromkeys(vocabulary.TOWN_KINDS, "town"),
}


class Name(NamedTuple):
    text: str
    towns: list[Town]
    areas: list[Area]
    kind: Kind | None = None
    """What a word beside it says that it is: "Bogra town", "Bogra District"."""
    is_attached: bool = False
    """It is there to name something else: "University of Oxford", "North Texas"."""

    def is_around(self, other: "Name") -> bool:
        return any(map(self.surrounds, other.towns)) or any(map(self.surrounds, other.areas))

    def surrounds(self, place: Town | Area) -> bool:
        return any(area.holds(place) and area != place for area in self.areas) or any(
            town.path[:2] == place.path[:2] and kilometres(town, place) <= NEIGHBOURS_KM
            for town in self.towns
        )


class Found(NamedTuple):
    names: list[Name]
    """From the smallest to the largest."""
    has_rest: bool
    """Whether the part says more than these names."""


class _Span(NamedTuple):
    start: int
    end: int
    text: str


def find_names(index: Index, text: str) -> Found:
    """The names in a text. Among other words, one counts only if they show that it is a place's."""
    all_words = [word for word in _BETWEEN_WORDS.split(text) if key(word)][-_MOST_WORDS:]
    words = without_street(all_words)
    keys = [key(word) for word in words]
    spans = list(_longest_names(index, words, keys))
    paired = {span for pair in pairwise(spans) if _is_pair(index, *pair, keys) for span in pair}
    # The positions of all but such words as "town" and "county".
    telling = {n for n, each in enumerate(keys) if each not in _KINDS}
    # In "George Washington University", the pair is only the start of a longer name.
    ends_in_pair = any(span.end > max(telling, default=0) for span in paired)
    rest = telling | set(range(len(words), len(all_words)))
    names: list[Name] = []
    for span in spans:
        before, own, after = keys[: span.start], set(range(span.start, span.end)), keys[span.end :]
        kind = _KINDS.get(after[0] if after else "") or _KINDS.get(before[-1] if before else "")
        if (span in paired and ends_in_pair) or (not names and rest <= own):
            names.append(_name(index, span)._replace(kind=kind))
            rest -= own
        elif span in paired:
            names.append(_name(index, span)._replace(kind=kind, is_attached=True))
        elif kind or _is_attached(before, after):
            names.append(_without_codes(_name(index, span))._replace(kind=kind, is_attached=True))
    return Found(names, has_rest=bool(rest))


def _longest_names(index: Index, words: list[str], keys: list[str]) -> Iterator[_Span]:
    longest_first: dict[int, list[tuple[int, str]]] = {}
    for start, first in enumerate(keys):
        may_be_name = first not in vocabulary.BESIDE_NAMES or _is_code(words[start])
        runs = [(start + 1, first)] if may_be_name and first[1:] and not first.isdigit() else []
        run = SHORT_FORMS.get(first, first)
        for end, word in enumerate(keys[start + 1 : start + _MOST_WORDS_IN_NAME], start + 2):
            runs.append((end, run := run + SHORT_FORMS.get(word, word)))
        longest_first[start] = runs[::-1]
    all_runs = {run for runs in longest_first.values() for _, run in runs}
    known, reached = index.known(all_runs - vocabulary.PLACEHOLDERS), 0
    for start, runs in longest_first.items():
        if start >= reached and (ends := [end for end, run in runs if run in known]):
            reached = ends[0]
            yield _Span(start, reached, " ".join(words[start:reached]))


def _name(index: Index, span: _Span) -> Name:
    return Name(span.text, index.towns(span.text), index.areas(span.text))


def _without_codes(name: Name) -> Name:
    return name._replace(areas=[area for area in name.areas if area.naming is not Naming.CODE])


def _is_code(word: str) -> bool:
    """Whether it is written as a region's code: CO is Colorado, and Co. a county."""
    return len(word) == 2 and word.isupper()


def _is_pair(index: Index, first: _Span, second: _Span, keys: list[str]) -> bool:
    """Whether they are a town and what lies around it, or twins such as Dallas/Fort Worth."""
    if not all(each in _KINDS for each in keys[first.end : second.start]):
        return False
    if key(first.text) in vocabulary.EVERYDAY_WORDS and not second.text.isupper():
        return False
    one, other = _name(index, first), _name(index, second)
    # Most short words are some region's code, so a code has to follow its town, near the end.
    is_late = second.end >= len(keys) - _MOST_WORDS_AFTER_CODE
    return _without_codes(one).is_around(other) or (
        (other if is_late else _without_codes(other)).is_around(one)
    )


def _is_attached(before: list[str], after: list[str]) -> bool:
    """Whether the words around a name leave it the town's: an airport's, but not a hotel's."""
    before = [word for word in before if word not in vocabulary.LINKS]
    after = [word for word in after if word not in vocabulary.LINKS]
    if all(word in vocabulary.BESIDE_NAMES or is_numbered(word) for word in [*before, *after]):
        return True
    if before:
        return before[-1] in vocabulary.NAMED_AFTER_TOWN and not after
    return after[0] in vocabulary.NAMED_AFTER_TOWN
