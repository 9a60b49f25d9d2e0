"""Exchange rates into one currency, by currency and day."""

import re
from decimal import Context
from fractions import Fraction

import polars as pl

from timetiles_dagster.domain.transforms.enrichment.columns import plan_values
from timetiles_dagster.domain.transforms.enrichment.consulted import Consulted
from timetiles_dagster.domain.transforms.enrichment_options import RatesTable
from timetiles_dagster.domain.transforms.step import cannot
from timetiles_dagster.domain.values.markers import given

_SHOWN = Context(prec=12)
_USABLE = r"^[0-9]{1,15}(?:\.[0-9]{1,24})?$"
_FACTORS = dict.fromkeys(["dividend", "divisor", "numerator", "denominator", "rate"], pl.String)


def read_rates(table: Consulted, form: RatesTable, target: str) -> pl.DataFrame:
    """`currency`, `rate_day`, and the rate as `dividend` over `divisor`, both of that one day.

    Either is null where the table gives something that is no rate, or two that differ.
    """
    quotes = _quotes(table, form).filter(pl.col("currency") != form.base)
    base = quotes.select("rate_day").unique()
    base = base.select(currency=pl.lit(form.base), rate_day="rate_day", quote=pl.lit("1"))
    quotes = pl.concat([quotes, base])
    of_target = quotes.filter(pl.col("currency") == target).select("rate_day", of_target="quote")
    if of_target.is_empty():
        raise cannot("unreadable_table", f"{table.name} has no rates for {target}.")
    over, under = ("of_target", "quote") if form.direction == "per-base" else ("quote", "of_target")
    pairs = quotes.join(of_target, on="rate_day")
    return pairs.select("currency", "rate_day", dividend=over, divisor=under).sort("rate_day")


def with_factors(rows: pl.DataFrame) -> pl.DataFrame:
    """Adds each rate as an exact fraction in lowest terms, and as the `rate` that people read."""
    factors = []
    for dividend, divisor in rows.select("dividend", "divisor").drop_nulls().unique().iter_rows():
        over, under = (Fraction(dividend) / Fraction(divisor)).as_integer_ratio()
        shown = format(_SHOWN.divide(over, under), "f")
        factors.append((dividend, divisor, str(over), str(under), shown))
    known = pl.DataFrame(factors, schema=_FACTORS, orient="row")
    return rows.join(known, on=["dividend", "divisor"], how="left", maintain_order="left")


def _quotes(table: Consulted, form: RatesTable) -> pl.DataFrame:
    rows, codes = table.rows, table.find(form.currency)
    if codes:
        columns = [table.column(form.rate)]
    else:
        columns = [c for c in table.columns if _is_currency(c.name)]
    date = table.find("date")
    with table.naming_doubts():
        values = plan_values(table.step_input, columns, [date.name] if date else None, dated=True)
    if not (columns and values.reading.start):
        raise cannot(
            "unreadable_table",
            f'{table.name} needs a column of dates, and either the columns "{form.currency}" and '
            f'"{form.rate}" or one for each currency, named by its code.',
        )
    days = values.days(rows)
    table.note_unused(rows.filter(days.is_null()), "without a readable day")
    quotes = pl.concat(
        rows.select(
            currency=given(rows[codes.field]) if codes else pl.lit(column.name),
            rate_day=days,
            quote=values.numbers(rows, column),
        ).filter(given(rows[column.field]).is_not_null())
        for column in columns
    )
    quote = pl.col("quote")
    usable = quote.str.contains(_USABLE) & (quote != "0")
    return (
        quotes.drop_nulls(["currency", "rate_day"])
        .with_columns(pl.col("currency").str.to_uppercase(), quote=pl.when(usable).then(quote))
        .group_by("currency", "rate_day")
        .agg(quote=pl.when(quote.n_unique() == 1).then(quote.first()))
    )


def _is_currency(name: str) -> bool:
    from babel.numbers import is_currency

    return bool(re.fullmatch("[A-Z]{3}", name)) or is_currency(name.upper())
