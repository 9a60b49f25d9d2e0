"""What a sheet's events are like, for its page and its checks."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any

import polars as pl

from timetiles_dagster.domain.events.event import EVENT, published
from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.domain.provider_terms import OFF_OUR_MAPS
from timetiles_dagster.geocoders.zones import lacks_zone
from timetiles_dagster.pictures.tally import PlaceTally, TimeTally
from timetiles_dagster.stages.geocoding.places import PARTS
from timetiles_dagster.stages.results import EventsResult, Sample

SAMPLES = 5
NEEDS = [
    *(name for name in EVENT if name.startswith(("occurred_", "ended_"))),
    *("latitude", "longitude", "clock_change", *PARTS),
]


def sum_up_events(
    when_and_where: Iterable[pl.DataFrame],
    first: pl.DataFrame | None,
    place_columns: list[str],
    *,
    zones_by_location: bool,
) -> EventsResult:
    figures, places, times = Counter({"clock_change": 0}), PlaceTally(), TimeTally()
    for events in when_and_where:
        places.add(events)
        times.add(events)
        figures["clock_change"] += int(events["clock_change"].sum())
        if zones_by_location:
            figures["zone_unknown"] += events.filter(lacks_zone("occurred")).height
    shown = {} if first is None else as_samples(first, place_columns)
    return EventsResult(
        figures={"undated": times.undated, **figures},
        samples=list(shown.values()),
        sample_ids=list(shown),
        places=places.counts(),
        times=times.counts(),
    )


def as_samples(events: pl.DataFrame, place_columns: list[str]) -> dict[str, Sample]:
    """By id."""
    shown = published(events.with_columns(file=pl.lit(""))).to_dicts()
    return {event["id"]: _sample(event, place_columns) for event in shown}


def _sample(event: dict[str, Any], place_columns: list[str]) -> Sample:
    period = " to ".join(filter(None, (event["occurred_at"], event["ended_at"])))
    # Dagster keeps a page beside our map, and for longer than such coordinates may be kept.
    degrees = "" if event["location_source"] in OFF_OUR_MAPS else "{latitude:.4f}, {longitude:.4f} "
    point = event["location_source"] and (
        degrees + "({location_precision}, from {location_source})"
    ).format_map(event)
    cells = json.loads(event["data"])
    named = ", ".join(str(cells[name]) for name in place_columns if cells.get(name))
    return str(event[ROW]), period, event["title"], ": ".join(filter(None, (named, point)))
