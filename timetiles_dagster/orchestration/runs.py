"""The tags and statuses by which we tell runs apart."""

import dagster as dg

LANE_TAG = "timetiles/lane"
"""On the runs that TimeTiles launches itself. They do only the work that is pending."""
DATASET_TAG = "timetiles/dataset"
SOURCE_TAG = "timetiles/source"
PARTITION_TAG = "dagster/partition"
TASK_TAG = "dagster-celery/task_id"

RunStatus = dg.DagsterRunStatus
UNDER_WAY = [RunStatus.STARTING, RunStatus.STARTED, RunStatus.CANCELING]
UNFINISHED = [RunStatus.QUEUED, RunStatus.NOT_STARTED, *UNDER_WAY]
