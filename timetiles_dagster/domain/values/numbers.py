"""Numbers as people write them. They are handled as text throughout, so no digit is lost."""

import polars as pl

from timetiles_dagster.domain.files.reading_options import DecimalMark
from timetiles_dagster.domain.values.cells import all_match, blank, flags, patch, run_together

PLAIN = r"^-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]+)?$"
"""Nearly every number, and already valid JSON."""

NUMBER_LIKE = r"^[-+−–'.,0-9＋-．０-９][-+−–'’.,0-9＋-．０-９\p{Zs}]*(?:[eE][-+−]?[0-9]+)?$"
"""A quick first test, which every number and every code of digits passes."""

# A spreadsheet puts an apostrophe before a sign, so that the cell is not taken for a formula.
_SIGN = r"(?:'?[-+−–])?"
_SPACER = r"[\p{Zs}'’]"

EITHER_WAY = rf"^{_SIGN}[1-9][0-9]{{0,2}}[.,][0-9]{{3}}$"
"""1,234 or 1.234: the only shapes whose meaning depends on the decimal mark."""


def _grammar(mark: str, group: str) -> str:
    whole = (
        rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:(?:{group}[0-9]{{3}})+|(?:{_SPACER}[0-9]{{3}})+)"
        rf"|[1-9][0-9]?(?:,[0-9]{{2}})+{group}[0-9]{{3}})"  # lakh and crore
    )
    return rf"^{_SIGN}(?:{whole}(?:{mark}[0-9]+)?|{mark}[0-9]+)(?:[eE][-+−]?[0-9]{{1,3}})?$"


WITH_POINT = _grammar(r"\.", ",")
WITH_COMMA = _grammar(",", r"\.")

_CODE = "|".join(
    [
        rf"^{_SIGN}0[0-9]",  # 01067
        r"^'?\+(?:[^0-9.,]?[0-9]){7,}$",  # +49301234567
        r"^[0-9]+[eE][0-9]+$",  # 12E5
    ]
)


WITH_WORDS = r"^[-+−–]?[0-9０-９][0-9０-９.,'’\p{Zs}]*\p{Zs}\(?\p{L}{2}"
"""An amount and its unit or a remark, such as 140,000 sq. miles. Not 12b, which is a code."""

_NARROW = {chr(ord(sign) + 0xFEE0): sign for sign in "+,-.0123456789"}


def narrow(cells: pl.Series) -> pl.Series:
    """With full-width digits and signs as ordinary ones."""
    wide = cells.str.contains("[＋-．０-９]")
    return patch(cells, wide, cells, lambda some: some.str.replace_many(_NARROW))


def are_plain(cells: pl.Series, mark: DecimalMark) -> bool:
    """Whether every cell is a number that JSON writes just so."""
    return all_match(cells, PLAIN) and not (mark == "," and cells.str.contains(EITHER_WAY).any())


def read_numbers(cells: pl.Series, mark: DecimalMark, *, codes: bool = False) -> pl.Series:
    """Each number as JSON writes it, and null for any other cell.

    `mark` decides 1,234 and 1.234. With `codes`, digits that look like a code count as a number.
    """
    plain = cells.str.contains(PLAIN)
    if mark == ",":
        plain &= ~cells.str.contains(EITHER_WAY)
    if plain.all():
        return cells
    base = cells.zip_with(plain, blank(len(cells)))
    rest = patch(~plain, ~plain, cells, lambda some: some.str.contains(NUMBER_LIKE))
    return patch(base, rest, cells, lambda some: _read_written(narrow(some), mark, codes))


def _read_written(cells: pl.Series, mark: DecimalMark, codes: bool) -> pl.Series:
    is_code = flags(len(cells)) if codes else cells.str.contains(_CODE)
    if is_code.all():
        return blank(len(cells))
    with_point = cells.str.contains(WITH_POINT)
    with_comma = cells.str.contains(WITH_COMMA)
    valid = (with_point | with_comma) & ~is_code
    if not valid.any():
        return blank(len(cells))
    comma_is_mark = with_comma if mark == "," else ~with_point

    def respell(some: pl.Series, marks: dict[str, str]) -> pl.Series:
        text = some.str.replace_many({"−": "-", "–": "-", "'": "", "’": "", "E": "e", **marks})
        for pattern, mended in _SPELLINGS:
            found = text.str.contains(pattern)
            if found.any():
                text = text.str.replace_all(pattern, mended)
        return text

    text = blank(len(cells))
    text = patch(text, valid & comma_is_mark, cells, lambda s: respell(s, {".": "", ",": "."}))
    text = patch(text, valid & ~comma_is_mark, cells, lambda s: respell(s, {",": ""}))
    usable = text.cast(pl.Float64).is_finite()
    if not codes:
        too_long = text.cast(pl.Int64, strict=False).is_null() & ~text.str.contains("[.e]")
        usable &= ~too_long
    return text.zip_with(usable, blank(len(cells)))


_SPELLINGS = [(r"\p{Zs}", ""), (r"^\+", ""), (r"^(-?)0+([0-9])", "$1$2"), (r"^(-?)\.", "${1}0.")]


def exact(numbers: pl.Series) -> pl.Series:
    """The one spelling of each JSON number: 7.0, 7.00 and 0.7e1 are all 7."""
    text = run_together(numbers)
    if b"e" in text:
        has_exponent = numbers.str.contains("e", literal=True)
        numbers = patch(numbers, has_exponent, numbers, _without_exponent)
    if b"." in text or b"e" in text:
        numbers = patch(numbers, numbers.str.ends_with("0"), numbers, _without_padding)
    if b"-" in text:
        numbers = patch(numbers, numbers == "-0", numbers, lambda some: some.str.slice(1))
    return numbers


def _without_padding(numbers: pl.Series) -> pl.Series:
    number = pl.first()
    bare = number.str.strip_chars_end("0").str.strip_suffix(".")
    has_point = number.str.contains(".", literal=True)
    return numbers.to_frame().select(pl.when(has_point).then(bare).otherwise(number)).to_series()


def sort_keys(numbers: pl.Series) -> pl.DataFrame:
    """Sort keys for `exact` numbers. The whole part tells apart long ids that are one float."""
    whole = numbers.str.replace(r"\..*", "").cast(pl.Int128, strict=False)
    return pl.DataFrame({"rough": numbers.cast(pl.Float64, strict=False), "whole": whole})


def _without_exponent(numbers: pl.Series) -> pl.Series:
    parts = numbers.str.extract_groups(
        r"^(?<sign>-?)(?<whole>[0-9]+)\.?(?<fraction>[0-9]*)e(?<exponent>.+)$"
    ).struct.unnest()
    digits = pl.col("whole") + pl.col("fraction")
    point = pl.col("whole").str.len_bytes().cast(pl.Int64) + pl.col("exponent").cast(pl.Int64)
    before = point.clip(lower_bound=1)
    width = digits.str.len_bytes().cast(pl.Int64) + before - point
    padded = digits.str.pad_start(width, "0").str.pad_end(before + 1, "0")
    whole = padded.str.head(before).str.strip_chars_start("0").str.pad_start(1, "0")
    return parts.select(pl.col("sign") + whole + "." + padded.str.slice(before)).to_series()
