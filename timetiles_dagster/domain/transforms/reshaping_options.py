"""The settings of the transforms that need nothing but the table."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from timetiles_dagster.domain.model import ONE_OR_MANY, Model
from timetiles_dagster.domain.transforms import reshaping_checks as checks

Text = Annotated[str, Field(min_length=1)]
Texts = Annotated[list[Text], Field(min_length=1), ONE_OR_MANY]
Pattern = Annotated[Text, AfterValidator(checks.usable_pattern)]
DatePattern = Annotated[str, AfterValidator(checks.usable_date_format)]
Bound = Annotated[str, AfterValidator(checks.usable_bound)]


def _under_own_names(value: object) -> object:
    names = [value] if isinstance(value, str) else value
    if isinstance(names, list) and all(isinstance(name, str) for name in names):
        return {name: name for name in names}
    return value


Picked = Annotated[
    dict[Text, Text],
    BeforeValidator(_under_own_names, json_schema_input_type=str | list[str] | dict[str, str]),
]


class OfColumn(Model):
    column: Text
    """The column to read."""
    into: Text | None = None
    """A new column for the result. Without it, the column itself changes."""


class Rename(Model):
    """Gives columns new names."""

    type: Literal["rename"]
    columns: dict[Text, Text]
    """Each old name with its new one."""


class Drop(Model):
    """Removes columns."""

    type: Literal["drop"]
    columns: Texts
    """The columns or paths to remove."""


class Constant(Model):
    """Adds a column with the same value in each row."""

    type: Literal["constant"]
    into: Text
    """The new column."""
    value: str
    """Its value."""


class Cast(OfColumn):
    """Gives a column a type, and rejects the rows that do not fit it."""

    type: Literal["cast"]
    to: Literal["text", "integer", "number", "boolean", "date"]
    """The type."""


class ParseDate(OfColumn):
    """Rewrites dates in ISO form."""

    type: Literal["parse-date"]
    format: DatePattern | None = None
    """A strftime pattern, such as `%d.%m.%Y`. By default, it is found."""


class Trim(Model):
    """Removes outer spaces."""

    type: Literal["trim"]
    columns: Texts | None = None
    """Without it, every column."""


class Case(OfColumn):
    """Changes the letter case."""

    type: Literal["case"]
    to: Literal["lower", "upper", "title"]
    """The case."""


class Replace(OfColumn):
    """Replaces every match in a cell."""

    type: Literal["replace"]
    find: Text | None = None
    """The text to replace, as it stands."""
    pattern: Pattern | None = None
    """A regular expression, in place of `find`."""
    replacement: str = ""
    """What replaces it. With a pattern, `$1` is its first group."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.find is None) == (self.pattern is None):
            raise ValueError("set either find or pattern")
        if self.pattern:
            checks.check_replacement(self.replacement, self.pattern)
        return self


class StripHtml(OfColumn):
    """Leaves the text without tags, scripts and entities."""

    type: Literal["strip-html"]


class MapValues(OfColumn):
    """Replaces whole values."""

    type: Literal["map"]
    values: dict[str, str | None]
    """Each old value with its new one. The key `""` matches an empty cell."""
    others: Literal["keep", "empty", "reject"] = "keep"
    """What happens to a value that is not listed."""


class Extract(Model):
    """Takes the groups of a regular expression into columns."""

    type: Literal["extract"]
    column: Text
    """The column to read."""
    pattern: Pattern
    """The regular expression."""
    into: Texts
    """A column for each group, or one for the whole match of a pattern with none."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.into) != max(1, len(checks.groups_of(self.pattern))):
            raise ValueError("into needs one column for each group of the pattern")
        return self


class Split(Model):
    """Cuts a cell into parts."""

    type: Literal["split"]
    column: Text
    """The column to read."""
    separator: Text
    """The text between the parts."""
    into: Texts | None = None
    """Several columns get a part each, and the last the rest. One, or none, gets a list."""


class Concatenate(Model):
    """Joins cells, and leaves out the empty ones."""

    type: Literal["concatenate"]
    columns: Texts
    """The columns to join, in order."""
    into: Text
    """The new column."""
    separator: str = " "
    """The text between them."""


class ParseJson(OfColumn):
    """Reads JSON text as nested data."""

    type: Literal["parse-json"]


class Take(OfColumn):
    """Takes one part of nested data."""

    type: Literal["take"]
    path: Text
    """Keys and positions, such as `stops.0.name`. A `*` stands for each item of a list."""
    separator: str = ", "
    """The text between the parts that a path with `*` finds."""


class Unpivot(Model):
    """Makes a row of each cell in some columns."""

    type: Literal["unpivot"]
    keep: Texts | None = None
    """The columns that stay. All others become rows."""
    columns: Texts | None = None
    """The columns that become rows, in place of `keep`."""
    names_to: Text = "date"
    """The new column for their names."""
    values_to: Text = "value"
    """The new column for their cells."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.keep is None) == (self.columns is None):
            raise ValueError("set either keep, or the columns that become rows")
        return self


class Group(Model):
    """Makes one row of all that have the same key. Other columns keep their first value."""

    type: Literal["group"]
    by: Texts
    """The columns of the key."""
    first: Picked = {}
    """Each new column, and the column whose first value it gets. A name alone stays as it is."""
    least: Picked = {}
    """Each new column, and the column whose least value it gets. A name alone stays as it is."""
    greatest: Picked = {}
    """Each new column, and the column whose greatest value it gets. A name alone stays as it is."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        names = [name.casefold() for name in (*self.by, *self.first, *self.least, *self.greatest)]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(
                f'two columns would be called "{twice[0]}". Name the new ones, as in '
                "least: {start: day}, greatest: {end: day}"
            )
        return self


class Filter(Model):
    """Keeps or drops the rows that meet every condition."""

    type: Literal["filter"]
    column: Text
    """The column that the conditions are about."""
    action: Literal["keep", "drop"] = "keep"
    """What happens to the rows that meet every condition."""
    equals: Text | None = None
    """The cell is this value."""
    one_of: Texts | None = None
    """The cell is one of these values."""
    pattern: Pattern | None = None
    """A regular expression matches somewhere in the cell."""
    empty: bool | None = None
    """The cell is empty, or is not."""
    above: Bound | None = None
    """The cell is above this number, or after this date."""
    at_least: Bound | None = None
    """The cell is this number or date, or above."""
    below: Bound | None = None
    """The cell is below this number, or before this date."""
    at_most: Bound | None = None
    """The cell is this number or date, or below."""

    @property
    def bounds(self) -> dict[str, str]:
        names = ("above", "at_least", "below", "at_most")
        return {name: bound for name in names if (bound := getattr(self, name))}

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not (self.equals or self.one_of or self.pattern or self.bounds) and self.empty is None:
            raise ValueError(
                "set equals, one_of, pattern, empty, above, at_least, below or at_most"
            )
        if len({isinstance(checks.read_bound(each), float) for each in self.bounds.values()}) > 1:
            raise ValueError("compare with either numbers or dates")
        return self


Reshaping = (
    Rename
    | Drop
    | Constant
    | Cast
    | ParseDate
    | Trim
    | Case
    | Replace
    | StripHtml
    | MapValues
    | Extract
    | Split
    | Concatenate
    | ParseJson
    | Take
    | Unpivot
    | Group
    | Filter
)
