"""The settings of the transforms that need nothing but the table."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.transforms import reshaping_checks as checks


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


Text = Annotated[str, Field(min_length=1)]
Texts = Annotated[list[Text], Field(min_length=1), BeforeValidator(_as_list)]
Pattern = Annotated[Text, AfterValidator(checks.usable_pattern)]
DatePattern = Annotated[str, AfterValidator(checks.usable_date_format)]
Bound = Annotated[str, AfterValidator(checks.usable_bound)]


class OfColumn(Model):
    column: Text
    into: Text | None = None
    """A new column for the result. Without it, the column itself changes."""


class Rename(Model):
    type: Literal["rename"]
    columns: dict[Text, Text]
    """Each old name with its new one."""


class Drop(Model):
    type: Literal["drop"]
    columns: Texts


class Constant(Model):
    type: Literal["constant"]
    into: Text
    value: str


class Cast(OfColumn):
    type: Literal["cast"]
    to: Literal["text", "integer", "number", "boolean", "date"]


class ParseDate(OfColumn):
    type: Literal["parse-date"]
    format: DatePattern | None = None


class Trim(Model):
    type: Literal["trim"]
    columns: Texts | None = None
    """Without it, every column."""


class Case(OfColumn):
    type: Literal["case"]
    to: Literal["lower", "upper", "title"]


class Replace(OfColumn):
    type: Literal["replace"]
    find: Text | None = None
    pattern: Pattern | None = None
    replacement: str = ""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.find is None) == (self.pattern is None):
            raise ValueError("set either find or pattern")
        if self.pattern:
            checks.check_replacement(self.replacement, self.pattern)
        return self


class StripHtml(OfColumn):
    type: Literal["strip-html"]


class MapValues(OfColumn):
    type: Literal["map"]
    values: dict[str, str | None]
    others: Literal["keep", "empty", "reject"] = "keep"


class Extract(Model):
    type: Literal["extract"]
    column: Text
    pattern: Pattern
    into: Texts
    """A column for each group, or one for the whole match of a pattern with none."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.into) != max(1, len(checks.groups_of(self.pattern))):
            raise ValueError("into needs one column for each group of the pattern")
        return self


class Split(Model):
    type: Literal["split"]
    column: Text
    separator: Text
    into: Texts | None = None
    """Several columns get a part each, and the last the rest. One, or none, gets a list."""


class Concatenate(Model):
    type: Literal["concatenate"]
    columns: Texts
    into: Text
    separator: str = " "


class ParseJson(OfColumn):
    type: Literal["parse-json"]


class Take(OfColumn):
    type: Literal["take"]
    path: Text
    """Keys and positions, such as `stops.0.name`."""


class Unpivot(Model):
    type: Literal["unpivot"]
    keep: Texts | None = None
    columns: Texts | None = None
    names_to: Text = "date"
    values_to: Text = "value"

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.keep is None) == (self.columns is None):
            raise ValueError("set either keep, or the columns that become rows")
        return self


class Filter(Model):
    type: Literal["filter"]
    column: Text
    action: Literal["keep", "drop"] = "keep"
    """What happens to the rows that meet every condition."""
    equals: Text | None = None
    one_of: Texts | None = None
    pattern: Pattern | None = None
    empty: bool | None = None
    above: Bound | None = None
    at_least: Bound | None = None
    below: Bound | None = None
    at_most: Bound | None = None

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
    | Filter
)
