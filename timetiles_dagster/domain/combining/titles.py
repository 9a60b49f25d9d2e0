"""How alike two titles are, where a word counts for less the more titles have it."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import polars as pl
from rapidfuzz.distance import OSA

from timetiles_dagster.domain.combining.qualifiers import QUALIFIERS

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
    is_contradicted: bool
    """Each has a telling word or a number of its own, one alone has a qualifier such as "women",
    or they share only far commoner words."""
    is_contained: bool
    """One has all of the other, with its asides."""


def commonness(titles: pl.Series) -> pl.DataFrame:
    """A step for each fourfold count of distinct titles, so that a new file moves few words."""
    words = titles.unique().str.split(" ").list.unique().explode(empty_as_null=False)
    counts = words.alias("word").value_counts(name="titles")
    steps = pl.sum_horizontal(
        pl.col("titles") >= TITLES_PER_STEP**step for step in range(1, MOST_STEPS + 1)
    )
    return counts.select("word", steps=steps).filter(pl.col("steps") > 0).cast(COMMONNESS)


def likeness(one: Title, other: Title, steps: Mapping[str, int]) -> Likeness:
    if one.words == other.words:
        return Likeness(1, is_contradicted=False, is_contained=True)
    sides = _weighed(one, steps), _weighed(other, steps)
    shared = _explained(*map(list, sides))
    if not all(shared):
        return Likeness(0, is_contradicted=True, is_contained=False)
    of_all, of_main, own, rarest_own, rarest_shared = [], [], [], [], 0.0
    for title, weights, explained in zip((one, other), sides, shared, strict=True):
        main = weights.keys() - title.asides.split()
        of_all.append(_total(weights, explained) / _total(weights, weights))
        of_main.append(_total(weights, main & explained) / _total(weights, main))
        own.append(weights.keys() - explained)
        rarest_own.append(max((weights[word] for word in main - explained), default=0))
        rarest_shared = max(rarest_shared, *(weights[word] for word in explained))
    is_contradicted = (
        min(rarest_own) >= rarest_shared
        or max(rarest_own) * WEIGHT_PER_STEP**2 > rarest_shared
        or all(any(map(str.isdecimal, each)) for each in own)
        or bool(QUALIFIERS & own[0]) != bool(QUALIFIERS & own[1])
        or set(_AGE_GROUP.findall(one.words)) != set(_AGE_GROUP.findall(other.words))
    )
    return Likeness(max(of_main) * (0.8 + 0.2 * min(of_all)), is_contradicted, not all(own))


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
        for word in (word for word in words if word not in same and not word.isdecimal()):
            if spelt := _spelt_by(word, others, shortest=2 if same else STEM_LENGTH):
                own.add(word)
                theirs.update(spelt)
    return found


def _spelt_by(word: str, others: Sequence[str], shortest: int) -> Sequence[str]:
    """The words that it shortens, misspells, runs together or has the initials of."""
    for at, other in enumerate(others):
        if other[0] != word[0]:
            continue
        if len(word) >= shortest and other.startswith(word):
            return [other]
        if min(len(word), len(other)) > STEM_LENGTH + 1 and OSA.distance(word, other) == 1:
            return [other]
        run = others[at : at + len(word)]
        if len(word) > 2 and word == "".join(each[0] for each in run):
            return run
        if word.startswith(other):
            for count in range(2, len(run) + 1):
                if "".join(run[:count]).startswith(word):
                    return run[:count]
    return []
