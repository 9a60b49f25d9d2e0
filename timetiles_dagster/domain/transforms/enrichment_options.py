"""The settings of the transforms that consult something outside the table."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from timetiles_dagster.domain.model import Model

ECB = "ecb"
ECB_HISTORY = "https://www.ecb.europa.eu/stats/eurofxref/eurofxref-hist.zip"

Rounding = Literal["half-up", "half-even"]


def _currency_code(text: str) -> str:
    if not re.fullmatch("[A-Za-z]{3}", text):
        raise ValueError(f"{text!r} is not a currency's three-letter code, such as EUR")
    return text.upper()


def _under_own_names(value: object) -> object:
    names = [value] if isinstance(value, str) else value
    return {str(name): name for name in names} if isinstance(names, list) else value


def _without_authority(value: object) -> object:
    return value.upper().removeprefix("EPSG:") if isinstance(value, str) else value


CurrencyCode = Annotated[str, AfterValidator(_currency_code)]


class RatesTable(Model):
    file: str
    sheet: str | None = None
    base: CurrencyCode
    """The currency that all its rates are against."""
    direction: Literal["per-base", "in-base"]
    """With base EUR, `per-base` is 1.08 dollars for a euro, and `in-base` 0.93 the other way."""
    currency: str = "currency"
    """Its column of codes. A table without it has a column for each currency."""
    rate: str = "rate"


class Currency(Model):
    type: Literal["currency"]
    amount: str
    currency: str | None = None
    """The column of currency codes."""
    from_currency: CurrencyCode | None = None
    """The currency of every row, where no column says it."""
    to: CurrencyCode
    rates: Literal["ecb"] | RatesTable
    ecb_url: str = Field(ECB_HISTORY, pattern="^https?://")
    date: str | None = None
    """By default, the event's date."""
    max_age_days: int = Field(4, ge=0, le=36_500)
    """How much older than the event a rate may be. Four days reach across Easter."""
    rounding: Rounding = "half-up"
    into: str | None = None
    """The new column. By default, `amount` in euros is `amount_eur`."""

    @model_validator(mode="after")
    def _check_source(self) -> Self:
        if (self.currency is None) == (self.from_currency is None):
            raise ValueError("set either currency (a column) or from_currency (a code)")
        return self


class Lookup(Model):
    type: Literal["lookup"]
    column: str
    file: str | None = None
    sheet: str | None = None
    dataset: str | None = None
    key: str | None = None
    """The table's column of keys, if it is not named as `column` is."""
    add: Annotated[dict[str, str], BeforeValidator(_under_own_names)] = {}
    """The table's columns to add: a list, or each new name with the table's name for it."""
    pattern: str | None = None
    """A regular expression that the whole of a well-formed key matches."""

    @model_validator(mode="after")
    def _check_table(self) -> Self:
        if (self.file is None) == (self.dataset is None):
            raise ValueError("set either file or dataset")
        return self


class Reproject(Model):
    type: Literal["reproject"]
    x: str
    """The easting, whichever axis the system lists first."""
    y: str
    """The northing."""
    epsg: Annotated[int, BeforeValidator(_without_authority)]


Enrichment = Currency | Lookup | Reproject
