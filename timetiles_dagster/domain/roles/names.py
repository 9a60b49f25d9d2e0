"""A column's name as words with meanings, so that DATAINICIO and start_date say the same."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from timetiles_dagster.domain.roles.words import (
    COMPOUND_ENDS,
    DAY_PARTS,
    ENVELOPES,
    NOT_COMPOUNDS,
    PHRASES,
    WORDS,
    Meaning,
)

_MEANINGS: dict[str, set[Meaning]] = defaultdict(set)
for _meaning, _words in WORDS.items():
    for _word in _words.split():
        _MEANINGS[_word].add(_meaning)

_LONGEST_COMPOUND = 40
_INTERCHANGEABLE = (Meaning.START, Meaning.END, Meaning.EVENT)


@dataclass(frozen=True)
class Name:
    words: tuple[str, ...]
    parents: tuple[str, ...] = ()
    """The words before the last dot of a nested name."""

    @property
    def of_a_person(self) -> bool:
        """Whether it tells of somebody and not of the event, as user.created_at does."""
        return any(_means(word, Meaning.PERSON) for word in self.parents)

    def has(self, *meanings: Meaning) -> bool:
        return any(_means(word, *meanings) for word in self.words)

    def only(self, *meanings: Meaning) -> bool:
        """Whether it has one of these meanings and says nothing else."""
        return self.has(*meanings) and not self.besides(*meanings)

    def besides(self, *meanings: Meaning) -> frozenset[str]:
        """What else it says. Columns that belong together agree here: peak_dt and peak_tm."""
        rest = [word for word in self.words if not _means(word, Meaning.FILLER, *meanings)]
        return frozenset(
            next((str(same) for same in _INTERCHANGEABLE if _means(word, same)), word)
            for word in rest
        )


def fold(text: str) -> str:
    """Without case and accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=4096)
def read_name(name: str) -> Name:
    *path, last = re.split(r"(?<=\w)\.(?=\w)", name)
    parents = " ".join(key for key in path if key.casefold() not in ENVELOPES)
    return Name(_name_words(f"{parents} {last}"), _name_words(parents))


def _name_words(name: str) -> tuple[str, ...]:
    spaced = re.sub(r"(?<=[a-zà-ÿ])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name)
    # Typed for a degree sign, º would fold to the letter o.
    spaced = re.sub(r"(?<![^\W\d])º", " ", spaced)
    text = " ".join(re.findall(r"[^\W_]+", fold(spaced)))
    for phrase, word in PHRASES.items():
        text = re.sub(rf"\b(?:{phrase})\b", word, text)
    return tuple(word for token in text.split() for word in _split(token))


def _means(word: str, *meanings: Meaning) -> bool:
    return word in _MEANINGS and not _MEANINGS[word].isdisjoint(meanings)


def _split(token: str) -> list[str]:
    if token in _MEANINGS or token in NOT_COMPOUNDS or len(token) > _LONGEST_COMPOUND:
        return [token]
    if axis := re.fullmatch("([xy])(?:gcs)?(wgs84|wgs|utm)", token):
        return [*axis.groups()]
    if len(runs := re.findall(r"\d+|\D+", token)) > 1:
        return [word for run in runs for word in _split(run)]
    for cut in range(len(token) - 1, 0, -1):
        first, second = token[:cut], token[cut:]
        # Very short words occur by chance in many others: "station" is not about an "on".
        if first in _MEANINGS and second in _MEANINGS and _may_join(first, second):
            return [first, second]
    # Codebooks mark the parts of a date with a letter: iyear, UMONAT.
    if _means(token[1:], *DAY_PARTS, Meaning.HOUR) and len(token) > 3:
        return [token[0], token[1:]]
    for end in COMPOUND_ENDS:
        if token.endswith(end):
            return [token.removesuffix(end), end]
    return [token]


def _may_join(first: str, second: str) -> bool:
    return min(len(first), len(second)) >= 3 or (len(first) == 1 and _means(second, Meaning.POINT))
