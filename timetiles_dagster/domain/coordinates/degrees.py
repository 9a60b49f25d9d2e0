"""One latitude or longitude, in decimal degrees or in degrees, minutes and seconds."""

from typing import Literal

import polars as pl

from timetiles_dagster.domain.folding import with_plain_digits
from timetiles_dagster.domain.values.cells import patch

Axis = Literal["latitude", "longitude"]
LetterO = Literal["east", "west"]
"""O is east in German and Dutch, and west in the Romance languages."""

LETTERS = "NSZEWOL"
_SIGNS: dict[Axis, dict[str, float]] = {
    "latitude": {"N": 1.0, "S": -1.0, "Z": -1.0},
    "longitude": {"E": 1.0, "L": 1.0, "W": -1.0},
}

_AMOUNT = r"[0-9]{1,3}(?:\.[0-9]+)?"
_ANGLE = (
    rf"^(?<before>[{LETTERS}])?\s*(?:'?(?<sign>[-+]))?\s*(?<degrees>{_AMOUNT})"
    rf"(?:(?:\s*[°:]\s*|\s+|-)(?<minutes>{_AMOUNT})"
    rf"""(?:(?:\s*[':]\s*|\s+|-)(?<seconds>{_AMOUNT})\s*"?|\s*'?)|\s*°?)"""
    rf"\s*(?<after>[{LETTERS}])?$"
)
_LOOK_ALIKES = {
    **dict.fromkeys(["º", "˚", "DEG", "D", "度", "도"], "°"),
    **dict.fromkeys(["LU", "北緯", "北纬", "북위", "С.Ш.", "С. Ш.", "ПН.Ш.", "ПН. Ш."], "N"),
    **dict.fromkeys(["LS", "南緯", "南纬", "남위", "Ю.Ш.", "Ю. Ш."], "S"),
    **dict.fromkeys(
        ["BT", "東経", "東經", "东经", "동경", "В.Д.", "В. Д.", "СХ.Д.", "СХ. Д."], "E"
    ),
    **dict.fromkeys(["BB", "西経", "西經", "西经", "서경", "З.Д.", "З. Д."], "W"),
    **dict.fromkeys(["''", "′′", "’’", "″", "”", "“", "秒", "초"], '"'),
    **dict.fromkeys(["′", "’", "‘", "´", "`", "分", "분"], "'"),
    **dict.fromkeys(["−", "–"], "-"),
    ",": ".",
}


def read_degrees(cells: pl.Series, axis: Axis, letter_o: LetterO | None) -> pl.Series:
    """Decimal degrees, or null where a cell is no angle on this axis. The range is not checked."""
    degrees = cells.cast(pl.Float64, strict=False)
    for read in (_read_with_comma, lambda some: _read_angles(some, axis, letter_o)):
        if degrees.count() < cells.count():
            degrees = patch(degrees, degrees.is_null() & cells.is_not_null(), cells, read)
    return degrees.set(~degrees.is_finite(), None)


def has_letter(cells: pl.Series) -> pl.Series:
    """Whether each angle names its own hemisphere. The s of `51d28m39s` does not."""
    lettered = cells.str.contains(rf"(?i)^\s*[{LETTERS}]|[{LETTERS}]\s*$")
    return (lettered & ~cells.str.contains(r"^[^A-Za-z]*[0-9]d.*m\s*[0-9.,]+s\s*$")).fill_null(
        False
    )


def _read_with_comma(cells: pl.Series) -> pl.Series:
    pointed = cells.str.strip_chars().str.replace(",", ".", literal=True)
    return pointed.cast(pl.Float64, strict=False)


def _read_angles(cells: pl.Series, axis: Axis, letter_o: LetterO | None) -> pl.Series:
    parts = (
        with_plain_digits(cells)
        .str.strip_chars()
        .str.replace(r"([0-9])m\s*([0-9.,]+)s", "$1'$2\"")
        .str.to_uppercase()
        .str.replace_many(_LOOK_ALIKES, leftmost=True)
        .str.extract_groups(_ANGLE)
        .struct.unnest()
    )
    signs = _SIGNS[axis]
    if axis == "longitude" and letter_o:
        signs = {**signs, "O": 1.0 if letter_o == "east" else -1.0}
    degrees, minutes, seconds = (
        pl.col(part).cast(pl.Float64) for part in ("degrees", "minutes", "seconds")
    )
    letter = pl.coalesce("before", "after")
    minus = pl.col("sign").eq_missing("-")
    by_letter = letter.replace_strict(signs, default=None, return_dtype=pl.Float64)
    sign = pl.when(letter.is_not_null()).then(by_letter).when(minus).then(-1.0).otherwise(1.0)
    impossible = pl.any_horizontal(
        minutes >= 60,
        seconds > 60,  # 59.996 is often rounded to 60
        minutes.is_not_null() & (degrees % 1 != 0),
        seconds.is_not_null() & (minutes % 1 != 0),
        pl.col("before").is_not_null() & pl.col("after").is_not_null(),
        minus & (sign > 0),
    ).fill_null(False)
    angle = degrees + minutes.fill_null(0) / 60 + seconds.fill_null(0) / 3600
    return parts.select(pl.when(~impossible).then(sign * angle)).to_series()
