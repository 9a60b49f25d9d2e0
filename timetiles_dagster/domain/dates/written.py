"""Split a written date into its day and its time, and read each distinct one once."""

from functools import partial

import polars as pl

from timetiles_dagster.domain.dates.clock import CLOCK_OR_SPAN, read_clocks_and_spans
from timetiles_dagster.domain.dates.languages import month_words
from timetiles_dagster.domain.dates.periods import PERIOD
from timetiles_dagster.domain.dates.ranges import read_days_and_ranges
from timetiles_dagster.domain.dates.standard import in_standard_spelling
from timetiles_dagster.domain.dates.subsets import on_distinct, sparing_repeats
from timetiles_dagster.domain.dates.vocabulary import (
    CLOCK_LEADS,
    HOUR_WORDS,
    OTHER_HOUR_WORDS,
    any_of,
)
from timetiles_dagster.domain.folding import LETTER, with_plain_digits, words_of
from timetiles_dagster.domain.values.cells import only_where

MAX_DATE_BYTES = 200

# The openings are anchored, so that most other text fails within a few characters.
_LEADING_WORDS = r"^[^0-9A-Za-z]*(?:[A-Za-z]+[^0-9A-Za-z]*){0,5}"
_FIRST_DAY = r"(?:[0-9]{1,2}(?:[./][0-9]{1,2})?[^0-9]{1,12})?"
_OPENS_WITH_DIGITS = "|".join(
    (
        rf"{_LEADING_WORDS}{_FIRST_DAY}[0-9]{{1,4}}\s*[-/.:–‐‑−]\s*[0-9]{{1,2}}\s*[-/.:–‐‑−]",
        rf"{_LEADING_WORDS}(?:[0-9]{{1,4}} ?[年년月월時时点點시]|[0-9]{{1,2}}:[0-9])",
        r"^[\s']*(?:[0-9]{4}[-/][0-9]{2}|[0-9]{1,2}[-/][0-9]{4})\s*$",
        r"^\s*(?:[01][0-9]\.(?:19|20)[0-9]{2}|[12][0-9]{3} ?[-–/] ?[12][0-9]{3})\s*$",
        r"^\s*(?:[0-9]{8}[Tt _][0-9]|[0-9]{4} [0-9]{1,2} [0-9])",
        r"^\s*[0-9]{1,2}[ ./][0-9]{1,2} (?:19|20)[0-9]{2}(?:\s*$| [0-9]{1,2}:)",
        PERIOD,
        r"^/Date\(",
        r"^\s*(?:(?:ab|von|de) )?(?:[0-9.]{1,5} ?[-–] ?)?[0-9]{1,2}(?:\.[0-9]{2})?\s?"
        rf"(?i:[ap]\.?\s?m|wi|{any_of((*HOUR_WORDS, *OTHER_HOUR_WORDS))})",
        rf"^\s*(?:[A-Za-z]{{2,5}} )?(?i:{any_of(CLOCK_LEADS)})\.? ?[0-9]",
    )
)
_OPENS_WITH_A_WORD = f"{_LEADING_WORDS}(?:[0-9]|$)"
_YEAR_OR_TWO_NUMBERS = (
    r"(?:^|[^0-9])[012][0-9]{3}(?:[^0-9]|$)|[0-9][^0-9]+[0-9]{2}(?:[^0-9]|$)|['’][0-9]{2}"
)
_CLOCK_IN_TEXT = f"(?:^|[ ,t_:@(]){CLOCK_OR_SPAN}"


def could_be_written_date(cells: pl.Series) -> pl.Series:
    """A quick look that lets through every date and time, and little else."""
    cells = with_plain_digits(_short(cells))
    by_digits = cells.str.contains(_OPENS_WITH_DIGITS)
    wordy = ~by_digits & cells.str.contains(_YEAR_OR_TWO_NUMBERS)
    if wordy.any():
        wordy &= only_where(wordy, cells).str.contains(_OPENS_WITH_A_WORD)
    if wordy.any():
        words = only_where(wordy, cells).str.extract_all(
            rf"{LETTER}+(?:\.{LETTER}+| [اأ]ل{LETTER}+)?"
        )
        months = list(filter(_names_a_month, words.explode().drop_nulls().unique()))
        wordy &= words.list.eval(pl.element().is_in(months)).list.any()
    return (by_digits | wordy).fill_null(False)


def _short(cells: pl.Series) -> pl.Series:
    is_short = cells.str.len_bytes() <= MAX_DATE_BYTES
    return cells if is_short.all() else only_where(is_short, cells)


def _names_a_month(text: str) -> bool:
    words = words_of(text)
    return any(
        each in month_words() or each in ("thang", "thg") for each in ("".join(words), *words)
    )


def read_written(
    cells: pl.Series, language: str | None = None, *, yearless: bool = False
) -> pl.DataFrame:
    """The columns of `read_days` and `read_clocks`, with `has_clock` and `clock_alone`.

    `spelling` is null unless day and time fit together. Whether the day exists is left open,
    as that depends on the column's order. A range has the texts `end_day` or `end_clock`, or both.
    """
    return sparing_repeats(cells, partial(_read_written, language=language, yearless=yearless))


def _read_written(cells: pl.Series, language: str | None, yearless: bool) -> pl.DataFrame:
    texts = in_standard_spelling(_short(cells))
    clocks = texts.str.extract_all(_CLOCK_IN_TEXT)
    first, second = (clocks.list.get(at, null_on_oob=True) for at in (0, 1))
    days = texts.str.replace_all(_CLOCK_IN_TEXT, " ")
    read = on_distinct(days, partial(read_days_and_ranges, language=language))
    # In `3 May 2025 - 5 May 2025 17:00`, the one time is that of the end.
    is_of_end = (read["both_whole"] & second.is_null() & days.str.ends_with(" ")).fill_null(False)
    first, second = only_where(~is_of_end, first), first.zip_with(is_of_end, second)
    has_clock, is_range = pl.col("has_clock"), pl.col("end_day").is_not_null()
    fits = (~has_clock | (pl.col("clock").is_not_null() & pl.col("day").is_not_null())) & (
        pl.lit(clocks.list.len()) <= 1 + is_range.cast(pl.UInt32)
    )
    if not yearless:
        fits &= pl.col("year").is_not_null()
    return (
        read.hstack(on_distinct(first, read_clocks_and_spans))
        .with_columns(
            has_clock=first.is_not_null(),
            end_clock=pl.coalesce(second.str.strip_chars_start(" ,t_:@("), "end_clock"),
        )
        .with_columns(
            spelling=pl.when(fits).then("spelling"),
            clock_alone=pl.col("clock").is_not_null() & pl.col("blank") & second.is_null(),
        )
    )
