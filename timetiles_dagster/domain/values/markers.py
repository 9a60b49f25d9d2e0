"""Words that stand for a missing value, or for true and false. Case does not count."""

from collections import Counter
from collections.abc import Collection

import polars as pl

from timetiles_dagster.domain.values.cells import blank, flags

_MISSING = r"""
    na n/a n.a. n.a nan nat null none nil (null) <null> <na> \n missing unknown undefined
    - -- --- – — − . .. ... … ?
    #n/a #na #nv #n/d #n/b #div/0! #value! #ref! #num! #null!
    k.a. n.v. n.d. n/d nd n.c. s/d s.d. s/o n.v.t. nvt
"""
MISSING = frozenset([*_MISSING.split(), "k. a."])
"""Missing among numbers, truth values and dates. Among text they are text: NA is Namibia."""

_TRUE = "true wahr vrai verdadero vero waar verdadeiro"
_FALSE = "false falsch faux falso onwaar"
TRUTH = dict.fromkeys(_TRUE.split(), "true") | dict.fromkeys(_FALSE.split(), "false")
"""What spreadsheets write for a truth cell, in each language."""

_YES = "1 t y yes j ja oui si sí sì sim"
_NO = "0 f n no nein nee non não nao"
ANSWERS = TRUTH | dict.fromkeys(_YES.split(), "true") | dict.fromkeys(_NO.split(), "false")
"""Truth values only in a column that the user has set to boolean."""

_MARKERS = [*MISSING, *ANSWERS]
_LONGEST = max(len(word.encode()) for word in _MARKERS)
_FEW = 500
"""Python counts so many cells in the time that polars takes to start a query."""


def count_short_words(cells: pl.Series) -> dict[str, int]:
    """How often each spelling of a marker stands, but for 0 and 1. Other cells may be there too."""
    if len(cells) <= _FEW:
        return Counter(filter(None, cells.to_list()))
    words = cells.filter(cells.str.len_bytes() <= _LONGEST)
    # What starts with a digit sorts between these two.
    words = words.filter((words >= ":") | (words < "0"))
    if 2 * words.head(_FEW).n_unique() >= _FEW:
        words = words.filter(words.str.to_lowercase().is_in(_MARKERS))
    return dict(words.alias("word").value_counts().iter_rows())


def _spellings(cells: pl.Series, words: Collection[str]) -> list[str]:
    return [cell for cell in count_short_words(cells) if cell.lower() in words]


def is_missing(cells: pl.Series, markers: Collection[str] = MISSING) -> pl.Series:
    found = _spellings(cells, markers)
    return cells.is_in(found).fill_null(False) if found else flags(len(cells))


def without_missing(cells: pl.Series) -> pl.Series:
    return cells.set(is_missing(cells), None)


def given(cells: pl.Series) -> pl.Series:
    """The cells without outer spaces, and with null for missing markers."""
    return without_missing(cells.str.strip_chars())


def read_truth(cells: pl.Series, words: dict[str, str]) -> pl.Series:
    """`true`, `false` or null."""
    digits = filter(str.isdigit, words)
    truths = {cell: words[cell.lower()] for cell in (*_spellings(cells, words), *digits)}
    if not truths:
        return blank(len(cells))
    return cells.replace_strict(truths, default=None, return_dtype=pl.String)
