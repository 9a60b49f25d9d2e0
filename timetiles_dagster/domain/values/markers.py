"""Words that stand for a missing value, or for true and false. Case does not count."""

import polars as pl

from timetiles_dagster.domain.values.cells import blank, patch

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

_LONGEST = max(len(word.encode()) for word in MISSING | ANSWERS.keys())


def short_words(cells: pl.Series) -> pl.Series:
    """In lower case, the cells that are short enough to be a marker."""
    short = cells.str.len_bytes() <= _LONGEST
    return patch(blank(len(cells)), short, cells, lambda some: some.str.to_lowercase())


def is_missing(cells: pl.Series) -> pl.Series:
    return short_words(cells).is_in(list(MISSING)).fill_null(False)


def without_missing(cells: pl.Series) -> pl.Series:
    return cells.set(is_missing(cells), None)


def given(cells: pl.Series) -> pl.Series:
    """Without outer spaces and missing markers."""
    return without_missing(cells.str.strip_chars())


def read_truth(cells: pl.Series, words: dict[str, str]) -> pl.Series:
    """`true`, `false` or null."""
    return short_words(cells).replace_strict(words, default=None, return_dtype=pl.String)
