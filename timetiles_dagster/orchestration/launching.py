"""Ask for the runs of pending files."""

from collections.abc import Sequence

import dagster as dg

from timetiles_dagster.orchestration.jobs import ingest
from timetiles_dagster.orchestration.partitions import FILES
from timetiles_dagster.orchestration.resources import LANE_TAG
from timetiles_dagster.pipeline.attempts import is_retry
from timetiles_dagster.store.files import File


def run_tags(file: File) -> dict[str, str]:
    return {LANE_TAG: "retry" if is_retry(file) else "new", "timetiles/dataset": file.dataset}


def run_requests(instance: dg.DagsterInstance, files: Sequence[File]) -> list[dg.RunRequest]:
    if files:
        instance.add_dynamic_partitions(FILES, [file.key for file in files])
    return [
        dg.RunRequest(job_name=ingest.name, partition_key=file.key, tags=run_tags(file))
        for file in files
    ]
