"""What a batch's rows say about their places."""

from functools import cache

import polars as pl

from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.values.cells import blank, joined, storable
from timetiles_dagster.domain.values.markers import MISSING, is_missing

_CODES = frozenset({"na", "nd"})
"""Missing markers elsewhere, but also Namibia, Naples and North Dakota."""


class PlaceReading(Model):
    text: list[str]
    city: str | None = None
    region: str | None = None
    country: str | None = None
    venue: str | None = None
    within: list[str] = []
    postal_code: str | None = None


def read_places(batch: pl.DataFrame, reading: PlaceReading) -> pl.DataFrame:
    # One column often has several of these parts.
    @cache
    def cells(field: str | None, keep: frozenset[str] = frozenset()) -> pl.Series:
        if field is None:
            return blank(batch.height)
        text = storable(batch[field])
        absent = is_missing(text, MISSING - keep) | text.eq_missing("")
        return text.set(absent, None)

    return pl.DataFrame(
        {
            "place_text": joined([cells(field) for field in reading.text], ", ", batch.height),
            "place_city": cells(reading.city),
            "place_region": cells(reading.region, keep=_CODES),
            "place_country": cells(reading.country, keep=_CODES),
            "place_venue": cells(reading.venue),
            "place_within": joined([cells(field) for field in reading.within], ", ", batch.height),
            "place_postal_code": cells(reading.postal_code),
        }
    )
