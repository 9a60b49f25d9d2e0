"""How alike two titles are, where a word counts for less the more titles have it."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import polars as pl
from rapidfuzz.distance import OSA

from timetiles_dagster.domain.combining.title_words import FILLERS, QUALIFIERS

COMMONNESS = pl.Schema({"word": pl.String(), "steps": pl.Int8()})
TITLES_PER_STEP = 4
MOST_STEPS = 5
WEIGHT_PER_STEP = 0.5
STEPS_OF_AN_ASIDE = 2
STEM_LENGTH = 4
_AGE_GROUP = re.compile(r"\b(?:u|under|sub) (\d\d)\b")
_YEAR = re.compile(r"(?:19|20)\d\d")


class Title(NamedTuple):
    words: str
    asides: str


class Likeness(NamedTuple):
    share: float
    """From 0 to 1. It is 0.8 or more where one title has all the main words of the other."""
    is_contradicted: bool = False
    """Each has a telling word or a number of its own, one alone has a qualifier such as "women",
    or they share only far commoner words."""
    is_contained: bool = True
    """One has all of the other, with its asides."""
    is_whole: bool = True
    """Each has all the main words of the other."""
    is_sequel: bool = False
    """One goes on with a number."""
    is_only_begun: bool = False
    """They share nothing but the start of a word."""


def commonness(titles: pl.Series) -> pl.DataFrame:
    """How common each word is: a step for each fourfold count of titles, so that few words move."""
    words = titles.unique().str.split(" ").list.unique().explode(empty_as_null=False)
    counts = words.alias("word").value_counts(name="titles")
    steps = pl.sum_horizontal(
        pl.col("titles") >= TITLES_PER_STEP**step for step in range(1, MOST_STEPS + 1)
    )
    return counts.select("word", steps=steps).filter(pl.col("steps") > 0).cast(COMMONNESS)


def likeness(one: Title, other: Title, steps: Mapping[str, int]) -> Likeness:
    if one.words == other.words:
        return Likeness(1)
    weights = _weighed(one, steps), _weighed(other, steps)
    shared = _explained(*map(list, weights))
    if not all(shared):
        return Likeness(0, is_contradicted=True, is_contained=False, is_whole=False)
    sides = list(map(_side, (one, other), weights, shared))
    rarest_shared = max(each.rarest_shared for each in sides)
    lesser, greater = sorted(each.rarest_own for each in sides)
    first, second = ("".join(sorted(each)) for each in shared)
    return Likeness(
        share=max(each.of_main for each in sides)
        * (0.8 + 0.2 * min(each.of_all for each in sides)),
        is_contradicted=lesser >= rarest_shared
        or greater * WEIGHT_PER_STEP**2 > rarest_shared
        or all(any(map(str.isdecimal, each.own)) for each in sides)
        or sides[0].qualifiers != sides[1].qualifiers,
        is_contained=not all(each.own for each in sides),
        is_whole=not greater,
        is_sequel=any(each.is_sequel for each in sides),
        is_only_begun=max(map(len, shared)) == 1 and _begins(first, second),
    )


class _Side(NamedTuple):
    of_all: float
    of_main: float
    """The shares of its weight that the other title has too."""
    own: set[str]
    rarest_own: float
    rarest_shared: float
    qualifiers: set[str]
    is_sequel: bool


def _side(title: Title, weights: Mapping[str, float], shared: set[str]) -> _Side:
    """How much of a title the other has too. An aside counts only where both have it."""
    own = weights.keys() - shared
    telling = own.difference(title.asides.split())
    return _Side(
        of_all=_total(weights, shared) / _total(weights, weights),
        of_main=_total(weights, shared) / _total(weights, shared | telling),
        own=own.difference(FILLERS),
        rarest_own=max((weights[word] for word in telling), default=0),
        rarest_shared=max(weights[word] for word in shared),
        qualifiers={*filter(None, map(QUALIFIERS.get, own)), *_AGE_GROUP.findall(title.words)},
        is_sequel=any(a in shared and b in telling and b.isdecimal() for a, b in pairwise(weights)),
    )


def _begins(one: str, other: str) -> bool:
    return one != other and (one.startswith(other) or other.startswith(one))


def has_all(words: Sequence[str], among: Sequence[str]) -> bool:
    return _explained(words, among)[0].issuperset(words)


def _weighed(title: Title, steps: Mapping[str, int]) -> dict[str, float]:
    asides = title.asides.split()
    return {
        word: WEIGHT_PER_STEP ** (steps.get(word, 0) + STEPS_OF_AN_ASIDE * (word in asides))
        for word in title.words.split()
        if not (word in asides and _YEAR.fullmatch(word))
    }


def _total(weights: Mapping[str, float], words: Iterable[str]) -> float:
    # A plain sum would depend on the order of a set.
    return math.fsum(weights[word] for word in words)


def _explained(first: Sequence[str], second: Sequence[str]) -> tuple[set[str], set[str]]:
    """The words of each that the other has too, in some spelling."""
    same = set(first).intersection(second)
    found = set(same), set(same)
    for words, others, own, theirs in (first, second, *found), (second, first, *found[::-1]):
        for word in (
            word
            for word in words
            if word not in same and not word.isdecimal() and word not in FILLERS
        ):
            if spelt := _spelt_by(word, others, shortest=2 if same else STEM_LENGTH):
                own.add(word)
                theirs.update(spelt)
    return found


def _spelt_by(word: str, others: Sequence[str], shortest: int) -> Sequence[str]:
    """The words that it shortens, contracts, misspells, runs together or has the initials of."""
    for at, other in enumerate(others):
        if other[0] != word[0]:
            continue
        if len(word) >= shortest and other.startswith(word):
            return [other]
        if min(len(word), len(other)) > STEM_LENGTH + 1 and OSA.distance(word, other) == 1:
            return [other]
        if shortest < len(word) <= STEM_LENGTH and re.fullmatch(".*".join(word), other):
            return [other]
        run = others[at : at + len(word)]
        if len(word) > 2 and word == "".join(each[0] for each in run):
            return run
        if word.startswith(other):
            for count in range(2, len(run) + 1):
                if "".join(run[:count]).startswith(word):
                    return run[:count]
    return []
