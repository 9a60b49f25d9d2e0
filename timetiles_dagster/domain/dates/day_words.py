"""A day's text with nothing left in it but its numbers and the name of its month."""

import re
from functools import lru_cache

from timetiles_dagster.domain.dates.languages import month_words, skipped_words
from timetiles_dagster.domain.dates.vocabulary import ERAS, ORDINAL_ENDINGS, RANGE_WORDS, any_of
from timetiles_dagster.domain.folding import LETTER, fold
from timetiles_dagster.domain.roles.lexicon import means
from timetiles_dagster.domain.roles.words import Meaning

LABEL = "!"
"""Stands for a word such as "Reported" before the date."""

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_LABELS = (Meaning.CREATED, Meaning.DATE, Meaning.START, Meaning.EVENT)
_LONGEST_NAME = 4
_BETWEEN_DAYS = frozenset(fold(RANGE_WORDS).split())
_ERA_YEAR = re.compile(rf"(?<!{LETTER})({any_of(ERAS)})\.? ?([0-9]{{1,3}}|元) ?(?=年|[-./][0-9])")
_NUMBERED_MONTH = re.compile(r"([0-9]{1,2}) ?[月월]|(?:thang|thg) ?([0-9]{1,2})(?![0-9])")
_ORDINAL = re.compile(rf"(?<=[0-9])[-.]?{any_of(ORDINAL_ENDINGS.split())}(?!{LETTER})|°")
# `mar` is Tuesday when a whole date follows it.
_TUESDAY = re.compile(r"^mar[ .,]+(?=[0-9]+(?:[^0-9]*[a-z]|[-/.][0-9]+[-/.][0-9]))")
_PHRASE = re.compile(rf"{LETTER}+(?:[ .,'-]+{LETTER}+)*")


@lru_cache(maxsize=65_536)
def plain_day(text: str) -> str:
    """The day's numbers and month. Unknown words stay, and so make the day unreadable."""
    text = _ERA_YEAR.sub(_era_as_year, fold(text).strip())
    text = _NUMBERED_MONTH.sub(_numbered_as_name, text)
    text = re.sub(r"^([0-9]{2}) ?[年년]", r"'\1 ", text)
    text = re.sub(r"(?<=[0-9]) ?[年년日일号]|[()\[\]:،、]", " ", text)
    text = _TUESDAY.sub("", _ORDINAL.sub(" ", text))
    return " ".join(_PHRASE.sub(_without_skipped, text).split())


def without_era(year: str) -> str:
    """`令和6` as `2024`. Other text stays."""
    found = _ERA_YEAR.match(f"{fold(year)}年")
    return _era_as_year(found) if found else year


def _era_as_year(found: re.Match[str]) -> str:
    return str(ERAS[found[1]] + int(found[2].replace("元", "1")))


def _numbered_as_name(found: re.Match[str]) -> str:
    number = int(found[1] or found[2])
    return f" {_MONTHS[number - 1]} " if 1 <= number <= len(_MONTHS) else found[0]


def _without_skipped(phrase: re.Match[str]) -> str:
    words = re.findall(f"{LETTER}+", phrase[0])
    before, after = phrase.string[: phrase.start()], phrase.string[phrase.end() :]
    is_first, is_last = (not re.search("[0-9]", text) for text in (before, after))
    kept = []
    while words:
        spans = (words[:size] for size in range(min(len(words), _LONGEST_NAME), 1, -1))
        span = next((each for each in spans if _is_known("".join(each))), words[:1])
        word, words = "".join(span), words[len(span) :]
        if word in _BETWEEN_DAYS and not (is_first or is_last):
            kept.append(word)
        elif word not in skipped_words():
            is_label = is_first and word not in month_words() and means(word, *_LABELS)
            kept.append(LABEL if is_label else word)
    return f" {' '.join(kept)} "


def _is_known(word: str) -> bool:
    return word in month_words() or word in skipped_words()
