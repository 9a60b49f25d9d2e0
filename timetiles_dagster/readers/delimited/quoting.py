"""The grammar of a delimited line, as patterns that polars matches in linear time."""

from dataclasses import dataclass

import polars as pl

from timetiles_dagster.readers.delimited.blocks import UNDECODABLE

_INSIDE = r'(?:[^"]|"")*'
_QUOTED = f'"{_INSIDE}"'
_BACKSLASH_QUOTED = r'"(?:[^"\\]|\\.)*"'


@dataclass(frozen=True)
class Quoting:
    """RFC 4180, and what people type besides: `12" pipe`, `"Big" fair` and `a, "b, c"`."""

    separator: str

    def is_tidy(self, record: pl.Expr, width: int) -> pl.Expr:
        """Whether it is strict CSV of at most `width` cells, which every parser reads alike."""
        cell = f'(?:{_QUOTED}|[^"{self._mark}]*)'
        return record.str.contains(f"^{cell}(?:{self._mark}{cell}){{0,{width - 1}}}\\r?\\n?$")

    def whole_rows(self, width: int) -> str:
        """The pattern of lines that are each strict CSV of just `width` cells."""
        mark, barred = self._mark, f'"\\r\\n{UNDECODABLE}'
        bare = f"[^{barred}{mark}]*"
        cell = f'(?:"(?:[^{barred}]|"")*"|{bare})'
        # A first cell that holds a separator may be a whole line in quotes.
        first = f'(?:"(?:[^{barred}{mark}]|"")*"|{bare})'
        return f"^(?:{first}(?:{mark}{cell}){{{width - 1}}}\\r?\\n)+$"

    def opens(self, line: pl.Expr) -> pl.Expr:
        """Whether the line ends inside quotes that it opened."""
        return line.str.contains(f"^{self._opening}")

    def stays_open(self, line: pl.Expr) -> pl.Expr:
        """Whether a line that starts inside quotes also ends inside quotes."""
        return line.str.contains(f'^{_INSIDE}(?:$|"{self._pad}{self._mark}{self._opening})')

    def closes(self, line: pl.Expr) -> pl.Expr:
        """Whether a line that starts inside quotes closes them at the end of a cell."""
        return line.str.contains(f'^{_INSIDE}"{self._pad}(?:{self._mark}|[\\r\\n]*$)')

    def is_spaced(self, lines: pl.Series) -> bool:
        """Whether a space follows each separator, as in `date, title`, except before a quote."""
        if (
            f"{self.separator} " not in _emptied_quotes(lines.head(1)).item()
            or self.separator == " "
        ):
            return False
        unquoted = _emptied_quotes(lines.str.join(""))
        return not unquoted.str.contains(f'{self._mark}[^\\s"{self._mark}]').item()

    def most_cells(self, lines: pl.Series) -> int:
        """The most cells that any one line has, counted without splitting it."""
        marks = _emptied_quotes(lines).str.count_matches(self.separator, literal=True)
        return max(marks + 1, default=0)

    def cells(self, record: pl.Expr) -> pl.Expr:
        """The list of a record's cells. A quote that encloses no whole cell stays as written."""
        pad, mark = self._pad, self._mark
        enclosed = f"{pad}(?:{_QUOTED}|{_BACKSLASH_QUOTED}){pad}"
        pieces = (record.str.strip_chars_end("\r\n") + self.separator).str.extract_all(
            f"(?:{enclosed}|{self._cell}|[^{mark}]*){mark}"
        )
        cell = pl.element().str.strip_suffix(self.separator)
        inner = cell.str.strip_chars(" ").str.strip_prefix('"').str.strip_suffix('"')
        return pieces.list.eval(
            pl.when(cell.str.contains(f"^{pad}{_QUOTED}{pad}$"))
            .then(inner.str.replace_all('""', '"', literal=True))
            .when(cell.str.contains(f"^{_BACKSLASH_QUOTED}$"))
            .then(inner.str.replace_all('\\"', '"', literal=True))
            .otherwise(cell)
        )

    @property
    def _mark(self) -> str:
        return f"\\x{{{ord(self.separator):x}}}"

    @property
    def _pad(self) -> str:
        return "" if self.separator == " " else " *"

    @property
    def _cell(self) -> str:
        rest = f"[^{self._mark}]*"
        return f'{self._pad}(?:{_QUOTED}(?:[^"{self._mark}]{rest})?|[^ "{self._mark}]{rest})?'

    @property
    def _opening(self) -> str:
        return f'(?:{self._cell}{self._mark})*{self._pad}"{_INSIDE}$'


def _emptied_quotes(lines: pl.Series) -> pl.Series:
    return lines.str.replace_all(_QUOTED, '""')
