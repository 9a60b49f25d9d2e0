"""Let go of what a provider allows us to keep for some days only.

The cache is the clock: a dot is in time for as long as a cached answer has its coordinates.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from functools import partial

from timetiles_dagster.domain.errors import TimeTilesError
from timetiles_dagster.domain.place import Location, Place
from timetiles_dagster.domain.provider_terms import TERMS
from timetiles_dagster.domain.status import Stage
from timetiles_dagster.project import Project, dataset_lock
from timetiles_dagster.stages.combining.following import follow_members
from timetiles_dagster.stages.events.change import change_events
from timetiles_dagster.stages.geocoding.addresses import geocode
from timetiles_dagster.stages.opening import scratch, settings_then
from timetiles_dagster.stages.stored import found_so_far
from timetiles_dagster.stages.workspace import Workspace
from timetiles_dagster.store.connection.outages import is_outage
from timetiles_dagster.store.events import points_from
from timetiles_dagster.store.jobs import AssignedJob
from timetiles_dagster.store.tables import now

UNTIL_NEXT_SWEEP = timedelta(days=1)

Dots = dict[Location, set[Place]]
"""Each with the places that have it, as far as the sheet's results tell."""


def expire_answers(project: Project) -> dict[str, int]:
    """How many cached answers went, and how many sheets had dots that had to go."""
    answers = sheets = 0
    for source, terms in TERMS.items():
        if days := project.settings.geocoding.keep_days(source):
            answers += project.geocodes.forget(source, now() - timedelta(days) + UNTIL_NEXT_SWEEP)
            sheets += _expire_dots(project, source) if terms.dots_expire else 0
    return {"geocoder answers": answers, "sheets of expired coordinates": sheets}


def forget_unused_dots(project: Project, since: datetime) -> None:
    """Delete the answers since then that no sheet uses, as the cache cannot say whose they are."""
    for source in filter(project.geocodes.has_any, TERMS):
        used = {dot[:2] for dots in _dots_of_sheets(project, source).values() for dot in dots}
        project.geocodes.forget_all_but(source, since, used)


def _expire_dots(project: Project, source: str) -> int:
    overdue = _overdue(project, source, _dots_of_sheets(project, source))
    # One workspace for all, so that a provider which is down is tried once.
    with scratch(project) as workspace:
        for job_id, dots in overdue.items():
            _ask_afresh(workspace, project.jobs.assigned(job_id), dots)
    # Most come back as they were, and then no file has to be read.
    overdue = _overdue(project, source, overdue)
    datasets = defaultdict(list)
    for job in map(project.jobs.assigned, overdue):
        datasets[job.dataset_id, job.dataset].append(job.id)
    for (dataset_id, name), job_ids in datasets.items():
        expired = {dot for job_id in job_ids for dot in overdue[job_id]}
        try:
            _replace(project, dataset_id, job_ids, expired)
        except TimeTilesError as error:
            if is_outage(error):
                raise
            title = f"{name} keeps coordinates from {source.title()} past their time"
            project.alerts.raise_once(f"expiry {dataset_id} {now():%F}", title, str(error))
    follow_members(project, [dataset_id for dataset_id, _ in datasets])
    return len(overdue)


def _dots_of_sheets(project: Project, source: str) -> dict[int, Dots]:
    sheets: dict[int, Dots] = defaultdict(lambda: defaultdict(set))
    for job_id, latitude, longitude in points_from(project.db, source):
        sheets[job_id][Location(latitude, longitude, "address", source)] = set()
    for job_id in project.results.jobs_with(f'"{source}"', Stage.GEOCODING):
        for place, dot in found_so_far(project, job_id) or ():
            if dot.source == source:
                sheets[job_id][dot].add(place)
    return sheets


def _overdue(project: Project, source: str, sheets: dict[int, Dots]) -> dict[int, Dots]:
    cached = project.geocodes.points(source)
    return {
        job_id: late
        for job_id, dots in sheets.items()
        if (late := {dot: places for dot, places in dots.items() if dot[:2] not in cached})
    }


def _ask_afresh(workspace: Workspace, job: AssignedJob, dots: Dots) -> None:
    """This fills the cache. It may take long, so no dataset is locked."""
    country = settings_then(job).default_country
    locate = partial(workspace.gazetteer.locate, default_country=country)
    ask = partial(geocode, earlier=None, default_country=country, rows_done=0, may_ask=True)
    for place in (place for places in dots.values() for place in places):
        ask(place, locate, workspace)


def _replace(
    project: Project, dataset_id: int, job_ids: list[int], expired: Collection[Location]
) -> None:
    with project.locks.held(dataset_lock(dataset_id)):
        jobs = list(map(project.jobs.assigned, job_ids))
        with project.db.transaction():
            for job in jobs:
                # That makes a sheet stale. One that has yet to land asks in its next run.
                project.jobs.update(job.id, fingerprint=None)
                for stage in (Stage.EVENTS,) if job.landed else (Stage.EVENTS, Stage.GEOCODING):
                    project.results.delete(job.id, stage=stage)
        if any(job.has_written for job in jobs):
            change_events(project, dataset_id, expired=expired)
