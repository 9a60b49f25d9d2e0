"""Whole lines in quotes, as Excel saves a CSV file that it opened with the wrong separator."""

import polars as pl

_WRAPPED = r'^"(?:[^"]|"")+"[,;\t]*\r?\n?$'


class Unwrapper:
    """Takes the outer quotes off lines that hold at least `cells` cells inside them."""

    def __init__(self, separator: str = "", cells: int = 1, only_if_needed: bool = False) -> None:
        self._separator, self._cells, self._only_if_needed = separator, cells, only_if_needed
        self.count = 0
        self._quotes_so_far = 0

    def __call__(self, lines: pl.Series) -> pl.Series:
        quotes = lines.str.count_matches('"', literal=True).cast(pl.Int64)
        is_in_a_cell = (quotes.cum_sum() - quotes + self._quotes_so_far) % 2 == 1
        self._quotes_so_far += int(quotes.sum())
        if not lines.str.starts_with('"').any():
            return lines
        # The later lines of a cell can look wrapped. Excel leaves no quote unpaired.
        positions = (lines.str.contains(_WRAPPED) & ~is_in_a_cell).arg_true()
        inner = lines.gather(positions).str.strip_chars_end(",;\t\r\n").str.slice(1).str.head(-1)
        fits = inner.str.count_matches(self._separator, literal=True) >= self._cells - 1
        if self._only_if_needed:
            # Excel wraps only lines that hold a quote or its own separator.
            fits &= inner.str.contains_any(list({'"', ",", ";"} - {self._separator}))
        if not fits.any():
            return lines
        self.count += int(fits.sum())
        bare = inner.filter(fits).str.replace_all('""', '"', literal=True) + "\n"
        return lines.clone().scatter(positions.filter(fits), bare)
