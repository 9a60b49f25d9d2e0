"""Take what Dagster has recorded of purged files and deleted datasets out of its history."""

import json
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache, partial
from typing import Any

import dagster as dg

from timetiles_dagster.defs.datasets.assets import dataset_key
from timetiles_dagster.defs.datasets.reporting import report_datasets
from timetiles_dagster.defs.ingest.partitions import FILES
from timetiles_dagster.defs.maintenance.ownership import is_ours
from timetiles_dagster.defs.metadata import VERSION_TAG
from timetiles_dagster.defs.review.actions import ON_EVENTS
from timetiles_dagster.defs.review.assets import attention, dead_letter_review, dead_letters
from timetiles_dagster.defs.sources.assets import JOB as SOURCES_JOB
from timetiles_dagster.domain.status import Stage
from timetiles_dagster.orchestration.event_log import EventLog
from timetiles_dagster.orchestration.runs import PARTITION_TAG, RunStatus
from timetiles_dagster.project import Project, reporting_lock, run_lock
from timetiles_dagster.review.removal.erasing import first_receipt
from timetiles_dagster.review.removal.scope import Removal
from timetiles_dagster.store.files import File

STAGES = [dg.AssetKey(stage.value) for stage in Stage]
LISTS = [attention.key, dead_letters.key, dead_letter_review.key]
"""Their pages quote any file, and are made anew."""
LAST_WORDS_SECONDS = 3
"""A run logs its end after it has let go of its lock."""
ZONE_SLACK = timedelta(days=1)
"""A database server stamps runs in its own time zone."""


class History:
    def __init__(self, project: Project, instance: dg.DagsterInstance) -> None:
        self._project, self._instance, self._log = project, instance, EventLog(instance)

    def erase(self, removal: Removal, staying: set[int]) -> None:
        if since := first_receipt(removal):
            for file in removal.files:
                self._instance.delete_dynamic_partition(FILES, file.key)
            runs = self._log.runs_of(LISTS, since - ZONE_SLACK) & self._under_way()
            runs |= self._log.runs_of(LISTS, since)
            runs |= set(self._runs_on(removal.touched, since, known=runs))
            for run_id in runs & self._under_way():
                self._wait_for(run_id)
            self._log.erase_runs(runs)
            self._log.erase_partitions(STAGES, [file.key for file in removal.touched])
            for dataset_id in staying:
                self._empty_pages(dataset_id, since)
        if removal.dataset:
            with self._project.locks.held(reporting_lock(removal.dataset.id)):
                self._log.erase_asset(dataset_key(removal.dataset.name))
        self._log.compact()

    def move(self, old: str, new: str) -> None:
        self._log.move_asset(dataset_key(old), dataset_key(new))

    def _runs_on(self, files: list[File], since: datetime, known: set[str]) -> Iterator[str]:
        """Those of the files' partitions, and those of forms that may quote one of the files."""
        keys, is_our_job = {file.key for file in files}, cache(partial(is_ours, self._instance))
        words = {json.dumps(word)[1:-1] for word in keys | {file.name for file in files}}
        for run in self._instance.get_runs(dg.RunsFilter(updated_after=since - ZONE_SLACK)):
            if run.run_id in known or not is_our_job(run.job_snapshot_id):
                continue
            if PARTITION_TAG in run.tags:
                is_about = run.tags[PARTITION_TAG] in keys
            else:
                # A source's run holds no cell, and its asset's status rests on it.
                is_form = not run.asset_selection and run.job_name != SOURCES_JOB
                quotes = run.job_name in {job.name for job in ON_EVENTS}
                is_about = is_form and run.is_finished and (quotes or self._names_any(run, words))
            if is_about:
                yield run.run_id

    def _names_any(self, run: dg.DagsterRun, words: set[str]) -> bool:
        text = dg.serialize_value([run, *self._instance.all_logs(run.run_id)])
        return any(word in text for word in words)

    def _under_way(self) -> set[str]:
        started = dg.RunsFilter(statuses=[RunStatus.STARTED, RunStatus.CANCELING])
        return set(self._instance.get_run_ids(started))

    def _wait_for(self, run_id: str) -> None:
        """It may have read a file before that was emptied, and have yet to write its page."""
        seen_alive = time.monotonic()
        while run_id in self._under_way() and time.monotonic() < seen_alive + LAST_WORDS_SECONDS:
            if not self._project.locks.is_free(run_lock(run_id)):
                seen_alive = time.monotonic()
            time.sleep(0.1)

    def _empty_pages(self, dataset_id: int, since: datetime) -> None:
        """A dataset's earlier materializations stay, without their dates, columns and pictures."""
        project, name = self._project, self._project.datasets.get(dataset_id).name
        report_datasets(project, self._instance, [name])
        with project.locks.held(reporting_lock(dataset_id)):
            current = str(project.datasets.get(dataset_id).revision)

            def empty(page: dict[str, Any]) -> None:
                if (page.get("tags") or {}).get(VERSION_TAG) != current:
                    entries = page["metadata_entries"]
                    entries[:] = [each for each in entries if each["label"] == "dagster/row_count"]

            self._log.edit_pages(dataset_key(name), since, empty)
