"""Coordinates for the rows that bring none, looked up once for each distinct place."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, NamedTuple

import polars as pl

from timetiles_dagster.domain.place import Location, Place, Unresolved
from timetiles_dagster.geocoders.gazetteer.company import usual_country
from timetiles_dagster.geocoders.gazetteer.spelling import words
from timetiles_dagster.geocoders.providers.addresses import is_address
from timetiles_dagster.pipeline.spool import Bench
from timetiles_dagster.settings.dataset import DatasetSettings

PARTS = [f"place_{part}" for part in Place._fields]
FOUND = pl.Schema(
    dict.fromkeys(PARTS, pl.String)
    | {"found_latitude": pl.Float64, "found_longitude": pl.Float64}
    | {"found_precision": pl.String, "found_source": pl.String}
)
MOST_UNRESOLVED = 10
_SPACE_OUTSIDE_NUMBERS = re.compile(r"(?<!\d) | (?!\d)")


class UnresolvedPlace(NamedTuple):
    place: str
    rows: int
    candidates: tuple[str, ...]


@dataclass
class Places:
    NEEDS: ClassVar = ["latitude", "bad_coordinates", *PARTS]

    found: pl.DataFrame
    unresolved: list[UnresolvedPlace]
    """The most frequent ones."""
    figures: dict[str, int]
    notes: list[str]

    def apply(self, rows: pl.DataFrame) -> pl.DataFrame:
        from_file = pl.col("latitude").is_not_null()
        source, precision = (pl.when(from_file).then(pl.lit(text)) for text in ("file", "point"))
        rows = rows.with_columns(location_source=source, location_precision=precision)
        if self.found.is_empty():
            return rows
        joined = rows.join(self.found, PARTS, how="left", nulls_equal=True, maintain_order="left")
        geocoded = ~from_file & pl.col("found_latitude").is_not_null()
        rehashed = pl.struct("outcome_hash", "^found_.*$").hash().reinterpret(signed=True)
        return joined.with_columns(
            latitude=pl.coalesce("latitude", "found_latitude"),
            longitude=pl.coalesce("longitude", "found_longitude"),
            location_source=pl.coalesce("location_source", "found_source"),
            location_precision=pl.coalesce("location_precision", "found_precision"),
            outcome_hash=pl.when(geocoded).then(rehashed).otherwise("outcome_hash"),
        )


def locate_places(
    frames: Iterable[pl.DataFrame], settings: DatasetSettings, bench: Bench
) -> Places:
    figures = dict.fromkeys(["located_by_file", "geocoded", "unresolved", "bad_coordinates"], 0)
    wanted: Counter[Place] = Counter()
    for frame in frames:
        figures["located_by_file"] += frame["latitude"].count()
        figures["bad_coordinates"] += int(frame["bad_coordinates"].sum())
        named = pl.any_horizontal(pl.col(PARTS).is_not_null())
        distinct = frame.filter(pl.col("latitude").is_null(), named).group_by(PARTS).len()
        for *parts, rows in distinct.iter_rows():
            wanted[Place(*parts)] += rows

    answers, awaiting = _look_up(wanted, settings, bench, figures["located_by_file"])
    country = None if settings.default_country else usual_country(answers)
    if country:
        answers |= bench.gazetteer.doubts(answers, country)
    found, unresolved = [], []
    for place, answer in answers.items():
        if isinstance(answer, Location):
            found.append(
                (*place, answer.latitude, answer.longitude, answer.precision, answer.source)
            )
        else:
            unresolved.append(UnresolvedPlace(str(place), wanted[place], answer.candidates))
        figures["geocoded" if isinstance(answer, Location) else "unresolved"] += wanted[place]
    if bench.providers:
        figures["awaiting_provider"] = awaiting
    unresolved.sort(key=lambda miss: (-miss.rows, miss.place))
    advice = f"Most places are in {country}. If all are, `default_country: {country}` finds more."
    return Places(
        pl.DataFrame(found, FOUND, orient="row"),
        unresolved[:MOST_UNRESOLVED],
        figures | {"distinct_places": len(wanted)},
        [advice] if country and unresolved else [],
    )


def _look_up(
    wanted: Counter[Place], settings: DatasetSettings, bench: Bench, rows_done: int
) -> tuple[dict[Place, Location | Unresolved], int]:
    """Each place's answer, and the rows that await a provider's."""
    pins = {_pin_key(name): point for name, point in settings.pins.items()}
    answers: dict[Place, Location | Unresolved] = {}
    awaiting = 0
    for place, rows in wanted.items():
        if pins and (pin := pins.get(_pin_key(str(place)))):
            answers[place] = Location(*pin, "point", "pin")
        else:
            answers[place], is_awaited = _geocode(place, settings.default_country, bench, rows_done)
            awaiting += rows * is_awaited
        rows_done += rows
        bench.on_progress(rows_done)
    return answers, awaiting


def _geocode(
    place: Place, default_country: str | None, bench: Bench, rows_done: int
) -> tuple[Location | Unresolved, bool]:
    """The best answer so far, and whether a provider has yet to give its own."""
    locate = partial(bench.gazetteer.locate, default_country=default_country)
    offline = locate(place)
    if not bench.providers or not is_address(place, offline, locate):
        return offline, False
    town, query = offline if isinstance(offline, Location) else None, str(place)
    if default_country and not (town or place.country):
        query += f", {default_country}"
    online = bench.providers.find(query, town, partial(bench.on_progress, rows_done))
    return online.location or offline, online.is_awaited


def _pin_key(name: str) -> str:
    """Spaces count only between digits: 1 23rd Street is not 12 3rd Street."""
    return _SPACE_OUTSIDE_NUMBERS.sub("", " ".join(words(name))) or name
