"""The settings of the transforms that consult something outside the table."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema, model_validator

from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.transforms.reshaping_options import Pattern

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
NewColumns = Annotated[
    dict[str, str],
    BeforeValidator(_under_own_names, json_schema_input_type=str | list[str] | dict[str, str]),
]
EpsgCode = Annotated[
    int,
    BeforeValidator(_without_authority),
    WithJsonSchema({"type": "integer", "pattern": r"^([Ee][Pp][Ss][Gg]:)?\d+$"}),
]


class RatesTable(Model):
    file: str
    """The table's path, from the home folder."""
    sheet: str | None = None
    """Its sheet, if the file has several."""
    base: CurrencyCode
    """The currency that all its rates are against."""
    direction: Literal["per-base", "in-base"]
    """With base EUR, `per-base` is 1.08 dollars for a euro, and `in-base` 0.93 the other way."""
    currency: str = "currency"
    """Its column of codes. A table without it has a column for each currency."""
    rate: str = "rate"
    """Its column of rates, beside the column of codes."""


class Currency(Model):
    """Converts amounts to one currency, at the rate of each event's day."""

    type: Literal["currency"]
    amount: str
    """The column of amounts."""
    currency: str | None = None
    """The column of currency codes."""
    from_currency: CurrencyCode | None = None
    """The currency of every row, where no column says it."""
    to: CurrencyCode
    """The currency to convert to, such as EUR."""
    rates: Literal["ecb"] | RatesTable
    """`ecb` for the European Central Bank's reference rates, or a table of your own."""
    ecb_url: str = Field(ECB_HISTORY, pattern="^https?://")
    """Where the ECB's history is downloaded from."""
    date: str | None = None
    """By default, the event's date."""
    max_age_days: int = Field(4, ge=0, le=36_500)
    """How much older than the event a rate may be. Four days reach across Easter."""
    rounding: Rounding = "half-up"
    """Whether a tie goes away from zero, or to the even digit."""
    into: str | None = None
    """The new column. By default, `amount` in euros is `amount_eur`."""

    @model_validator(mode="after")
    def _check_source(self) -> Self:
        if (self.currency is None) == (self.from_currency is None):
            raise ValueError("set either currency (a column) or from_currency (a code)")
        return self


class Lookup(Model):
    """Adds columns from another table, and rejects rows whose key is not in it."""

    type: Literal["lookup"]
    column: str
    """The column that holds each row's key."""
    file: str | None = None
    """The table's path, from the home folder."""
    sheet: str | None = None
    """Its sheet, if the file has several."""
    dataset: str | None = None
    """A dataset to use as the table, in place of a file."""
    key: str | None = None
    """The table's column of keys, if it is not named as `column` is."""
    add: NewColumns = {}
    """The table's columns to add: a list, or each new name with the table's name for it."""
    pattern: Pattern | None = None
    """A regular expression that the whole of a well-formed key matches."""

    @model_validator(mode="after")
    def _check_table(self) -> Self:
        if (self.file is None) == (self.dataset is None):
            raise ValueError("set either file or dataset")
        return self


class Reproject(Model):
    """Adds `latitude` and `longitude` from projected coordinates."""

    type: Literal["reproject"]
    x: str
    """The easting, whichever axis the system lists first."""
    y: str
    """The northing."""
    epsg: EpsgCode
    """The EPSG code of their system, such as 27700."""


Enrichment = Currency | Lookup | Reproject
