"""The instance may also serve the user's own jobs, which are none of our business."""

import dagster as dg

from timetiles_dagster.defs.resources import RESOURCE_KEY


def is_ours(instance: dg.DagsterInstance, snapshot_id: str | None) -> bool:
    """Whether the job with this snapshot uses our resource."""
    if snapshot_id is None:
        return False
    nodes = instance.get_job_snapshot(snapshot_id).node_defs_snapshot.op_def_snaps
    return any(RESOURCE_KEY in node.required_resource_keys for node in nodes)
