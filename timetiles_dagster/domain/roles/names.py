"""A column's name as words with meanings, so that DATAINICIO and start_date say the same."""

import re
from dataclasses import dataclass
from functools import lru_cache

from timetiles_dagster.domain.roles.lexicon import is_known, known_words, means
from timetiles_dagster.domain.roles.time_words import PART_LETTERS
from timetiles_dagster.domain.roles.words import ENVELOPES, Meaning

_AXES = (Meaning.LATITUDE, Meaning.LONGITUDE, Meaning.NORTHING, Meaning.EASTING)
_INTERCHANGEABLE = (Meaning.START, Meaning.END, Meaning.EVENT)


@dataclass(frozen=True)
class Name:
    words: tuple[str, ...]
    parents: tuple[str, ...] = ()
    """The words before the last dot of a nested name."""

    @property
    def of_a_person(self) -> bool:
        """Whether it tells of somebody and not of the event, as user.created_at does."""
        return any(means(word, Meaning.PERSON) for word in self.parents)

    @property
    def says_nothing(self) -> bool:
        """Whether none of its words is known, so that only the values can speak."""
        return not any(is_known(word) and not means(word, Meaning.FILLER) for word in self.words)

    def knows_only(self, *meanings: Meaning) -> bool:
        """Whether its other words, if it has any, are unknown."""
        return all(not is_known(w) or means(w, Meaning.FILLER, *meanings) for w in self.words)

    def has(self, *meanings: Meaning) -> bool:
        return any(means(word, *meanings) for word in self.words)

    def only(self, *meanings: Meaning) -> bool:
        """Whether it has one of these meanings and says nothing else."""
        return self.has(*meanings) and not self.besides(*meanings)

    def besides(self, *meanings: Meaning) -> frozenset[str]:
        """What else it says. Columns that belong together agree here: peak_dt and peak_tm."""
        rest = [word for word in self.words if not means(word, Meaning.FILLER, *meanings)]
        return frozenset(
            next((str(same) for same in _INTERCHANGEABLE if means(word, same)), word)
            for word in rest
        )


@lru_cache(maxsize=4096)
def read_name(name: str) -> Name:
    *path, last = re.split(r"(?<=\w)\.(?=\w)", name)
    parents = " ".join(key for key in path if key.casefold() not in ENVELOPES)
    words = known_words(f"{parents} {last}")
    # In `lat_dd`, they are decimal degrees.
    is_axis = any(means(word, *_AXES) for word in words)
    if not is_axis and [word for word in words if word in PART_LETTERS] == [*words[-1:]] != []:
        words = (*words[:-1], PART_LETTERS[words[-1]])
    return Name(words, known_words(parents))
