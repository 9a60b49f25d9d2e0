"""What a user can say about a dataset's values and roles, in place of a guess."""

import zoneinfo
from functools import cache
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.model import Model

FROM_LOCATION = "from-location"

Calendar = Literal["gregorian", "buddhist", "minguo", "persian", "hijri"]
DecimalMark = Literal[".", ","]
CoordinateOrder = Literal["lat-lon", "lon-lat"]


def _as_names(value: object) -> object:
    if isinstance(value, str) and value.strip().casefold() == "none":
        return []
    if isinstance(value, str | int):
        value = [value]
    if isinstance(value, list):
        # YAML reads a header such as 2024 as a number.
        return [str(name).strip() if isinstance(name, str | int) else name for name in value]
    return value


ColumnNames = Annotated[
    list[str] | None, BeforeValidator(_as_names, json_schema_input_type=str | list[str])
]
"""None leaves the role to be found. An empty list, written `none`, switches it off."""


class RoleOptions(Model):
    occurred_at: ColumnNames = None
    """The event's date: one column, a date and a time, or year, month, day, hour and so on."""
    ended_at: ColumnNames = None
    """The event's end, named in the same way. A time alone is on the day of the start."""
    timezone: ColumnNames = None
    """The column that gives each row's time zone or UTC offset."""
    title: ColumnNames = None
    """The event's title. Several columns are joined by spaces."""
    latitude: ColumnNames = None
    """One column, or those of degrees, minutes, seconds and hemisphere in this order."""
    longitude: ColumnNames = None
    """As for the latitude."""
    coordinates: ColumnNames = None
    """One column that holds both, as a pair or a WKT point."""
    place: ColumnNames = None
    """The columns that name the place, such as address, city, region and country."""

    @model_validator(mode="after")
    def _check_counts(self) -> Self:
        if self.coordinates and (self.latitude or self.longitude):
            raise ValueError("set either coordinates, or latitude and longitude")
        if len(self.coordinates or []) > 1:
            raise ValueError("coordinates takes one column; for two, set latitude and longitude")
        if len(self.timezone or []) > 1:
            raise ValueError("timezone takes one column")
        if max(len(self.occurred_at or []), len(self.ended_at or [])) > 6:
            raise ValueError("a date takes at most six columns, from the year to the second")
        return self


class ColumnOptions(Model):
    type: ColumnType | None = None
    """The column's type. A cell that does not fit it rejects its row."""
    date_format: str | None = None
    """How the column writes dates, as a strftime pattern such as `%d/%m/%Y`."""

    @model_validator(mode="after")
    def _check_format(self) -> Self:
        if self.date_format is not None and "%" not in self.date_format:
            raise ValueError("date_format is a strftime pattern, such as %d/%m/%Y")
        return self


class ReadingOptions(Model):
    timezone: str | None = None
    """The zone of times that name none, such as `Europe/Berlin`, or `from-location`."""
    date_order: Literal["dmy", "mdy"] | None = None
    """Whether 03/04/2024 has the day or the month first."""
    calendar: Calendar | None = None
    """How years are counted. `gregorian` takes every year as written, however far from the rest."""
    date_language: str | None = None
    """The language of months' names, as a code such as `pl`, where languages disagree on one."""
    coordinate_order: CoordinateOrder | None = None
    """Which comes first in a pair of coordinates."""
    decimal_mark: DecimalMark | None = None
    """How to read 1,234 and 1.234 in a column whose other values do not settle it."""
    roles: RoleOptions = RoleOptions()
    """Which columns give the event its date, end, title, coordinates and place."""
    columns: dict[str, ColumnOptions] = Field(default_factory=dict)
    """Settings for single columns, by name."""

    @field_validator("timezone")
    @classmethod
    def _check_zone(cls, name: str | None) -> str | None:
        return name if name in (None, FROM_LOCATION) else zone_named(name or "")

    @field_validator("date_language")
    @classmethod
    def _check_language(cls, code: str | None) -> str | None:
        from timetiles_dagster.domain.dates.languages import is_language

        if code is not None and not is_language(code):
            raise ValueError(f"{code!r} is not the code of a language, such as pl or hr")
        return code

    @property
    def fixed_zone(self) -> str | None:
        """The dataset's one zone. None if it has none, or if each row's place decides."""
        return None if self.timezone == FROM_LOCATION else self.timezone

    def for_column(self, name: str) -> ColumnOptions:
        """The settings under this name, or else under the same name in another case."""
        folded = {key.casefold(): value for key, value in self.columns.items()}
        return self.columns.get(name) or folded.get(name.casefold()) or ColumnOptions()


def zone_named(name: str) -> str:
    zones = _zones()
    # The system's folder of zones also holds these two, which name no place's time.
    if name.casefold() not in zones.keys() - {"localtime", "factory"}:
        raise ValueError(f"{name!r} is not an IANA time zone, such as Europe/Berlin or UTC")
    return zones[name.casefold()]


@cache
def _zones() -> dict[str, str]:
    return {zone.casefold(): zone for zone in zoneinfo.available_timezones()}
