"""Text that a spreadsheet would run if it were typed into a cell."""

import polars as pl

# Spreadsheets skip blanks and unseen characters before the sign. Apostrophes count as well, so
# that the one that is put before such text can always be taken off again.
_FORMULA = r"^'*[\t\r\n]|^[\s\p{Cc}\p{Cf}']*[-=+@－＝＋＠]"
_NEGATIVE_NUMBER = r"^-(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?$"


def could_be_formula(text: pl.Series) -> pl.Series:
    return text.str.contains(_FORMULA) & ~text.str.contains(_NEGATIVE_NUMBER)
