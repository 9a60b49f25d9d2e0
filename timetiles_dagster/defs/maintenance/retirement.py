"""Take old files off Dagster's list of partitions, and put one back."""

from datetime import timedelta

import dagster as dg

from timetiles_dagster.defs.ingest.pages import report_pages
from timetiles_dagster.defs.ingest.partitions import FILES
from timetiles_dagster.orchestration.runs import PARTITION_TAG, UNFINISHED
from timetiles_dagster.project import Project
from timetiles_dagster.state import attempts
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
    with attempts.taking_over(project, file.id) as file:
        # Its pages may have gone with its runs.
        report_pages(project, instance, file)
    return f"{key} is a partition, and stays one for at least {RESTORED_FOR.days} days."


def _needed(project: Project, instance: dg.DagsterInstance) -> set[str]:
    unfinished = instance.get_runs(dg.RunsFilter(statuses=UNFINISHED))
    in_runs = {run.tags[PARTITION_TAG] for run in unfinished if PARTITION_TAG in run.tags}
    return in_runs | project.files.keys_in_use(restored_since=now() - RESTORED_FOR)
