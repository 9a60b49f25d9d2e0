"""A file's whole run goes to one worker. Other runs need this machine's disk, and stay."""

import threading
from typing import Any

from dagster_celery.launcher import CeleryRunLauncher

from timetiles_dagster.orchestration.broker import celery_launcher
from timetiles_dagster.orchestration.forking import ForkingLauncher
from timetiles_dagster.orchestration.internals import LaunchRunContext
from timetiles_dagster.orchestration.runs import PARTITION_TAG, TASK_TAG
from timetiles_dagster.project import Project
from timetiles_dagster.store.shared_blobs import SharedBlobs
from timetiles_dagster.store.tables import now


class RoutingLauncher(ForkingLauncher):
    """It reads the broker's address from timetiles.yaml, so that dagster.yaml holds no secret."""

    def __init__(self, inst_data: Any = None) -> None:
        super().__init__(inst_data)
        self._launchers: dict[str, CeleryRunLauncher] = {}
        self._shared: set[str] = set()
        self._turn = threading.Lock()

    def launch_run(self, context: LaunchRunContext) -> None:
        key = context.dagster_run.tags.get(PARTITION_TAG, "")
        with Project() as project:
            if project.files.with_key(key) and isinstance(project.blobs, SharedBlobs):
                try:
                    with self._turn:
                        # A run may read any earlier file of its dataset again.
                        self._shared |= project.blobs.share_earlier(self._shared)
                        self._to_workers(project).launch_run(context)
                except Exception:
                    project.alerts.raise_once(
                        f"workers {now():%F}",
                        "Files cannot be sent to the workers",
                        "Redis or the file store has failed. Files wait until that is mended. "
                        f"See the run {context.dagster_run.run_id} in the Dagster UI.",
                    )
                    raise
                return
        super().launch_run(context)

    def terminate(self, run_id: str) -> bool:
        run = self._instance.get_run_by_id(run_id)
        if run is None or run.is_finished or TASK_TAG not in run.tags:
            return super().terminate(run_id)
        self._instance.report_run_canceling(run)
        with Project() as project, self._turn:
            return self._to_workers(project).terminate(run_id)

    def _to_workers(self, project: Project) -> CeleryRunLauncher:
        broker = project.workers.broker.get_secret_value()
        if broker not in self._launchers:
            self._launchers[broker] = celery_launcher(broker)
            self._launchers[broker].register_instance(self._instance)
        return self._launchers[broker]
