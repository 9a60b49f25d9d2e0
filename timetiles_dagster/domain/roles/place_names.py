"""Whether text could be a place's name, going by its look and with no gazetteer."""

import re

import polars as pl

from timetiles_dagster.domain.folding import LETTER, UNSPACED, fold
from timetiles_dagster.domain.roles.place_words import NOT_PLACES
from timetiles_dagster.domain.values.markers import is_missing

_MOST_DRAWN = 500
_LONGEST = 200
_PLACE_NAME = re.compile(rf"(?<![\w-]){LETTER}{{2,}}(?![\w]|-\d)|{UNSPACED}{{2}}")
_MACHINE_TEXT = re.compile(r"://|@|^[/\\{\[]|^\w:\\|^\w+\.\w+\.\w{2,}$|^\w+(?:[-:]\w+){4,}$|_")


def could_name_a_place(text: str) -> bool:
    is_worded = bool(_PLACE_NAME.search(text)) and not _MACHINE_TEXT.search(text)
    return is_worded and fold(text) not in NOT_PLACES


def count_place_names(cells: pl.Series) -> int:
    """How many cells could name a place. Of many cells, an estimate from a draw."""
    drawn = cells.sample(min(len(cells), _MOST_DRAWN), seed=0)
    counted = drawn.filter(~is_missing(drawn)).str.head(_LONGEST).alias("text").value_counts()
    found: int = sum(rows for text, rows in counted.iter_rows() if could_name_a_place(text))
    return round(found * len(cells) / len(drawn))
