"""The words that occur in dates, all in lower case."""

import unicodedata
from collections.abc import Iterable
from functools import cache

import polars as pl

from timetiles_dagster.domain.values import markers

LOCALES = ("en", "de", "de_AT", "fr", "es", "it", "nl", "pt")

MONTHS_NOT_IN_BABEL = {"maerz": 3, "mrz": 3, "febr": 2, "feber": 2, "setiembre": 9, "sett": 9}
WEEKDAYS_NOT_IN_BABEL = ("tues", "weds", "thur", "thurs", "sonnabend", "feira")
ORDINAL_ENDINGS = ("st", "nd", "rd", "th", "er", "ere", "eme", "ste", "de", "e", "o", "º", "ª", "°")
FILLERS = (
    *("at", "of", "on", "the"),
    *("am", "den", "der", "um"),
    *("a", "le", "à"),
    *("de", "del", "el", "la", "las"),
    *("alle", "il", "ore"),
    *("om", "op"),
    *("as", "em", "às"),
)
HOUR_WORDS = ("uhr", "uur", "heures", "heure", "horas", "hours", "hrs", "hs", "h", "u")

_ZERO_DATES = {"0000-00-00", "0000-00-00 00:00:00", "00.00.0000", "00/00/0000"}
DATE_MARKERS = markers.MISSING | _ZERO_DATES | {""}
"""What stands for a missing date."""

ZONE_MINUTES = {
    name: round(hours * 60)
    for hours, names in {
        -10: "hst",
        -9: "akst",
        -8: "pst akdt",
        -7: "mst pdt",
        -6: "mdt",
        -5: "est cdt",
        -4: "edt",
        -3: "brt",
        0: "z ut utc gmt wet",
        1: "cet mez west",
        2: "cest mesz eet sast",
        3: "eest",
        8: "awst hkt sgt",
        9: "jst kst",
        9.5: "acst",
        10: "aest",
        10.5: "acdt",
        11: "aedt",
        12: "nzst",
        13: "nzdt",
    }.items()
    for name in names.split()
}
"""CST, IST, BST and AST are absent: each is in wide use for several zones."""


def is_missing_date(cells: pl.Expr) -> pl.Expr:
    return cells.str.strip_chars().str.to_lowercase().is_in(list(DATE_MARKERS)).fill_null(True)


def any_of(words: Iterable[str]) -> str:
    """A regular expression that prefers the longest of these plain words."""
    return f"(?:{'|'.join(sorted(set(words), key=lambda word: (-len(word), word)))})"


@cache
def month_numbers() -> dict[str, int]:
    from babel import Locale

    return MONTHS_NOT_IN_BABEL | {
        spelling: number
        for locale in LOCALES
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in Locale.parse(locale).months[context][width].items()
        for spelling in _spellings(name)
    }


@cache
def skipped_words() -> frozenset[str]:
    """Weekdays and fillers. `mar` is Tuesday in three languages, but is left to mean March."""
    from babel import Locale

    weekdays = {
        spelling.removesuffix("-feira")
        for locale in LOCALES
        for width in ("wide", "abbreviated", "short")
        for name in Locale.parse(locale).days["format"][width].values()
        for spelling in _spellings(name)
    }
    return frozenset({*weekdays, *WEEKDAYS_NOT_IN_BABEL, *FILLERS} - month_numbers().keys())


def _spellings(name: str) -> set[str]:
    word = name.lower().rstrip(".")
    return {word, unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode()}
