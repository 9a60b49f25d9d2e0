"""Convert amounts to one currency, at the rate of each event's day."""

from datetime import date

import polars as pl

from timetiles_dagster.domain.files.table import FAULT, Origin
from timetiles_dagster.domain.transforms.enrichment.columns import (
    CountingNote,
    Values,
    as_numbers,
    new_columns,
    plan_values,
)
from timetiles_dagster.domain.transforms.enrichment.consulted import Consulted
from timetiles_dagster.domain.transforms.enrichment.money import converted
from timetiles_dagster.domain.transforms.enrichment.rates import read_rates, with_factors
from timetiles_dagster.domain.transforms.enrichment_options import ECB, Currency, RatesTable
from timetiles_dagster.domain.transforms.step import Step, StepInput, cannot, reject
from timetiles_dagster.domain.values.cells import shorten
from timetiles_dagster.domain.values.markers import given

_AGE = (pl.col("day") - pl.col("rate_day")).dt.total_days()


def plan_currency(currency: Currency, step_input: StepInput) -> Step:
    from babel.numbers import get_currency_precision

    amount = step_input.column(currency.amount)
    codes = step_input.column(currency.currency) if currency.currency else None
    named_date = [step_input.column(currency.date).name] if currency.date else None
    values = plan_values(step_input, [amount], named_date, dated=True)
    if values.reading.start is None:
        text = "No column gives the day of the exchange rate. Name it as the transform's `date`."
        raise cannot("missing_column", text)
    name = currency.into or f"{amount.name}_{currency.to.lower()}"
    origins = {name: Origin.TYPED, f"{name}_rate": Origin.TYPED, f"{name}_rate_date": Origin.TEXT}
    result, rate, rate_date = added = new_columns(step_input, origins.items())
    table, form = _table(currency, step_input, values)
    rates, digits = read_rates(table, form, currency.to), get_currency_precision(currency.to)
    earlier = CountingNote(table.notes, f'Rows whose "{name}" is at the rate of an earlier day')
    blamed = {"amount": amount.name, "day": values.reading.roles["occurred_at"][0]}
    blamed["currency"] = (codes or amount).name

    def apply(batch: pl.DataFrame) -> pl.DataFrame:
        if batch.is_empty():
            none = batch[FAULT]
            return batch.with_columns(
                *as_numbers(result, none), *as_numbers(rate, none), none.alias(rate_date.field)
            )
        code = pl.lit(given(batch[codes.field]) if codes else currency.from_currency, pl.String)
        rows = batch.select(
            written=given(batch[amount.field]),
            amount=values.numbers(batch, amount),
            currency=code.str.to_uppercase(),
            day=values.days(batch),
        )
        rows = _with_rates(rows, rates, currency.to)
        rows = rows.with_columns(result=converted(rows, digits, currency.rounding))
        for reason, about, where, text in _faults(rows, currency, table.name):
            found = rows.select(where=where & pl.col("written").is_not_null(), text=text)
            if found["where"].any():
                where, text = pl.lit(found["where"]), pl.lit(found["text"])
                batch = reject(batch, where, reason, blamed[about], text)
        done = pl.lit(batch[FAULT].is_null()) & pl.col("result").is_not_null()
        rows = rows.select(pl.when(done).then(pl.col("result", "rate", "day", "rate_day")))
        earlier.count(batch, rows.select(_AGE > 0).to_series())
        return batch.with_columns(
            *as_numbers(result, rows["result"]),
            *as_numbers(rate, rows["rate"]),
            rows["rate_day"].cast(pl.String).alias(rate_date.field),
        )

    return Step([*step_input.table.layout.columns, *added], apply, notes=table.notes)


def _table(
    currency: Currency, step_input: StepInput, values: Values
) -> tuple[Consulted, RatesTable]:
    tables = step_input.references
    if isinstance(form := currency.rates, RatesTable):
        return Consulted(form.file, tables.file(form.file, form.sheet), tables), form
    lasts = (values.days(batch).max() for batch in step_input.table.batches() if batch.height)
    last = max((day for day in lasts if isinstance(day, date)), default=date.min)
    table = Consulted("the ECB's history", tables.ecb_rates(currency.ecb_url, last), tables)
    return table, RatesTable(file=ECB, base="EUR", direction="per-base")


def _with_rates(rows: pl.DataFrame, rates: pl.DataFrame, target: str) -> pl.DataFrame:
    """The latest rate on or before each day. The target currency needs none."""
    pairs = rows.select("currency", "day").drop_nulls().unique().sort("day")
    pairs = pairs.join_asof(
        rates, left_on="day", right_on="rate_day", by="currency", check_sortedness=False
    )
    own = {"rate_day": pl.col("day"), "dividend": pl.lit("1"), "divisor": pl.lit("1")}
    pairs = pairs.with_columns(
        pl.when(pl.col("currency") == target).then(value).otherwise(name).alias(name)
        for name, value in own.items()
    )
    return rows.join(with_factors(pairs), on=["currency", "day"], how="left", maintain_order="left")


def _faults(
    rows: pl.DataFrame, currency: Currency, table: str
) -> list[tuple[str, str, pl.Expr, pl.Expr]]:
    """Each reason, what is to blame, where it holds, and its message. The first one counts."""
    if not rows.select((pl.col("result").is_null() | _AGE.gt(currency.max_age_days)).any()).item():
        return []
    amount, code = (pl.lit(shorten(rows[name])) for name in ("written", "currency"))
    rate = pl.format("rate from {} to {}", code, pl.lit(currency.to)) + pl.lit(f" in {table}")
    no_number = pl.format("The amount {} is not a number.", amount)
    no_day = pl.lit("The amount has no day to take a rate from.")
    no_rate = pl.format("There is no {} for {} or earlier.", rate, "day")
    stale = pl.format(
        "The last {} before {} is of {}, which is further back than max_age_days ({}).",
        *(rate, "day", "rate_day", pl.lit(currency.max_age_days)),
    )
    unclear = pl.format("The {} for {} is not one positive number.", rate, "rate_day")
    too_long = pl.format("The amount {} and its rate have too many digits.", amount)

    def lacks(name: str) -> pl.Expr:
        return pl.col(name).is_null()

    return [
        ("unreadable_amount", "amount", lacks("amount"), no_number),
        ("missing_currency", "currency", lacks("currency"), pl.lit("The amount has no currency.")),
        ("missing_date", "day", lacks("day"), no_day),
        ("missing_rate", "currency", lacks("rate_day"), no_rate),
        ("stale_rate", "currency", _AGE.gt(currency.max_age_days), stale),
        ("unclear_rate", "currency", lacks("rate"), unclear),
        ("unreadable_amount", "amount", lacks("result"), too_long),
    ]
