"""Tell Dagster of each new revision of a dataset, once.

The revision is the asset's data version, so Dagster's own record says what it has been told. Any
process may call this, and whatever a crash left untold, the next call tells.
"""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

import dagster as dg

from timetiles_dagster.defs.datasets.assets import dataset_key
from timetiles_dagster.defs.metadata import VERSION_TAG, as_metadata, drawn, version_tags
from timetiles_dagster.domain.columns.schema import NO_SCHEMA
from timetiles_dagster.outputs.combination import combination, likeliest_pairs
from timetiles_dagster.project import Project, reporting_lock
from timetiles_dagster.stages.combining.standing import recipe_of
from timetiles_dagster.stages.description import roles_of
from timetiles_dagster.stages.digests import digest
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.feed import count_changes
from timetiles_dagster.store.snapshot import Snapshot, frozen
from timetiles_dagster.ui.dataset_page import about_entries, pair_entries
from timetiles_dagster.ui.page import Page

GROUPS = 64


def report_datasets(
    project: Project, instance: dg.DagsterInstance, only: Collection[str | None] | None = None
) -> None:
    """Also those that combine them. One in the middle of a change is left."""
    datasets = project.datasets
    for each in _members_first(
        datasets.where() if only is None else datasets.named_or_combined(only)
    ):
        if only is None or {each.name, *each.members}.intersection(only):
            _report(project, instance, each.id)


def report_changed(
    project: Project, instance: dg.DagsterInstance, cursor: str | None, seconds: float
) -> str:
    """Those that may have changed since the call that gave `cursor`, for about this long.

    Each tick stores its cursor, so that has a digest for each group of datasets, and not a list.
    """
    deadline, groups = time.monotonic() + seconds, defaultdict[str, list[Dataset]](list)
    for each in project.datasets.where():
        groups[str(each.id % GROUPS)].append(each)
    marks = {
        name: f"{name}:{digest([(each.id, each.revision) for each in group])[:12]}"
        for name, group in groups.items()
    }
    told = set((cursor or "").split())
    changed = (each for name in groups if marks[name] not in told for each in groups[name])
    for each in _members_first(changed):
        if time.monotonic() > deadline or not _report(project, instance, each.id):
            marks.pop(str(each.id % GROUPS), None)
    return " ".join(marks.values())


def _members_first(datasets: Iterable[Dataset]) -> list[Dataset]:
    written = (each for each in datasets if each.revision)
    return sorted(written, key=lambda each: bool(each.combining))


def _report(project: Project, instance: dg.DagsterInstance, dataset_id: int) -> bool:
    """False if it had to be left, in the middle of a change."""
    with project.locks.held(reporting_lock(dataset_id)), frozen(project.db):
        # It may have been renamed or deleted while we waited for the lock.
        if not (dataset := project.datasets.find(dataset_id)):
            return True
        key = dataset_key(dataset.name)
        latest = instance.get_latest_materialization_event(key)
        tags = latest and latest.asset_materialization and latest.asset_materialization.tags
        if (told := (tags or {}).get(VERSION_TAG, "")) == str(dataset.revision):
            return True
        if not dataset.is_settled or project.jobs.any_landing(dataset.id):
            return False
        tags = version_tags(str(dataset.revision))
        event = dg.AssetMaterialization(key, metadata=_metadata(project, dataset, told), tags=tags)
        instance.report_runless_asset_event(event)
    return True


def _metadata(project: Project, dataset: Dataset, told: str) -> dict[str, Any]:
    """`told` is the version of its last materialization."""
    from timetiles_dagster.ui import pictures

    snapshot, events = Snapshot(project.db, dataset), project.datasets.count_events(dataset.id)
    version = project.schemas.in_force(dataset.id)
    schema = version.definition if version else NO_SCHEMA
    columns = [
        dg.TableColumn(
            each.name, str(each.type or "empty"), roles_of(each.name, schema.roles) or None
        )
        for each in schema.columns
    ]
    page: Page = {"time_range": " to ".join(snapshot.period()) or "No event has a date."}
    page |= about_entries(project.credits(dataset))
    if recipe := recipe_of(project, dataset.name):
        page |= pair_entries(combination(project, recipe), likeliest_pairs(project, dataset))
    since = (
        count_changes(project.db, dataset.id, int(told)) if told.isdecimal() else {"upsert": events}
    )
    return {
        "dagster/row_count": events,
        "dagster/table_name": dataset.view_name or "",
        "upserts": since.get("upsert", 0),
        "deletes": since.get("delete", 0),
        "dagster/column_schema": dg.TableSchema(columns),
        **as_metadata(page | drawn(lambda: pictures.of_dataset(snapshot, events))),
    }
