"""Each sheet's progress, times, throughput and peak memory."""

import logging
import resource
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from timetiles_dagster.domain.status import Stage, Status
from timetiles_dagster.domain.wording import sheet_label
from timetiles_dagster.project import Project
from timetiles_dagster.store.jobs import IngestJob, StageRun
from timetiles_dagster.store.tables import now

SAVE_EVERY_SECONDS = 0.5
LOG_EVERY_SECONDS = 2
DOING = {
    Stage.READ: "reading",
    Stage.DUPLICATES: "finding duplicates",
    Stage.SCHEMA: "gathering statistics",
    Stage.GEOCODING: "geocoding",
    Stage.EVENTS: "loading",
}
HISTORY_LENGTH = 100


class Progress:
    def __init__(
        self, project: Project, run_id: str, on_beat: Callable[[], None], log: logging.Logger
    ) -> None:
        self._jobs, self._run_id, self._on_beat, self.log = project.jobs, run_id, on_beat, log
        self._job: IngestJob | None = None
        self._started = self._saved = self._logged = 0.0
        self._pass_start, self._rows_done, self._passes = (0.0, 0), 0, 1
        self._stage = Stage.READ
        self._unrecorded: dict[int, float] = defaultdict(float)

    @contextmanager
    def of(self, job: IngestJob, stage: Stage) -> Iterator[None]:
        self._on_beat()
        self._jobs.update(
            job.id, stage=stage, stage_rows_done=0, started_at=job.started_at or now()
        )
        self._job = job
        self._started = self._saved = self._logged = time.monotonic()
        self._pass_start, self._rows_done, self._passes = (self._started, 0), 0, 1
        self._stage = stage
        try:
            yield
        finally:
            self._job = None
            self._unrecorded[job.id] += time.monotonic() - self._started

    def report(self, rows_done: int) -> None:
        moment = time.monotonic()
        if rows_done < self._rows_done:
            # A stage may go over its rows several times, each at a pace of its own.
            self._pass_start, self._passes = (moment, rows_done), self._passes + 1
        self._rows_done = rows_done
        if moment - self._saved < SAVE_EVERY_SECONDS:
            return
        self._saved = moment
        self._on_beat()
        if (job := self._job) is None:
            return
        self._jobs.update(job.id, stage_rows_done=rows_done)
        if moment - self._logged >= LOG_EVERY_SECONDS and rows_done > self._pass_start[1]:
            self._logged = moment
            doing = DOING[self._stage] + (f" (pass {self._passes})" if self._passes > 1 else "")
            where = sheet_label(job.file_name, job.sheet)
            self.log.info(f"{where}, {doing}: {self._in_words(job, moment)}")

    def _in_words(self, job: IngestJob, moment: float) -> str:
        done, total = self._rows_done, job.rows_read
        if done > total:
            # The file is being parsed, so its length is not known yet.
            return f"{done:,} rows so far"
        since, done_then = self._pass_start
        left = (moment - since) * (total - done) / (done - done_then)
        return f"{done:,} of {total:,} rows ({done / total:.0%}), about {left:.0f} s left"

    def record(self, job: IngestJob, stage: Stage, *, has_failed: bool) -> None:
        """Add the stage that just ended to the job's history."""
        job, seconds = self._jobs.get(job.id), self._unrecorded.pop(job.id, 0.0)
        failed = has_failed and job.status is Status.PENDING
        went_on = job.status in (Status.PENDING, Status.COMPLETED)
        entry = StageRun(
            stage=stage,
            run_id=self._run_id,
            outcome="failed" if failed else "done" if went_on else job.status,
            started_at=now() - timedelta(seconds=seconds),
            seconds=round(seconds, 3),
            rows_per_second=round(job.rows_read / max(seconds, 1e-3)),
            peak_memory_mb=peak_memory_mb(),
        )
        history = [*job.stage_history, entry][-HISTORY_LENGTH:]
        total = sum(each.seconds for each in history if each.run_id == self._run_id)
        self._jobs.update(
            job.id,
            stage_history=history,
            stage_rows_done=job.rows_read if entry.outcome == "done" else job.stage_rows_done,
            seconds=round(total, 3),
            rows_per_second=round(job.rows_read / max(total, 1e-3)),
            peak_memory_mb=max(entry.peak_memory_mb, job.peak_memory_mb or 0),
        )


def peak_memory_mb() -> int:
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_per_unit >> 20
