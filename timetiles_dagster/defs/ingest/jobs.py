"""The job that takes a file through its stages, and the requests for its runs."""

import dagster as dg

from timetiles_dagster.defs.ingest.partitions import FILES
from timetiles_dagster.domain.status import Stage
from timetiles_dagster.orchestration.runs import DATASET_TAG, LANE_TAG, PARTITION_TAG, UNFINISHED
from timetiles_dagster.project import Project
from timetiles_dagster.state import attempts, turns
from timetiles_dagster.store.files import File

QUEUED_PER_DATASET = 15
"""Enough small files for the five seconds until the next tick."""

ingest = dg.define_asset_job(
    "ingest",
    selection=[stage.value for stage in Stage],
    description="Takes one received file through all five stages.",
)


def run_tags(file: File) -> dict[str, str]:
    return {LANE_TAG: "retry" if attempts.is_retry(file) else "new", DATASET_TAG: file.dataset}


def run_requests(project: Project, instance: dg.DagsterInstance) -> list[dg.RunRequest]:
    """For the pending files whose turn it is."""
    if not project.files.any_pending():
        return []
    unfinished = instance.get_runs(dg.RunsFilter(statuses=UNFINISHED))
    in_runs = {run.tags.get(PARTITION_TAG): DATASET_TAG in run.tags for run in unfinished}
    depth = QUEUED_PER_DATASET if _queues_by_dataset(instance) else 1
    if files := turns.claim_due(project, in_runs, depth):
        instance.add_dynamic_partitions(FILES, [file.key for file in files])
    return [
        dg.RunRequest(job_name=ingest.name, partition_key=file.key, tags=run_tags(file))
        for file in files
    ]


def _queues_by_dataset(instance: dg.DagsterInstance) -> bool:
    """If so, the next run starts when one ends, and not with a sensor's next tick."""
    queue = instance.get_concurrency_config().run_queue_config
    limits = queue.tag_concurrency_limits if queue else []
    return any(limit["key"] == DATASET_TAG and limit["limit"] == 1 for limit in limits)
