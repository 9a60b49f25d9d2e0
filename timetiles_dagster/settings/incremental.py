"""A URL source's watermark. Its placeholders are tried when settings load."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from pydantic import Field, ValidationError, field_validator
from pydantic_core import InitErrorDetails

from timetiles_dagster.domain.incremental.filling import Values
from timetiles_dagster.domain.incremental.placeholders import WATERMARK, parse, placeholders_in
from timetiles_dagster.domain.incremental.request import Path, filled, filled_url, texts_in
from timetiles_dagster.domain.model import Model

WITH_SNAPSHOT = (
    'a watermark fetches only what is new, so the `snapshot` of the dataset "{}" would remove '
    "all other events. Take one of the two out"
)


class Watermark(Model):
    column: str = Field(min_length=1)
    """The column or path whose greatest value is `{{ watermark }}`, as the transforms leave it."""
    start: str | None = Field(default=None, min_length=1)
    """Stands in until a value has landed. Without it, the parameter is left out."""

    @field_validator("start")
    @classmethod
    def _can_be_filled(cls, start: str | None) -> str | None:
        if start and _uses_watermark(start):
            raise ValueError("it can hold `now` or `today`, but not the watermark itself")
        _first_values(start)
        return start


def check_request(request: dict[str, Any], watermark: Watermark | None) -> None:
    """`request` has the source's url, params, body and headers. Each fault names its own key."""
    errors = [
        InitErrorDetails(type="value_error", loc=path, input=None, ctx={"error": text})
        for path, text in _faults(request, watermark)
    ]
    if errors:
        raise ValidationError.from_exception_data("request", errors)


def _faults(request: dict[str, Any], watermark: Watermark | None) -> Iterator[tuple[Path, str]]:
    values, may_be_used = _first_values(watermark.start if watermark else None), False
    for path, text in texts_in(request, ()):
        try:
            if path[0] == "headers" and placeholders_in(parse(text)):
                raise ValueError("a placeholder can stand in `url`, `params` or `body` alone")
            if _uses_watermark(text):
                may_be_used = True
                if watermark is None:
                    raise ValueError("name its column, as in `watermark: {column: updated}`")
            if path == ("url",):
                filled_url(text, values)
            else:
                is_member = len(path) > 1 and isinstance(path[-1], str)
                filled({"": text} if is_member else text, values)
        except ValueError as error:
            may_be_used = True
            yield path, str(error)
    if watermark and not may_be_used:
        yield ("watermark",), "put `{{ watermark }}` into `url`, `params` or `body`"


def _uses_watermark(text: str) -> bool:
    return any(each.base == WATERMARK for each in placeholders_in(parse(text)))


def _first_values(start: str | None) -> Values:
    return Values(datetime.now(UTC), "UTC").starting_at(start)
