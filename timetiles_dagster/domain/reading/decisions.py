"""Every decision about how a table is read, as one value that can be stored."""

from timetiles_dagster.domain.coordinates.points import PointReading
from timetiles_dagster.domain.dates import DateFormat
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.question import Question
from timetiles_dagster.domain.roles.place_text import PlaceReading
from timetiles_dagster.domain.roles.zone import ZoneReading
from timetiles_dagster.domain.values.columns import ColumnReading


class MomentReading(Model):
    day: list[str]
    """The field of the date, or those of year, month and day. Empty for an end by the start's."""
    clock: list[str]
    """The field of the time, or those of hour, minute and second."""
    day_in_parts: bool
    clock_in_parts: bool
    clock_in_digits: bool
    """Whether times are written as 1430, so that 5 is five past midnight."""
    format: DateFormat
    years: str | None
    """The field that settles the century of two-digit years."""
    zone: ZoneReading | None
    fallback: str | None = None
    """The field that has the date where the first has none."""
    is_day_after: bool = False
    """Whether an end with no time names the day after the last."""

    @property
    def fields(self) -> list[str]:
        return [*self.day, *self.clock, *filter(None, [self.fallback])]


class Reading(Model):
    columns: list[ColumnReading]
    paths: list[ColumnReading] = []
    """Parts of nested columns, which serve roles and ids alone."""
    start: MomentReading | None
    end: MomentReading | None
    timezone: str | None
    """For times that name no zone, and whose row names none."""
    title: list[str]
    points: PointReading | None
    place: PlaceReading
    spelt: list[str] = []
    """The fields of text in which equal values may be spelt in several ways, as 1.1 and 1.10."""
    repeats: list[str] = []
    """The fields with repeated keys' earlier values. Like spellings, they only tell twins apart."""
    twins: list[str] = []
    """The hashes that rows share although they differ in such a spelling."""
    merges: bool = False
    """Whether a null, unlike an absent key, empties a column of the stored event."""
    roles: dict[str, list[str]]
    """The names of the columns that have each role."""
    notes: list[str]
    """What was guessed, in plain words."""
    questions: list[Question]

    @property
    def names(self) -> dict[str, str]:
        """The columns' names by field."""
        return {column.field: column.name for column in self.columns}

    @property
    def hashed_names(self) -> dict[str, str]:
        """The names, by field, of the columns that make up a row's usual hash."""
        return {field: name for field, name in self.names.items() if field not in self.repeats}

    @property
    def columns_and_paths(self) -> list[ColumnReading]:
        return [*self.columns, *self.paths]
