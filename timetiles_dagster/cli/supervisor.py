"""Keep the services of `timetiles up` running, and say in plain lines what they do."""

import signal
import socket
import time
from contextlib import suppress
from datetime import datetime
from functools import partial

import httpx

from timetiles_dagster.cli.output import errors, say
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.wording import sheet_label
from timetiles_dagster.outputs.overview import sheet_report
from timetiles_dagster.project import Project
from timetiles_dagster.review.alert_delivery import send_at_once
from timetiles_dagster.runner.children import start_child, stop_child
from timetiles_dagster.settings.home import Home, private
from timetiles_dagster.store.connection.outages import is_outage, outage_in_words
from timetiles_dagster.store.disk import full_disk_in_words, is_nearly_full
from timetiles_dagster.store.tables import now

RUNNER = "timetiles_dagster.cli.service"
RESTART_SECONDS = 5
QUIET_SECONDS = 6 * 3600
"""Between two alerts on a full disk."""
RELOAD_SECONDS = 30
LOG_BYTES = 20 << 20


def supervise(
    home: Home,
    services: dict[str, list[str]],
    environment: dict[str, str],
    address: tuple[str, int],
    greeting: str,
) -> None:
    for stop in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    with open(home.service_log, "ab", opener=private) as log:
        start = partial(start_child, RUNNER, output=log, env=environment)
        children = {name: start(*args) for name, args in services.items()}
        news = _News(home)
        try:
            with suppress(KeyboardInterrupt):
                while True:
                    time.sleep(2 if not greeting else 0.3)
                    if greeting and _answers(address):
                        say(greeting)
                        greeting = ""
                        if not _has_loaded(address):
                            say(
                                f"Dagster cannot load TimeTiles, so nothing runs. See {log.name}",
                                "red",
                                errors,
                            )
                    news.tell()
                    if not greeting and news.has_new_dataset():
                        # The UI loads the definitions only when it is told to.
                        _ask(address, "mutation { reloadWorkspace { __typename } }")
                    if home.service_log.exists() and home.service_log.stat().st_size > LOG_BYTES:
                        log.truncate(0)
                    for name, child in children.items():
                        if child.poll() is not None:
                            say(
                                f"{name} stopped, and is started again. See {log.name}",
                                "yellow",
                                errors,
                            )
                            time.sleep(RESTART_SECONDS)
                            children[name] = start(*services[name])
        finally:
            for child in children.values():
                stop_child(child, patience=20)


class _News:
    """A line for each sheet that ends, and one when the settings or the database go wrong."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._since: datetime = now()
        self._trouble = ""
        self._quiet_until = 0.0
        self._datasets: set[tuple[str, str]] | None = None
        self._shown: set[tuple[str, str]] | None = None
        self._shown_at = 0.0

    def has_new_dataset(self) -> bool:
        """Or one with a new source. Many that come at once count as one."""
        if self._datasets == self._shown or time.monotonic() < self._shown_at + RELOAD_SECONDS:
            return False
        self._shown, self._shown_at = self._datasets, time.monotonic()
        return True

    def tell(self) -> None:
        if is_nearly_full(self._home.root) and time.monotonic() > self._quiet_until:
            self._quiet_until = time.monotonic() + QUIET_SECONDS
            words = f"{full_disk_in_words(self._home.root)} Files wait until then."
            say(words, "yellow", errors)
            send_at_once(self._home, "The disk is full", words)
        trouble = ""
        try:
            with Project(self._home) as project:
                self._tell_sheets(project)
                self._datasets = set(project.datasets.with_sources())
                self._shown = self._datasets if self._shown is None else self._shown
                trouble = "\n".join(mistake.text for mistake in project.sound_settings.mistakes)
        except Exception as error:
            if not isinstance(error, UsageError) and not is_outage(error):
                raise
            cause = (
                str(error) if isinstance(error, UsageError) else outage_in_words(error, self._home)
            )
            trouble = f"{cause}\nFiles wait until that is mended."
        if trouble != self._trouble:
            say(trouble or "Working again.", "yellow", errors)
            self._trouble = trouble

    def _tell_sheets(self, project: Project) -> None:
        for job in project.jobs.finished_since(self._since):
            self._since = max(self._since, job.finished_at or self._since)
            counts = ", ".join(
                f"{count:,} {name}" for name, count in sheet_report(job).rows if count
            )
            where = f" in {job.dataset}" if job.dataset else ""
            summary = f"{sheet_label(job.file_name, job.sheet)}: {job.status}{where}. {counts}"
            say(job.message or summary, "yellow" if job.message else None)


def _answers(address: tuple[str, int]) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(address) == 0


def _has_loaded(address: tuple[str, int]) -> bool:
    return b'"assetNodes":[]' not in _ask(address, "{ assetNodes { id } }")


def _ask(address: tuple[str, int], query: str) -> bytes:
    url = "http://{}:{}/graphql".format(*address)
    with suppress(httpx.HTTPError):
        return httpx.post(url, json={"query": query}, timeout=60, trust_env=False).content
    return b""
