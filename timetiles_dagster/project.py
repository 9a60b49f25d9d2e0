"""The one place that wires home, settings and store together."""

from functools import cached_property
from typing import Self

from timetiles_dagster.domain.about import Credits
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.loading import sound_settings
from timetiles_dagster.settings.model import Settings
from timetiles_dagster.settings.workers import WorkerSettings
from timetiles_dagster.store.alerts import Alerts
from timetiles_dagster.store.blobs import Blobs, open_blobs
from timetiles_dagster.store.connection.database import Database
from timetiles_dagster.store.connection.locks import Locks
from timetiles_dagster.store.corrections import Corrections
from timetiles_dagster.store.datasets import Dataset, Datasets
from timetiles_dagster.store.dead_letters import DeadLetters
from timetiles_dagster.store.decisions import Decisions
from timetiles_dagster.store.files import Files
from timetiles_dagster.store.geocodes import Geocodes
from timetiles_dagster.store.jobs import IngestJobs
from timetiles_dagster.store.migrate import migrate
from timetiles_dagster.store.results import StageResults
from timetiles_dagster.store.rulings import Rulings
from timetiles_dagster.store.schemas import Schemas


class Project:
    def __init__(self, home: Home | None = None) -> None:
        self.home = home or Home.from_environment()
        self.home.create()
        self.sound_settings = sound_settings(self.home.settings_file)
        """Read once, so that a run works by one version of them, and first, for their secrets."""
        self.db = Database(self.home)
        self.locks = Locks(self.db)
        try:
            migrate(self.db, self.locks)
            self._refresh_stale_views()
        except BaseException:
            self.close()
            raise
        self.files = Files(self.db)
        self.jobs = IngestJobs(self.db)
        self.results = StageResults(self.db)
        self.datasets = Datasets(self.db)
        self.schemas = Schemas(self.db)
        self.letters = DeadLetters(self.db)
        self.alerts = Alerts(self.db)
        self.geocodes = Geocodes(self.db)
        self.decisions = Decisions(self.db)
        self.corrections = Corrections(self.db)
        self.rulings = Rulings(self.db)

    def _refresh_stale_views(self) -> None:
        for dataset_id in Datasets(self.db).with_stale_views():
            # This imports polars, which the process that forks runs must not.
            from timetiles_dagster.store.views import refresh_view

            refresh_view(self.db, dataset_id, is_patient=False)

    @cached_property
    def settings(self) -> Settings:
        """Raises for a mistake that concerns all files."""
        settings = self.sound_settings
        settings.check()
        if settings.workers:
            settings.workers.check_needs(self.home)
        return settings

    @property
    def workers(self) -> WorkerSettings:
        if self.settings.workers is None:
            raise UsageError(
                f"{self.home.settings_file} has no `workers` setting. "
                "A worker needs the same timetiles.yaml as the machine that runs `timetiles up`."
            )
        return self.settings.workers

    @cached_property
    def blobs(self) -> Blobs:
        return open_blobs(self.home, self.settings.workers)

    def credits(self, dataset: Dataset) -> Credits:
        return self.sound_settings.credits(dataset.name, dataset.members)

    def reread_settings(self) -> None:
        """Read timetiles.yaml again, for whoever has just changed it."""
        self.sound_settings = sound_settings(self.home.settings_file)
        vars(self).pop("settings", None)

    def check_settings(self) -> None:
        """Raise for a mistake that concerns all files, before the caller changes anything."""
        _ = self.settings

    def close(self) -> None:
        if "blobs" in vars(self):
            self.blobs.close()
        self.locks.release_all()
        self.db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()


def dataset_lock(dataset_id: int) -> str:
    return f"dataset {dataset_id}"


def file_lock(file_id: int) -> str:
    return f"file {file_id}"


def reporting_lock(dataset_id: int) -> str:
    return f"reporting {dataset_id}"


def run_lock(run_id: str) -> str:
    return f"run {run_id}"


def source_lock(name: str) -> str:
    return f"source {name}"
