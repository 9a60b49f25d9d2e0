"""The only private names of Dagster that we use. Check them before raising its ceiling.

Executing a run in a fork halves a small file's time, and Dagster leaves each deleted run's SQLite
file behind. It has no public way to do either, to revise a check, to guard its web server, to
erase an event, to keep its connections open (`storage/`), or to hurry its queue.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from importlib import import_module
from pathlib import Path
from threading import Event
from typing import Any, cast

import dagster as dg
import sqlalchemy as sa
from dagster._core.instance import InstanceRef
from dagster._core.launcher import LaunchRunContext
from dagster._core.storage.event_log import SqliteEventLogStorage
from dagster._core.storage.event_log.schema import AssetCheckExecutionsTable as CHECKS
from dagster._core.storage.event_log.schema import AssetEventTagsTable as EVENT_TAGS
from dagster._core.storage.event_log.schema import AssetKeyTable as ASSETS
from dagster._core.storage.event_log.schema import SqlEventLogStorageTable as EVENTS
from dagster._core.storage.runs import SqliteRunStorage
from dagster._core.storage.schedules import SqliteScheduleStorage
from dagster._core.storage.sqlite_storage import DagsterSqliteStorage

__all__ = [
    "ASSETS",
    "CHECKS",
    "EVENTS",
    "EVENT_TAGS",
    "DagsterSqliteStorage",
    "InstanceRef",
    "LaunchRunContext",
    "SqliteEventLogStorage",
    "SqliteRunStorage",
    "SqliteScheduleStorage",
    "event_index",
    "event_log_files",
    "execute_run",
    "revise_check",
    "run_daemon",
    "run_records",
    "runless_events",
    "runs_with_files",
    "serve_ui",
]

RUN_MODULES = ["dagster._cli.api"]
"""What each run would otherwise import for itself."""
RUNLESS = ""
"""The run id of an event that no run has made."""
Connecting = AbstractContextManager[sa.Connection]


def execute_run(reference: InstanceRef, run_id: str) -> bool:
    """Whether it succeeded."""
    from dagster._cli.api import _execute_run_command_body
    from dagster._utils.interrupts import capture_interrupts

    with capture_interrupts(), dg.DagsterInstance.from_ref(reference) as instance:
        _execute_run_command_body(run_id, instance, lambda _event: None, False)
        run = instance.get_run_by_id(run_id)
        return bool(run and run.is_success)


def event_log_files(instance: dg.DagsterInstance, run_id: str) -> list[Path]:
    if not isinstance(storage := instance.event_log_storage, SqliteEventLogStorage):
        return []
    return [Path(storage.path_for_shard(run_id) + suffix) for suffix in ("", "-wal", "-shm")]


def runs_with_files(instance: dg.DagsterInstance) -> set[str]:
    if not isinstance(storage := instance.event_log_storage, SqliteEventLogStorage):
        return set()
    return set(storage.get_all_run_ids()) - {RUNLESS, ".db"}


def event_index(instance: dg.DagsterInstance, *, atomic: bool = True) -> Connecting:
    """To the database that has the events of all assets."""
    storage: Any = instance.event_log_storage
    return cast(Connecting, storage.index_transaction() if atomic else storage.index_connection())


def runless_events(instance: dg.DagsterInstance) -> Connecting | None:
    """SQLite has those in a file of their own, as well as in the index."""
    storage: Any = instance.event_log_storage
    return storage.run_connection(RUNLESS) if event_log_files(instance, RUNLESS) else None


def run_records(instance: dg.DagsterInstance) -> Connecting:
    storage: Any = instance.run_storage
    return cast(Connecting, storage.connect())


def revise_check(
    instance: dg.DagsterInstance,
    asset: dg.AssetKey,
    partition: str,
    page: dg.EventLogRecord | None,
    **result: Any,
) -> None:
    """Give a check a new result for a partition, whose latest materialization is `page`.

    Dagster takes only one result with no run for each partition, so the last run's is replaced.
    """
    from dagster._core.definitions.asset_checks.asset_check_evaluation import (
        AssetCheckEvaluationTargetMaterializationData as Target,
    )

    if run := instance.get_latest_planned_materialization_info(asset, partition):
        target = None
        if page:
            target = Target(
                storage_id=page.storage_id, run_id=page.run_id, timestamp=page.timestamp
            )
        evaluation = dg.AssetCheckEvaluation(
            asset, **result, target_materialization_data=target, partition=partition
        )
        kind = dg.DagsterEventType.ASSET_CHECK_EVALUATION.value
        event = dg.DagsterEvent(kind, "ingest", event_specific_data=evaluation)
        instance.report_dagster_event(event, run.run_id)


def serve_ui(wrap: Callable[[Any, dg.DagsterInstance], Any]) -> None:
    """`wrap` gets the app and its instance. Should Dagster rename the function, no UI starts."""
    cli: Any = import_module("dagster_webserver.cli")
    create = cli.create_app_from_workspace_process_context
    cli.create_app_from_workspace_process_context = lambda workspace, *a, **k: wrap(
        create(workspace, *a, **k), workspace.instance
    )
    cli.main()


def run_daemon(look_now: Event) -> None:
    """Its queue is looked at whenever `look_now` is set, as well as at its usual interval."""
    controller: Any = import_module("dagster._daemon.controller")

    class Queue(controller.QueuedRunCoordinatorDaemon):  # type: ignore[misc]
        def __init__(self, interval_seconds: float) -> None:
            super().__init__(interval_seconds=0)
            self._half_seconds = round(2 * interval_seconds)

        def run_iteration(self, *args: Any) -> Iterator[Any]:
            for _ in range(self._half_seconds):
                if look_now.wait(0.5):
                    break
                # Each is a chance for a heartbeat, or to stop.
                yield None
            look_now.clear()
            yield from super().run_iteration(*args)

    controller.QueuedRunCoordinatorDaemon = Queue
    import_module("dagster._daemon.cli").main()
