"""Each dataset as an asset that others can depend on. Ingests change it, so it has no step."""

from contextlib import suppress
from datetime import timedelta
from functools import cache
from itertools import islice, pairwise
from typing import Any

import dagster as dg
from cronsim import CronSim
from sqlalchemy.exc import SQLAlchemyError

from timetiles_dagster.defs.metadata import as_metadata
from timetiles_dagster.defs.sources.assets import source_key
from timetiles_dagster.domain.errors import TimeTilesError
from timetiles_dagster.domain.status import Stage
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.model import Settings
from timetiles_dagster.settings.sources import UPLOADS
from timetiles_dagster.store.connection.database import existing_database
from timetiles_dagster.store.datasets import Datasets
from timetiles_dagster.store.tables import now
from timetiles_dagster.ui import markdown
from timetiles_dagster.ui.addresses import report_link
from timetiles_dagster.ui.dataset_page import about_entries
from timetiles_dagster.ui.page import Markdown

CRON_TICKS = 1000


def dataset_key(name: str) -> dg.AssetKey:
    return dg.AssetKey(["datasets", name])


def dataset_specs(home: Home, settings: Settings) -> list[dg.AssetSpec]:
    """For those that the settings name, and those that files have made."""
    sources: dict[str, set[str]] = {name: set() for name in settings.datasets}
    for name, fed in settings.fed().items():
        if fed:
            sources.setdefault(fed, set()).add(name)
    for dataset, fed_by in _sources_so_far(home):
        sources.setdefault(dataset, set()).add(fed_by)
    known = {UPLOADS, *settings.sources}
    for section in settings.datasets.values():
        sources |= {member: set() for member in section.combine if member not in sources}
    return [_spec(settings, name, sorted(fed & known)) for name, fed in sorted(sources.items())]


def _spec(settings: Settings, name: str, sources: list[str]) -> dg.AssetSpec:
    policies = (_freshness(settings, source) for source in sources)
    members = _members(settings, name)
    credits = settings.credits(name, members)
    description = markdown.text(credits.own.description or "The dataset's events.")
    report = report_link("Open its map, timeline and events", name)
    return dg.AssetSpec(
        dataset_key(name),
        deps=list(map(dataset_key, members)) or [Stage.EVENTS.value, *map(source_key, sources)],
        description=f"{description}\n\nIt gets a materialization whenever its events change.",
        metadata=as_metadata({"report": Markdown(report), **about_entries(credits)}),
        group_name="datasets",
        freshness_policy=min(
            filter(None, policies), key=lambda each: each.lower_bound_delta, default=None
        ),
    )


def _members(settings: Settings, name: str) -> list[str]:
    """But for those that are combined themselves: a circle would keep Dagster from loading."""
    combine = {each: section.combine for each, section in settings.datasets.items()}
    return [member for member in combine.get(name, []) if not combine.get(member)]


def _freshness(settings: Settings, source: str) -> Any:
    """By each of the source's deadlines, the events have changed since the one before."""
    if not (expect := settings.expectation(source)):
        return None
    return _cron_policy(expect.cron, expect.timezone or settings.timezone_of(source))


@cache
def _cron_policy(cron: str, zone: str) -> Any:
    ticks = islice(CronSim(cron, now()), CRON_TICKS)
    shortest = min((later - earlier for earlier, later in pairwise(ticks)), default=timedelta(1))
    # A deadline may use forms of cron that Dagster refuses, and has its check all the same.
    with suppress(Exception):
        return dg.FreshnessPolicy.cron(cron, shortest, zone)
    return None


def _sources_so_far(home: Home) -> list[tuple[str, str]]:
    """Definitions must load with no home and in an outage too, and must change nothing."""
    with suppress(TimeTilesError, SQLAlchemyError, OSError), existing_database(home) as db:
        return Datasets(db).with_sources() if db else []
    return []
