"""What a column's cells say about its numbers, counted batch by batch."""

from typing import Self

import polars as pl

from timetiles_dagster.domain.files.reading_options import DecimalMark
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.values.numbers import (
    EITHER_WAY,
    NUMBER_LIKE,
    PLAIN,
    WITH_COMMA,
    WITH_POINT,
    exact,
    narrow,
    read_numbers,
)


class NumberFacts(Model):
    numbers: int = 0
    codes: int = 0
    """Digits that are no number: 01067, +49301234567, 12E5, or an id too long for 64 bits."""
    whole: int = 0
    """Numbers that fit an integer, 8.0 included. The undecided are counted apart."""
    decimals: int = 0
    """Numbers written with decimals or an exponent. The undecided are counted apart."""
    respelled: int = 0
    """Numbers that may have a plainer spelling, such as 1.10, +7 and 1,5."""
    prove_point: int = 0
    """Numbers that only read with a decimal point, such as 1.5 and 1,234,567."""
    prove_comma: int = 0
    undecided_points: int = 0
    """Numbers such as 1.234."""
    undecided_padded: int = 0
    """Those of them that end in a zero, such as 12.000."""
    undecided_commas: int = 0
    """Numbers such as 1,234."""
    undecided: str | None = None
    """One of either."""

    def __add__(self, other: Self) -> Self:
        counts = {name: count + getattr(other, name) for name, count in self if name != "undecided"}
        return type(self)(**counts, undecided=self.undecided or other.undecided)

    def fractions(self, mark: DecimalMark) -> int:
        """How many of the undecided numbers have decimals, under this mark."""
        return self.undecided_points if mark == "." else self.undecided_commas


def examine_numbers(cells: pl.Series) -> tuple[NumberFacts, pl.Series]:
    """The facts about cells that are not null, and those of them that are no number."""
    if cells.is_empty():
        return NumberFacts(), cells
    is_plain = cells.str.contains(PLAIN)
    facts = examine_plain_numbers(cells.filter(is_plain)) if is_plain.any() else NumberFacts()
    if is_plain.all():
        return facts, cells.clear()
    rest = cells.filter(~is_plain)
    is_like = rest.str.contains(NUMBER_LIKE)
    if not is_like.any():
        return facts, rest
    like = narrow(rest.filter(is_like))
    numbers = read_numbers(like, ".")
    is_number = numbers.is_not_null()
    others = like.filter(~is_number)
    codes = others.str.contains(WITH_POINT) | others.str.contains(WITH_COMMA)
    facts += NumberFacts(codes=_count(codes))
    if is_number.any():
        facts += _examine_written(like.filter(is_number), numbers.filter(is_number))
    return facts, pl.concat([rest.filter(~is_like), others])


def examine_plain_numbers(numbers: pl.Series) -> NumberFacts:
    """The facts about cells that all match PLAIN."""
    pointed = numbers.filter(numbers.str.contains(".", literal=True))
    if pointed.is_empty():
        return NumberFacts(numbers=len(numbers), whole=len(numbers))
    # Only three decimals leave a doubt, and looking at one byte is quicker than the pattern.
    undecided = pointed.filter(pointed.cast(pl.Binary).bin.get(-4, null_on_oob=True) == ord("."))
    if len(undecided):
        undecided = undecided.filter(undecided.str.contains(EITHER_WAY))
    round_ones = pointed.filter(pointed.str.ends_with("0"))
    whole = _count(round_ones.str.contains(r"\.0+$")) if len(round_ones) else 0
    padded = _count(undecided.str.ends_with("0")) if len(undecided) else 0
    in_doubt = _count(undecided.str.ends_with(".000")) if padded else 0
    return NumberFacts(
        numbers=len(numbers),
        whole=len(numbers) - len(pointed) + whole - in_doubt,
        decimals=len(pointed) - len(undecided),
        respelled=len(round_ones),
        prove_point=len(pointed) - len(undecided),
        undecided_points=len(undecided),
        undecided_padded=padded,
        undecided=undecided[0] if len(undecided) else None,
    )


def _examine_written(cells: pl.Series, numbers: pl.Series) -> NumberFacts:
    is_undecided = cells.str.contains(EITHER_WAY)
    undecided, decided = cells.filter(is_undecided), numbers.filter(~is_undecided)
    commas = _count(undecided.str.contains(",", literal=True))
    return NumberFacts(
        numbers=len(cells),
        whole=exact(decided).cast(pl.Int64, strict=False).count(),
        decimals=_count(decided.str.contains("[.e]")),
        respelled=len(cells),
        prove_point=_count(~cells.str.contains(WITH_COMMA)),
        prove_comma=_count(~cells.str.contains(WITH_POINT)),
        undecided_points=len(undecided) - commas,
        undecided_commas=commas,
        undecided=undecided[0] if len(undecided) else None,
    )


def _count(mask: pl.Series) -> int:
    return int(mask.sum())
