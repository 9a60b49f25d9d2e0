"""A source as one fetch asks it: with the time and the watermark filled in."""

from datetime import UTC, datetime
from typing import NamedTuple

from pydantic import SecretStr

from timetiles_dagster.domain.errors import SourceError
from timetiles_dagster.domain.incremental.filling import Values
from timetiles_dagster.domain.incremental.request import filled, filled_url
from timetiles_dagster.domain.incremental.watermark import Greatest, Mark
from timetiles_dagster.settings.model import Settings
from timetiles_dagster.settings.sources import UrlSource


class Asking(NamedTuple):
    source: UrlSource
    values: Values
    may_be_hollow: bool
    """Whether it asks for a part that may well be empty, and an empty one would remove nothing."""

    @property
    def in_words(self) -> str:
        """A sentence on the watermark. Empty for a source that has none."""
        if self.source.watermark is None:
            return ""
        if self.values.watermark is None:
            return "There is no watermark yet, so its parameter is left out."
        origin = "its `start`" if self.values.is_start else "the greatest value that has landed"
        return f"The watermark is {self.values.watermark.text[:60]!r}, {origin}."


def asking(settings: Settings, name: str, source: UrlSource, landed: Greatest) -> Asking:
    values = Values(datetime.now(UTC), settings.timezone_of(name))
    params = {key: value.get_secret_value() for key, value in source.params.items()}
    try:
        if source.watermark:
            values = values._replace(watermark=_mark(source.watermark.column, landed))
            values = values.starting_at(source.watermark.start)
        request = {
            "url": SecretStr(filled_url(source.url.get_secret_value(), values)),
            "params": {key: SecretStr(text) for key, text in filled(params, values).items()},
            "body": filled(source.body, values),
        }
    except ValueError as error:
        raise SourceError(f"Its request cannot be made: {error}.") from None
    asked = source.model_copy(update=request)
    is_snapshot = settings.for_intake(source.feeds(name)).snapshot
    return Asking(asked, values, asked != source and not is_snapshot)


def _mark(column: str, landed: Greatest) -> Mark | None:
    if landed.other_columns is not None:
        nearest = ", ".join(f'"{name}"' for name in landed.other_columns)
        raise SourceError(
            f'`watermark.column` names "{column}", which no file that has landed has after its '
            f"transforms. The nearest names are {nearest}. Correct it in timetiles.yaml."
        )
    if landed.marks and landed.order not in landed.marks:
        raise SourceError(
            f'The dates in "{column}" cannot be put in order, so they give no watermark. '
            "Set the dataset's `date_order`, and rebuild it."
        )
    return landed.marks.get(landed.order)
