"""A map and a timeline for each dataset that a file's sheets went to."""

from collections import defaultdict
from collections.abc import Iterable

from timetiles_dagster.orchestration.pages import markdown
from timetiles_dagster.pictures.map import draw_map
from timetiles_dagster.pictures.tally import PlaceTally, TimeTally
from timetiles_dagster.pictures.timeline import draw_timeline
from timetiles_dagster.pipeline.sheet import Sheet

MOST_DATASETS = 8


def map_and_timeline(sheets: Iterable[tuple[str, Sheet]]) -> str:
    """Markdown, from each sheet with the name of its dataset."""
    datasets = defaultdict(list)
    for name, sheet in sheets:
        datasets[name].append(sheet)
    parts = []
    for name in list(datasets)[:MOST_DATASETS]:
        parts += [f"### {markdown.text(name)}", *_pictures(datasets[name])]
    if len(datasets) > MOST_DATASETS:
        parts.append("`timetiles report DATASET` draws the file's other datasets.")
    return "\n\n".join(parts)


def _pictures(sheets: list[Sheet]) -> list[str]:
    places, times = PlaceTally(), TimeTally()
    for sheet in sheets:
        for events in sheet.times_and_places():
            places.add(events)
            times.add(events)
    where, when = draw_map(places), draw_timeline(times)
    return [
        markdown.image("map", where) if where else "No event has a location.",
        markdown.image("timeline", when) if when else "No event has a date.",
    ]
