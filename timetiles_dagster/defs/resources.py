"""The link between a Dagster run and the pipeline."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Self

import dagster as dg
import sqlalchemy as sa
from pydantic import Field, PrivateAttr

from timetiles_dagster.domain.errors import TimeTilesError
from timetiles_dagster.project import Project, run_lock
from timetiles_dagster.settings.home import Home
from timetiles_dagster.stages.file_run import FileRun, RunPlan
from timetiles_dagster.state import attempts
from timetiles_dagster.state.full_disk import note_full_disk
from timetiles_dagster.store.connection.outages import in_words, is_outage
from timetiles_dagster.store.disk import is_full_disk, is_nearly_full

RESOURCE_KEY = "timetiles"
OUTAGE_WAIT_SECONDS = 60
KEEPALIVE = (
    "SET tcp_keepalives_idle = 60; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 6"
)
"""Or else the server would keep the locks of a machine that lost power for over two hours."""


class Refused(dg.Failure):
    """Why an action changed nothing."""

    # Or else Python puts the module's path before the message.
    __module__ = "builtins"


class PipelineResource(dg.ConfigurableResource["PipelineResource"]):
    """TimeTiles' home folder and database."""

    home: str | None = Field(
        default=None, description="The home folder. By default, TIMETILES_HOME."
    )
    database_url: str | None = Field(
        default=None,
        description="PostgreSQL's address, best as an EnvVar, or empty for SQLite. "
        "By default, TIMETILES_DATABASE_URL.",
    )

    _stack: ExitStack = PrivateAttr()
    _project: Project = PrivateAttr()
    _file_run: FileRun | None = PrivateAttr(default=None)
    _attempt: tuple[str, str] | None = PrivateAttr(default=None)

    def get_home(self) -> Home:
        """Also while definitions load, when Dagster has yet to look variables up."""
        given = (self.home, self.database_url)
        return Home.at(*(v.get_value() if isinstance(v, dg.EnvVar) else v for v in given))

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator[Self]:
        with ExitStack() as self._stack:
            with self.plain_failures():
                self._project = self._stack.enter_context(Project(self.get_home()))
            if context.run:
                # It shows that the run is alive, which Dagster cannot know after a crash.
                self._project.locks.take(run_lock(context.run.run_id))
            if self._project.db.is_postgresql:
                self._project.db.execute(sa.text(KEEPALIVE))
            self._file_run = self._attempt = None
            try:
                yield self
            finally:
                # Dagster's own storage may have met an outage between two steps.
                if self._attempt:
                    if is_nearly_full(self._project.home.cache):
                        self._note_full_disk()
                    with suppress(Exception), self._excusing_outages():
                        self._project.files.last_id()

    @property
    def project(self) -> Project:
        return self._project

    @contextmanager
    def plain_failures(self) -> Iterator[None]:
        """A fault that has words for people shows without a stack of causes."""
        try:
            yield
        except Exception as error:
            if not (isinstance(error, TimeTilesError) or is_full_disk(error)):
                raise
            raise dg.Failure(in_words(error, self.get_home()), allow_retries=False) from None

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """For a run of one step. Such a fault fails it with its message, and no stack at all."""
        try:
            with self.plain_failures():
                yield
        except dg.Failure as failure:
            # Dagster lists the frames of any failure, and only this limit of Python's stops that.
            self._stack.callback(
                setattr, sys, "tracebacklimit", getattr(sys, "tracebacklimit", None)
            )
            sys.tracebacklimit = 0
            raise Refused(failure.description, allow_retries=False) from None

    @contextmanager
    def file_run(self, key: str, plan: RunPlan, log: logging.Logger) -> Iterator[FileRun]:
        """The steps of a run share one, so that a file is parsed once."""
        self._attempt = key, plan.run_id
        with self.plain_failures(), self._excusing_outages():
            if self._file_run is None:
                self._file_run = FileRun(self._project, key, plan, log)
                self._stack.callback(self._file_run.close)
            self._file_run.log_to(log)
            yield self._file_run

    @contextmanager
    def _excusing_outages(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if is_outage(error) and self._attempt:
                (key, run_id), self._attempt = self._attempt, None
                if is_full_disk(error) or is_nearly_full(self._project.home.cache):
                    self._note_full_disk()
                self._stack.close()
                _excuse(self._project.home, key, run_id, error)
            raise

    def _note_full_disk(self) -> None:
        if self._file_run:
            note_full_disk(self._project.home, self._file_run.file_id)


def _excuse(home: Home, key: str, run_id: str, error: Exception) -> None:
    """Wait a while for the database, to note that this attempt does not count."""
    deadline = time.monotonic() + OUTAGE_WAIT_SECONDS
    while time.monotonic() < deadline:
        try:
            with Project(home) as project:
                attempts.end_after_outage(project, project.files.by_key(key).id, run_id, error)
            return
        except Exception as again:
            if not is_outage(again):
                raise
            if is_nearly_full(home.root):
                return
        time.sleep(1)
