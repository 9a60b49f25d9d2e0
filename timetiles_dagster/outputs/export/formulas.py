"""Text that a spreadsheet would run if it were typed into a cell."""

import polars as pl

from timetiles_dagster.domain.values.cells import patch

# Spreadsheets skip blanks and unseen characters before the sign. Apostrophes count as well, so
# that the one that is put before such text can always be taken off again.
_FORMULA = r"""^'*[\t\r\n]|^[\s\p{Cc}\p{Cf}'"]*[-=+@－＝＋＠]"""
_NEGATIVE_NUMBER = r"^-(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?$"
# A spreadsheet that splits at semicolons or tabs takes no notice of our quotes within a line.
_INNER_FORMULA = (
    r"""([;\t\r\n])((?:[ \p{Zs}\p{Zl}\p{Zp}\p{Cf}'"]|[\p{Cc}&&[^\t\r\n]])*[-=+@－＝＋＠])"""
)


def defused(text: pl.Series, *, starts_line: bool) -> pl.Series:
    """With an apostrophe before all that could start a formula, however the line is split."""
    # Split at semicolons, a line's first number is one cell with all that follows it.
    is_risky = _starts_formula(text) if starts_line else could_be_formula(text)
    text = patch(text, is_risky, text, lambda some: "'" + some)
    whole = text.str.join().item()
    if not any(sign in whole for sign in ";\t\r\n"):
        return text
    has_inner = text.str.contains(_INNER_FORMULA)
    return patch(
        text, has_inner, text, lambda some: some.str.replace_all(_INNER_FORMULA, "${1}'${2}")
    )


def could_be_formula(text: pl.Series) -> pl.Series:
    starts = _starts_formula(text)
    return patch(starts, starts, text, lambda some: ~some.str.contains(_NEGATIVE_NUMBER))


def _starts_formula(text: pl.Series) -> pl.Series:
    # Most text starts with a digit or a Latin letter, which comparing tells far quicker.
    may = (text < "0") | ((text >= ":") & (text < "A")) | (text >= "{")
    return patch(may, may, text, lambda some: some.str.contains(_FORMULA))
