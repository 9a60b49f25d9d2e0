"""A map and a timeline for each dataset that a file's sheets went to."""

from collections import defaultdict
from collections.abc import Iterable
from math import ceil

from timetiles_dagster.orchestration.pages import markdown
from timetiles_dagster.pictures.map import draw_map
from timetiles_dagster.pictures.tally import PlaceTally, TimeTally
from timetiles_dagster.pictures.timeline import draw_timeline
from timetiles_dagster.pipeline.sheet import Sheet

MOST_DATASETS = 8
MOST_EVENTS = 250_000
"""Of more, a sample is drawn, so that the pictures take no longer."""
BATCH = 100_000


def map_and_timeline(sheets: Iterable[tuple[str, Sheet]]) -> str:
    """Markdown, from each sheet with the name of its dataset."""
    datasets = defaultdict(list)
    for name, sheet in sheets:
        datasets[name].append(sheet)
    parts = []
    for name in list(datasets)[:MOST_DATASETS]:
        parts += [f"### This file's events in {markdown.text(name)}", *_pictures(datasets[name])]
    if len(datasets) > MOST_DATASETS:
        parts.append("`timetiles report DATASET` draws the file's other datasets.")
    return "\n\n".join(parts)


def _pictures(sheets: list[Sheet]) -> list[str]:
    places, times = PlaceTally(), TimeTally()
    one_in = ceil(sum(sheet.kept for sheet in sheets) / MOST_EVENTS)
    for sheet in sheets:
        if sheet.kept:
            for events in sheet.times_and_places(one_in).iter_slices(BATCH):
                places.add(events)
                times.add(events)
    where, when = draw_map(places), draw_timeline(times)
    return [
        *[f"Both show and count a random 1 in {one_in:,} of the events."] * (one_in > 1),
        markdown.image("map", where) if where else "No event has a location.",
        markdown.image("timeline", when) if when else "No event has a date.",
    ]
