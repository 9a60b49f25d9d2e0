"""Gather what the page shows."""

import shlex
from contextlib import closing
from datetime import UTC, datetime
from functools import partial

import polars as pl

from timetiles_dagster.domain.columns.schema import NO_SCHEMA
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.events.event_filter import WIDEST_CROSSING
from timetiles_dagster.domain.provider_terms import OFF_OUR_MAPS, credits_for, off_the_map
from timetiles_dagster.outputs.combination import combination, likeliest_pairs
from timetiles_dagster.outputs.html_report.backdrop import backdrop
from timetiles_dagster.outputs.html_report.census import Census
from timetiles_dagster.outputs.html_report.grid import Grid
from timetiles_dagster.outputs.html_report.history import history
from timetiles_dagster.outputs.html_report.listing import list_events
from timetiles_dagster.outputs.html_report.quality import quality
from timetiles_dagster.outputs.html_report.rendering import render
from timetiles_dagster.pictures.basemap import CREDIT
from timetiles_dagster.project import Project
from timetiles_dagster.stages.combining.standing import recipe_of
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.snapshot import Snapshot, frozen

MOST_EVENTS = 20_000_000
MOST_BYTES = 10_000_000
"""With its rows. Mail makes an attachment a third larger, and many servers stop at 20 MB."""


def report_page(project: Project, name: str) -> str:
    """All its figures are of one moment, even while files land."""
    with frozen(project.db):
        dataset = project.datasets.whole(name)
        _check_size(project, dataset)
        snapshot = Snapshot(project.db, dataset)
        # These read the settings, and so make the secrets known before any cell is masked.
        credits, recipe = project.credits(dataset), recipe_of(project, dataset.name)
        with closing(snapshot.when_and_where()) as frames:
            census = Census(frames)
        grid = Grid.finest(pl.concat(census.keys))
        version = project.schemas.in_force(dataset.id)
        schema = version.definition if version else NO_SCHEMA
        listing = list_events(snapshot, census.events, grid, schema, MOST_BYTES)
        withheld = off_the_map(census.sources)
        mapped = census.located.total() - sum(withheld.values())
        page = partial(
            render,
            dataset=dataset,
            credits=credits,
            combined=recipe and combination(project, recipe),
            pairs=likeliest_pairs(project, dataset),
            made_at=datetime.now(UTC),
            events=census.events,
            examined=listing.rows,
            quality=quality(snapshot, census),
            history=history(snapshot),
            version=version,
            columns=listing.columns(),
            credit=CREDIT,
            providers=credits_for(census.sources),
            mapped=mapped,
            withheld=withheld,
            data={
                "datasetId": dataset.id,
                "quotedName": shlex.quote(dataset.name),
                "widestCrossing": WIDEST_CROSSING,
                "withheld": OFF_OUR_MAPS if withheld else [],
                "grid": grid.packed(census.keys),
                "backdrop": backdrop(grid.points()) if mapped else None,
            },
        )
        if listing.rows == census.events and listing.fits():
            whole = page(rows=listing.packed(snapshot, is_combined=bool(dataset.combining)))
            if len(whole.encode()) <= MOST_BYTES:
                return whole
        return page(rows=None)


def _check_size(project: Project, dataset: Dataset) -> None:
    if (events := project.datasets.count_events(dataset.id)) > MOST_EVENTS:
        raise UsageError(
            f'"{dataset.name}" has {events:,} events, and a report holds {MOST_EVENTS:,} at most. '
            f"Query the table `events`, or use: timetiles export {dataset.name} --format parquet"
        )
