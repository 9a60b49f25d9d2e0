"""Finds the names in a part that is not one name itself: "Narsingdi town", "Springfield IL"."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from timetiles_dagster.geocoders.distance import kilometres
from timetiles_dagster.geocoders.gazetteer import vocabulary
from timetiles_dagster.geocoders.gazetteer.index import Index
from timetiles_dagster.geocoders.gazetteer.parts import is_numbered, without_street
from timetiles_dagster.geocoders.gazetteer.records import Area, Naming, Town
from timetiles_dagster.geocoders.gazetteer.spelling import joined_key, key

NEIGHBOURS_KM = 50
_MOST_WORDS = 16
_MOST_WORDS_IN_NAME = 5
_BETWEEN_WORDS = re.compile(r"[\s/_.:@–—-]+")

Kind = Literal["town", "area"]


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
    name: Name


def find_names(index: Index, text: str) -> Found:
    """A name among other words counts only if the words beside it show that it is a place's."""
    all_words = [word for word in _BETWEEN_WORDS.split(text) if key(word)][-_MOST_WORDS:]
    words = without_street(all_words)
    keys = [key(word) for word in words]
    spans = list(_longest_names(index, words, keys))
    paired = {
        span.start: span.end
        for first, second in pairwise(spans)
        if _is_pair(first, second, keys)
        for span in (first, second)
    }
    paired_until = max(paired.values(), default=0)
    names = []
    explained: set[int] = set()
    for start, end, name in spans:
        kind = _kind(keys[end : end + 1]) or _kind(keys[max(start - 1, 0) : start])
        others = [*keys[:start], *keys[end:]]
        is_alone = len(words) == len(all_words) and all(_kind([each]) for each in others)
        # In "George Washington University", the pair is a part of a longer name.
        is_last = all(_kind([each]) for each in keys[paired_until:])
        if is_alone or (start in paired and is_last):
            names.append(name._replace(kind=kind))
            explained.update(range(start, end))
        elif kind or start in paired or _is_attached(keys[:start], keys[end:]):
            areas = [a for a in name.areas if a.naming is not Naming.CODE or start in paired]
            names.append(name._replace(areas=areas, kind=kind, is_attached=True))
    has_rest = any(n not in explained and not _kind([each]) for n, each in enumerate(keys))
    return Found(names, has_rest or len(words) < len(all_words))


def _longest_names(index: Index, words: list[str], keys: list[str]) -> Iterator[_Span]:
    spelled = {
        (start, end): joined_key(keys[start:end])
        for start in range(len(words))
        for end in range(start + 1, min(start + _MOST_WORDS_IN_NAME, len(words)) + 1)
        if not vocabulary.BESIDE_NAMES.issuperset(keys[start:end]) or _is_code(words[start:end])
    }
    known = index.known(set(spelled.values()) - vocabulary.PLACEHOLDERS)
    start = 0
    while start < len(words):
        ends = range(start + _MOST_WORDS_IN_NAME, start, -1)
        end = next((end for end in ends if spelled.get((start, end)) in known), None)
        if end and len(found := spelled[start, end]) > 1 and not found.isdigit():
            text = " ".join(words[start:end])
            yield _Span(start, end, Name(text, index.towns(text), index.areas(text)))
        start = end or start + 1


def _is_code(words: list[str]) -> bool:
    """CO is Colorado, and Co. a county."""
    return len(words) == 1 and len(words[0]) == 2 and words[0].isupper()


def _is_pair(first: _Span, second: _Span, keys: list[str]) -> bool:
    """A town and what lies around it, or twins such as Dallas/Fort Worth."""
    if not all(_kind([each]) for each in keys[first.end : second.start]):
        return False
    if key(first.name.text) in vocabulary.EVERYDAY_WORDS and not second.name.text.isupper():
        return False
    # Most short words are some region's code, so a code has to follow its town and end the part.
    is_last = second.end >= len(keys) - 2
    areas = [area for area in first.name.areas if area.naming is not Naming.CODE]
    return first.name._replace(areas=areas).is_around(second.name) or (
        (is_last or len(second.name.text) > 3) and second.name.is_around(first.name)
    )


def _is_attached(before: list[str], after: list[str]) -> bool:
    """Hotels and schools are named after any town, but an airport after its own."""
    before = [word for word in before if word not in vocabulary.LINKS]
    after = [word for word in after if word not in vocabulary.LINKS]
    if all(word in vocabulary.BESIDE_NAMES or is_numbered(word) for word in [*before, *after]):
        return True
    if before:
        return before[-1] in vocabulary.NAMED_AFTER_TOWN and not after
    return after[0] in vocabulary.NAMED_AFTER_TOWN


def _kind(words: list[str]) -> Kind | None:
    if not vocabulary.TOWN_KINDS.isdisjoint(words):
        return "town"
    return None if vocabulary.AREA_KINDS.isdisjoint(words) else "area"
