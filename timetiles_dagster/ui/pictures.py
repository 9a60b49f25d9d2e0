"""Maps and timelines. This loads the geometry library, so it is imported only to draw."""

from math import ceil

from timetiles_dagster.domain.provider_terms import credits_for, off_the_map
from timetiles_dagster.pictures.map import draw_map
from timetiles_dagster.pictures.tally import PlaceTally, TimeTally
from timetiles_dagster.pictures.timeline import draw_timeline
from timetiles_dagster.review.file_view import FileView
from timetiles_dagster.store.snapshot import Snapshot
from timetiles_dagster.ui import markdown
from timetiles_dagster.ui.page import Markdown, Page

MOST_DATASETS = 8
MOST_EVENTS = 50_000
SAMPLE = 10_000
"""Of a larger dataset, about so many are drawn, so that a small change to it stays quick."""


def of_file(view: FileView) -> Page:
    """A pair for each dataset that the file's sheets went to."""
    datasets: dict[str, tuple[PlaceTally, TimeTally]] = {}
    for job, results, *_ in view.sheets:
        if job.landed and results.events:
            places, times = datasets.setdefault(job.dataset or "", (PlaceTally(), TimeTally()))
            places.merge(results.events.places)
            times.merge(results.events.times)
    parts = []
    for name, tallies in list(datasets.items())[:MOST_DATASETS]:
        parts += [f"### This file's events in {markdown.text(name)}", *_draw(*tallies)]
    if len(datasets) > MOST_DATASETS:
        parts.append("The page of each other dataset has its own.")
    return {"map_and_timeline": Markdown("\n\n".join(parts))} if parts else {}


def of_dataset(snapshot: Snapshot, events: int) -> Page:
    places, times = PlaceTally(), TimeTally()
    one_in = ceil(events / SAMPLE) if events > MOST_EVENTS else 1
    for batch in snapshot.when_and_where(one_in):
        places.add(batch)
        times.add(batch)
    remark = [f"Both show and count a sample of about 1 in {one_in:,} events."] * (one_in > 1)
    return {"map_and_timeline": Markdown("\n\n".join([*remark, *_draw(places, times)]))}


def _draw(places: PlaceTally, times: TimeTally) -> list[str]:
    where, when = draw_map(places), draw_timeline(times)
    withheld = [f"No map: {n:,} {why}." for why, n in off_the_map(places.sources).items()]
    # A picture can hold no link.
    links = " · ".join(f"[{text}]({url})" for text, url in credits_for(places.sources))
    return [
        *([markdown.image("map", where)] if where else withheld or ["No event has a location."]),
        *([f"Addresses: {links}"] if links else []),
        markdown.image("timeline", when) if when else "No event has a date.",
    ]
