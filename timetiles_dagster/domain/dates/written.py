"""Split a written date into its day and its time, and read each distinct one once."""

import polars as pl

from timetiles_dagster.domain.dates.clock import CLOCK, HALF_DAY, HOUR_WORD, read_clocks
from timetiles_dagster.domain.dates.days import read_days
from timetiles_dagster.domain.dates.periods import PERIOD, with_period_starts
from timetiles_dagster.domain.dates.subsets import on_distinct, only_where
from timetiles_dagster.domain.dates.vocabulary import any_of, month_numbers

MAX_DATE_BYTES = 100

_LETTER = "[A-Za-zÀ-ÿ]"
# Both openings are anchored, so that most other text fails within a few characters.
_LEADING_WORDS = f"^[^0-9A-Za-z]*(?:{_LETTER}+[^0-9A-Za-zÀ-ÿ]*){{0,4}}"
_OPENS_WITH_DIGITS = "|".join(
    (
        rf"{_LEADING_WORDS}[0-9]{{1,4}}\s*[-/.:–‐‑−年년]\s*[0-9]{{1,2}}\s*[-/.:–‐‑−月월]",
        r"^[\s']*(?:[0-9]{4}[-/][0-9]{2}|[0-9]{1,2}[-/][0-9]{4})\s*$",
        r"^\s*[01][0-9]\.(?:19|20)[0-9]{2}\s*$",
        r"^\s*(?:[0-9]{8}[Tt _][0-9]|[0-9]{4} [0-9]{1,2} [0-9])",
        r"^\s*[0-9]{1,2} [0-9]{1,2} (?:19|20)[0-9]{2}(?:\s*$| [0-9]{1,2}:)",
        PERIOD,
        r"^\s*[0-9]{1,2}(?::[0-9]|(?:\.[0-9]{2})?\s?(?i:[ap]\.?\s?m|[hu]))",
    )
)
_OPENS_WITH_A_WORD = (
    f"{_LEADING_WORDS}(?:[0-9]{{1,4}}[^0-9]*{_LETTER}{{3}}|{_LETTER}{{3}}[^0-9]{{0,9}}[0-9])"
)
_WORD_AND_YEAR = (
    r"(?:^|[^0-9])[012][0-9]{3}(?:[^0-9]|$)|[0-9][^0-9]+[0-9]{2}(?:[^0-9]|$)|['’][0-9]{2}"
)
_AFTER_A_DAY = "([0-9]{2}[ ,t][^0-9]*)"
_ISO_DAY = "([0-9]{4}-[0-9]{2}-[0-9]{2})"
_REWRITES = (
    (r"[\s&&[^ ]]\s*| \s+", " "),
    ("[–‐‑−]", "-"),
    ("’", "'"),
    ("^'", ""),
    (r"^([0-9]{4})[年년] ?([0-9]+)[月월] ?([0-9]+)[日일]", "$1-$2-$3 "),
    ("^([0-9]{1,2}) ([0-9]{1,2}) ([0-9]{4})( |$)", "$1/$2/$3$4"),
    # Exif
    ("^([0-9]{4}):([0-9]{2}):([0-9]{2}) ", "$1-$2-$3 "),
    # ISO without separators, or with the hour alone
    ("^([0-9]{4})([0-9]{2})([0-9]{2})[t _]", "$1-$2-$3 "),
    (f"^{_ISO_DAY}[t ]([0-9]{{2}})([0-9]{{2}})([0-9]{{2}})", "$1 $2:$3:$4"),
    (f"^{_ISO_DAY}[t ]([0-9]{{2}})([0-9]{{2}})([ z+-]|$)", "$1 $2:$3$4"),
    (f"^{_ISO_DAY}t([0-9]{{2}})([z+-]|$)", "$1 $2:00$3"),
    # XML Schema lets a day have a zone, but a day with no time keeps its day.
    (rf"^{_ISO_DAY}(?:z|[+-](?:0[0-9]|1[0-4]):(?:00|30|45))$", "$1"),
    # Times with dashes or dots
    (f"^{_ISO_DAY}[t _]([0-9]{{2}})-([0-9]{{2}})-([0-9]{{2}})", "$1 $2:$3:$4"),
    (rf"^{_ISO_DAY}-([0-9]{{2}}[.:])", "$1 $2"),
    (rf"{_AFTER_A_DAY}([0-9]{{1,2}})\.([0-9]{{2}})\.([0-9]{{2}})([^0-9]|$)", "$1$2:$3:$4$5"),
    (rf"{_AFTER_A_DAY}([0-9]{{1,2}})\.([0-9]{{2}})( |$)", "$1$2:$3$4"),
    (rf"(^| )([0-9]{{1,2}})\.([0-9]{{2}})( ?(?:{HALF_DAY}|{HOUR_WORD}))", "$1$2:$3$4"),
    # RFC 5322 says which CST it means.
    ("^([a-z]{3}, [0-9]{1,2} [a-z]{3} [0-9]{4} [0-9:]+) cst$", "$1 -0600"),
)
_CLOCK_IN_TEXT = f"(?:^|[ ,t_:@]){CLOCK}"


def could_be_written_date(cells: pl.Series) -> pl.Series:
    """A quick look that lets through every date and time, and little else."""
    short = cells.str.len_bytes() <= MAX_DATE_BYTES
    by_digits = short & cells.str.contains(_OPENS_WITH_DIGITS)
    wordy = short & ~by_digits & cells.str.contains(_OPENS_WITH_A_WORD)
    if wordy.any():
        wordy &= only_where(wordy, cells).str.contains(_WORD_AND_YEAR)
    if wordy.any():
        month = f"(?i)(?:^|[^a-z]){any_of(month_numbers())}(?:[^a-z]|$)"
        wordy &= only_where(wordy, cells).str.contains(month)
    return (by_digits | wordy).fill_null(False)


def read_written(cells: pl.Series) -> pl.DataFrame:
    """The columns of `read_days` and `read_clocks`, with `has_clock` and `clock_alone`.

    `spelling` is null unless day and time fit together. Whether the day exists is left open,
    as that depends on the column's order.
    """
    texts = _in_standard_spelling(cells)
    clocks = texts.str.extract_all(_CLOCK_IN_TEXT).list.first()
    days = texts.str.replace(_CLOCK_IN_TEXT, " ")
    clock_fits = pl.col("clock").is_not_null() & pl.col("day").is_not_null()
    return (
        on_distinct(days, read_days)
        .hstack(on_distinct(clocks, read_clocks))
        .with_columns(has_clock=clocks.is_not_null(), day_text=days)
        .with_columns(
            spelling=pl.when(~pl.col("has_clock") | clock_fits).then("spelling"),
            clock_alone=pl.col("clock").is_not_null() & (pl.col("day_text") == " "),
        )
        .drop("day_text")
    )


def _in_standard_spelling(cells: pl.Series) -> pl.Series:
    texts = with_period_starts(cells.str.strip_chars().str.to_lowercase())
    # Most columns need no rewrite, and one search for all of them shows that.
    if texts.str.contains("|".join(regex for regex, _ in _REWRITES)).any():
        for regex, replacement in _REWRITES:
            if texts.str.contains(regex).any():
                texts = texts.str.replace_all(regex, replacement)
    return texts
