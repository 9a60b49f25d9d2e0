"""Take old files off Dagster's list of partitions, and put one back."""

from datetime import timedelta

import dagster as dg

from timetiles_dagster.domain.status import Stage, Status
from timetiles_dagster.orchestration.orphans import UNFINISHED
from timetiles_dagster.orchestration.partitions import FILES, PARTITION_TAG
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.store.tables import now

RESTORED_FOR = timedelta(days=30)
MOST_KEYS = 20_000
"""In one sweep. The rest wait for the next."""


def retire_files(project: Project, instance: dg.DagsterInstance) -> int:
    # Dagster lists keys in the order in which they were added.
    old = instance.get_dynamic_partitions(FILES)[: -project.settings.housekeeping.keep_files]
    needed = _needed(project, instance)
    retired = [key for key in old if key not in needed][:MOST_KEYS]
    for key in retired:
        instance.delete_dynamic_partition(FILES, key)
    # A replay or a restore in the meantime found its key still there, and so added none.
    if revived := _needed(project, instance).intersection(retired):
        instance.add_dynamic_partitions(FILES, sorted(revived))
    return len(retired) - len(revived)


def restore_file(project: Project, instance: dg.DagsterInstance, key: str) -> str:
    file = project.files.by_key(key)
    project.files.update(file.id, restored_at=now())
    instance.add_dynamic_partitions(FILES, [key])
    if file.status is Status.COMPLETED:
        for stage in Stage:
            if materializing_run(instance, stage, key) is None:
                # With its runs deleted, Dagster would show the file as never loaded.
                about = "Restored. The run that did this work has been deleted."
                event = dg.AssetMaterialization(stage.value, about, partition=key)
                instance.report_runless_asset_event(event)
    return f"{key} is a partition, and stays one for at least {RESTORED_FOR.days} days."


def materializing_run(instance: dg.DagsterInstance, stage: Stage, key: str) -> str | None:
    """The id of the run that last materialized this stage of the file."""
    wanted = dg.AssetRecordsFilter(dg.AssetKey(stage.value), asset_partitions=[key])
    records = instance.fetch_materializations(wanted, limit=1).records
    return records[0].run_id if records else None


def _needed(project: Project, instance: dg.DagsterInstance) -> set[str]:
    unfinished = instance.get_runs(dg.RunsFilter(statuses=UNFINISHED))
    in_runs = {run.tags[PARTITION_TAG] for run in unfinished if PARTITION_TAG in run.tags}
    return in_runs | project.files.keys_in_use(restored_since=now() - RESTORED_FOR)
