"""What the UI's buttons send."""

import json
import urllib.request

from timetiles_dagster.domain.status import Stage


def ask(port, query, **variables):
    body = json.dumps({"query": query, "variables": variables}).encode()
    headers = {"Content-Type": "application/json"}
    request = urllib.request.Request(f"http://127.0.0.1:{port}/graphql", body, headers)
    with urllib.request.urlopen(request, timeout=120) as response:
        [answer] = json.load(response)["data"].values()
    return answer


def launch_backfill(port, keys):
    query = """mutation($params: LaunchBackfillParams!) {
        launchPartitionBackfill(backfillParams: $params) {
            ... on LaunchBackfillSuccess { backfillId }
        }
    }"""
    params = {"partitionNames": keys, "assetSelection": [{"path": [stage]} for stage in Stage]}
    return ask(port, query, params=params)["backfillId"]


def backfill_result(port, backfill_id):
    """None while it is under way."""
    query = """query($id: String!) {
        partitionBackfillOrError(backfillId: $id) { ... on PartitionBackfill { status } }
    }"""
    status = ask(port, query, id=backfill_id)["status"]
    return None if status == "REQUESTED" else status
