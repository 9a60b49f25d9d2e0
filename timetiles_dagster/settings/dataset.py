"""The settings of one dataset."""

import json
from typing import Any, Literal

from pydantic import ConfigDict, Field, NonNegativeInt

from timetiles_dagster.domain.about import About
from timetiles_dagster.domain.events.on_change import OnChange
from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.reading_options import ReadingOptions
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.transforms.options import Transform
from timetiles_dagster.settings.combining import Matching, Members
from timetiles_dagster.settings.geocoding import Pin
from timetiles_dagster.settings.kinds import Share, TextList

KEEP_ALL = "keep-all"


class ReviewThresholds(Model):
    """A sheet pauses when it passes both the share and the number of rows."""

    rejected_share: Share = 0.1
    """The share of a sheet's rows that may be rejected, from 0 to 1."""
    rejected_rows: NonNegativeInt = 5
    """The number of rejected rows that never pauses a sheet."""
    identical_share: Share = 0.1
    """The share of rows that may repeat another where no `id` is set, from 0 to 1."""
    identical_rows: NonNegativeInt = 5
    """The number of identical rows that never pauses a sheet."""
    lookalike_share: Share = 0.4
    """The share of new rows that may be stored already but for some columns, from 0 to 1."""
    removed_share: Share = 0.1
    """The share of the events that a `snapshot` may remove, from 0 to 1."""
    removed_rows: NonNegativeInt = 5
    """The number of removed events that never pauses a sheet."""


class CheckThresholds(Model):
    """A check fails when more than this share of a sheet's rows is affected."""

    duplicate_share: Share = 0.1
    """The share of rows that may repeat another of the sheet, from 0 to 1."""
    undated_share: Share = 0.0
    """The share of rows that may have no date, from 0 to 1."""
    unlocated_share: Share = 0.0
    """The share of rows that may have no coordinates, from 0 to 1."""


class SheetOptions(FileOptions, ReadingOptions):
    """How a sheet is read. Two sheets of one dataset may differ in these."""

    renames: dict[str, str] = {}
    """A file's column name, and the dataset's name for it (`none`: it is a column of its own)."""
    default_country: str | None = None
    """The country of places that name none."""


class DatasetSettings(SheetOptions):
    model_config = ConfigDict(serialize_by_alias=True)

    about: About = About()
    """Its description, publisher, licence and address, for its asset, report and exports."""
    combine: Members = []
    """The datasets whose events it unites, the most trusted first."""
    matching: Matching = Matching()
    """How near two events of those datasets must be to be one."""
    match: TextList = []
    """Patterns for the names of the files that belong here."""
    id: TextList = []
    """The columns that identify a row. By default, all its values do; `keep-all` keeps repeats."""
    not_in_id: dict[str, OnChange] = {}
    """Columns that do not identify a row, and whether to `ignore` a new value or `update`."""
    on_existing: Literal["update", "skip", "version", "merge"] = "update"
    """What a changed row does to the event with its id."""
    snapshot: Literal["all", "upcoming"] | None = None
    """Each file is the whole truth about `all` events, or `upcoming` ones: those it lacks go."""
    newest_by: str | None = None
    """A date or number column that decides between versions, in place of the order of arrival."""
    schema_policy: Literal["flexible", "additive", "locked", "strict"] = Field(
        "additive", alias="schema"
    )
    """Which changes to the columns are accepted without asking."""
    transforms: list[Transform] = []
    """Applied in order, before types, roles and identity."""
    pins: dict[str, Pin] = {}
    """A place as reports spell it, and its latitude and longitude. It beats every geocoder."""
    review: ReviewThresholds = ReviewThresholds()
    """When a sheet pauses for a person: above both the share and the number of rows."""
    checks: CheckThresholds = CheckThresholds()
    """The shares of a sheet's rows above which its checks fail."""

    def as_stated(self) -> dict[str, Any]:
        """The settings that were stated, without the defaults and ready to store."""
        return self.model_dump(mode="json", exclude_unset=True)

    @property
    def keeps_all(self) -> bool:
        return self.id == [KEEP_ALL]

    @property
    def id_columns(self) -> list[str]:
        return [] if self.keeps_all else self.id

    @property
    def identity(self) -> str:
        """What decides which rows are the same. Mixing two of these would double a dataset."""
        chosen = {
            "id": [name.casefold() for name in self.id],
            "not_in_id": [] if self.id_columns else sorted(map(str.casefold, self.not_in_id)),
            "newest_by": self.newest_by and self.newest_by.casefold(),
            "transforms": [
                each.model_dump(mode="json", exclude_defaults=True) for each in self.transforms
            ],
        }
        return json.dumps({key: value for key, value in chosen.items() if value})


def sheet_level(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if key in SheetOptions.model_fields}


def dataset_level(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if key not in SheetOptions.model_fields}


def merge(*layers: dict[str, Any]) -> dict[str, Any]:
    """Later layers win, key by key at any depth."""
    merged: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            both_nested = isinstance(value, dict) and isinstance(merged.get(key), dict)
            merged[key] = merge(merged[key], value) if both_nested else value
    return merged
