"""The names of months and weekdays in all of CLDR's languages."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cache
from importlib.resources import files

from timetiles_dagster.domain.dates.vocabulary import FILLERS, MORE_MONTHS, NEVER_SKIPPED
from timetiles_dagster.domain.folding import fold, words_of

CLDR_FILE = "cldr_words.json"
_WIDELY_USED = """
    en de fr es it nl pt ca eu gl da nb nn no sv fi is et lv lt pl cs sk sl hr bs sr mk bg ru uk
    be hu ro sq el tr az kk uz ka hy he ar fa ur hi bn mr ta te gu th vi id ms fil sw af ja zh ko
"""
WIDELY_USED = _WIDELY_USED.split()
"""Their words go before those of other languages, and the earlier ones' before the later."""


@cache
def _cldr() -> dict[str, dict[str, list[str]]]:
    text = files(__package__).joinpath(CLDR_FILE).read_text(encoding="utf-8")
    found: dict[str, dict[str, list[str]]] = json.loads(text)
    return {language: found[language] for language in (*WIDELY_USED, *found)}


@cache
def month_words() -> dict[str, dict[str, int]]:
    """For each name, folded and without spaces, the month that it is in each language."""
    found: dict[str, dict[str, int]] = defaultdict(dict)
    for language, words in _cldr().items():
        shortest = 1 if language in WIDELY_USED else 3
        for number in range(1, 13):
            for word in words.get(str(number), ()):
                if len(word) >= shortest:
                    found[word][language] = number
    for language, months in MORE_MONTHS.items():
        for number, names in enumerate(months.split(","), 1):
            for name in names.split():
                found["".join(words_of(name))][language] = number
    return dict(found)


def is_widely_used(month: str) -> bool:
    languages = month_words().get(month, ())
    return any(language in WIDELY_USED or language in MORE_MONTHS for language in languages)


@cache
def skipped_words() -> frozenset[str]:
    """Weekdays and fillers. `mar` is Tuesday in four languages, but is left to mean March."""
    words = {*fold(FILLERS).split()}
    for language, own in _cldr().items():
        is_wide = language in WIDELY_USED
        words |= {w for w in own.get("skipped", ()) if is_wide or w not in month_words()}
    return frozenset(words - {*filter(is_widely_used, words), *fold(NEVER_SKIPPED).split()})


@cache
def half_days() -> dict[str, str]:
    """What other languages write for AM and PM."""
    return {
        " ".join(word.split()): half
        for words in _cldr().values()
        for half in ("am", "pm")
        for word in words.get(half, ())
        if words_of(word) not in (["am"], ["pm"], ["a", "m"], ["p", "m"])
    }


def is_language(code: str) -> bool:
    return code in _cldr()


def month_number(word: str, language: str | None = None) -> int | None:
    meanings = month_words().get(word, {})
    return meanings.get(language or "") or next(iter(meanings.values()), None)


def languages_of(months: Collection[str]) -> list[str]:
    """The languages that know the most of these names, one for each way to read the names."""
    known = Counter(language for word in months for language in month_words().get(word, ()))
    most = max(known.values(), default=0)
    best = [language for language, count in known.items() if count == most]
    usual = [each for each in best if each in WIDELY_USED or each in MORE_MONTHS]
    readings: dict[tuple[int | None, ...], str] = {}
    for language in usual or best:
        readings.setdefault(tuple(month_number(word, language) for word in months), language)
    return list(readings.values())
