"""Multiply amounts by fractions in whole numbers, so that the one rounding is the stated one."""

import polars as pl

from timetiles_dagster.domain.transforms.enrichment_options import Rounding

_MOST_DIGITS = 37
"""Twice such a number still fits 128 bits."""


def converted(rows: pl.DataFrame, digits: int, rounding: Rounding) -> pl.Series:
    """`amount` × `numerator` / `denominator`, all as text. Null if it needs too many digits."""
    amount, over, under = pl.col("amount"), pl.col("over"), pl.col("under")
    decimals = amount.str.extract(r"\.([0-9]+)").str.len_bytes().fill_null(0)
    units = amount.str.replace_all("[-.]", "") + "0" * digits
    scaled = pl.col("denominator").str.pad_end(
        pl.col("denominator").str.len_bytes() + decimals, "0"
    )
    length = units.str.len_bytes() + pl.col("numerator").str.len_bytes()
    fits = pl.max_horizontal(length, scaled.str.len_bytes()) <= _MOST_DIGITS

    def whole(text: pl.Expr) -> pl.Expr:
        return pl.when(fits).then(text).cast(pl.Int128, strict=False)

    floor, twice_rest = over // under, over % under * 2
    tie_goes_up = pl.lit(True) if rounding == "half-up" else floor % 2 == 1
    rounded = floor + ((twice_rest > under) | ((twice_rest == under) & tie_goes_up)).cast(pl.Int128)
    text = pl.col("rounded").cast(pl.String).str.pad_start(digits + 1, "0")
    if digits:
        text = text.str.head(-digits) + "." + text.str.tail(digits)
    is_negative = amount.str.starts_with("-") & (pl.col("rounded") > 0)
    return (
        rows.select(amount, over=whole(units) * whole(pl.col("numerator")), under=whole(scaled))
        .select(amount, rounded=rounded)
        .select(pl.when(is_negative).then("-" + text).otherwise(text))
        .to_series()
    )
