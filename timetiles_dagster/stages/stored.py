"""A job's stage results in the database, and its row keys beside the stored files."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import polars as pl
from pydantic import ValidationError

from timetiles_dagster.domain.columns.schema import Schema
from timetiles_dagster.domain.place import Location, Place
from timetiles_dagster.domain.status import Stage
from timetiles_dagster.project import Project
from timetiles_dagster.settings.dataset import DatasetSettings
from timetiles_dagster.stages.digests import digest, file_digest, stages_version
from timetiles_dagster.stages.duplicates.prepared import NO_KEYS, PreparedRows
from timetiles_dagster.stages.geocoding.places import LOCATION, PARTS
from timetiles_dagster.stages.read.cells import SheetSource
from timetiles_dagster.stages.read.references import consulted_versions
from timetiles_dagster.stages.results import (
    KINDS,
    DuplicatesResult,
    GeocodingResult,
    ReadResult,
    Results,
    StageResult,
)
from timetiles_dagster.stages.scratch_batches import ScratchBatches
from timetiles_dagster.stages.sheet import R, ResultStore
from timetiles_dagster.stages.workspace import Workspace
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.jobs import AssignedJob, IngestJob
from timetiles_dagster.store.results import StoredResult

NO_BEARING = ("match", "review", "checks")
"""Settings that change no result."""


def fingerprint(
    project: Project,
    job: AssignedJob,
    source: SheetSource,
    settings: DatasetSettings,
    known: Schema | None,
) -> str:
    """Of all that a sheet's results rest on. They hold for as long as it is the same."""
    stated = settings.model_dump(mode="json", exclude=set(NO_BEARING), exclude_unset=True)
    return digest(
        stages_version(),
        job.file_sha256,
        job.sheet,
        source.options(settings).model_dump(mode="json"),
        stated,
        known and known.model_dump(mode="json"),
        consulted_versions(project.home, project.datasets, settings),
        [provider.name for provider in project.settings.geocoding.providers],
    )


class StoredResults(ResultStore):
    def __init__(
        self, project: Project, job: AssignedJob, fingerprint: str, workspace: Workspace
    ) -> None:
        self._project, self._job, self._workspace = project, job, workspace
        self.fingerprint = fingerprint

    def load(self, kind: type[R]) -> R | None:
        stored = self._project.results.get(self._job.id, kind.stage)
        result = (
            _parsed(kind, stored) if stored and stored.fingerprint == self.fingerprint else None
        )
        # A question may come of a passing fault, such as a table that could not be fetched.
        return None if isinstance(result, ReadResult) and result.questions else result

    def save(self, result: StageResult) -> None:
        project, job = self._project, self._job
        with project.db.transaction():
            if isinstance(result, GeocodingResult) and self._moves_events(result):
                project.results.restamp(job.id, self.fingerprint, "", Stage.EVENTS)
                project.jobs.update(job.id, fingerprint=None)
            stored = StoredResult(self.fingerprint, result.model_dump_json())
            project.results.put(job.id, result.stage, stored)

    def save_keys(self, keys: Iterable[pl.DataFrame]) -> str:
        scratch = ScratchBatches(replace(self._workspace, on_progress=lambda _rows: None))
        for frame in keys:
            scratch.add(frame)
        draft = self._workspace.folder / f"{self._job.id}.parquet"
        (scratch.scan() if scratch.height else NO_KEYS.lazy()).sink_parquet(
            draft, compression_level=1
        )
        scratch.discard()
        keys_digest = file_digest(draft)
        self._project.blobs.put_row_keys(self._job.id, draft)
        return keys_digest

    def load_keys(self, digest: str) -> pl.LazyFrame | None:
        return _keys_of(self._project, self._job, digest)

    def provider_answers(self, rows: PreparedRows) -> dict[Place, Location]:
        """A provider's terms may have us delete its cache, which must not move events."""
        stored = self._project.results.get(self._job.id, Stage.GEOCODING)
        if earlier := _parsed(GeocodingResult, stored):
            return {place: at for place, at in earlier.found if at.precision == "address"}
        events, answers = Events(self._project.db, self._job.dataset_id), {}
        for batch in rows.kept(PARTS, quietly=True) if self._job.landed else ():
            held = events.written_by(self._job.id, batch["id"])
            located = held.filter(location_precision="address").join(batch, "id")
            for each in located.select(pl.struct(PARTS), pl.struct(LOCATION)).unique().iter_rows():
                answers[Place(*each[0].values())] = Location(*each[1].values())
        return answers

    def distrust(self) -> None:
        with self._project.db.transaction():
            self._project.results.restamp(self._job.id, self.fingerprint, "")
            self._project.jobs.update(self._job.id, fingerprint=None)

    def _moves_events(self, places: GeocodingResult) -> bool:
        earlier = self.load(GeocodingResult)
        return earlier is None or earlier.found != places.found


def stored_results(project: Project, job: IngestJob) -> Results:
    """For pages and checks: those of the sheet's latest reading, whether or not they still hold."""
    stored = project.results.of_job(job.id)
    if not (read := stored.get(Stage.READ)):
        return Results()
    alike = {stage: each for stage, each in stored.items() if each.fingerprint == read.fingerprint}
    found: list[Any] = [_parsed(kind, alike.get(kind.stage)) for kind in KINDS]
    return Results(*found)


def landed_keys(project: Project, job: IngestJob) -> pl.LazyFrame | None:
    """The row keys with which the sheet landed, if they are still there."""
    stored = project.results.get(job.id, Stage.DUPLICATES)
    fates = _parsed(DuplicatesResult, stored)
    if not (stored and fates and stored.fingerprint == job.fingerprint):
        return None
    return _keys_of(project, job, fates.keys_digest)


def _keys_of(project: Project, job: IngestJob, keys_digest: str) -> pl.LazyFrame | None:
    path = project.blobs.row_keys(job.id)
    if path is None or file_digest(path) != keys_digest:
        return None
    return pl.scan_parquet(path, glob=False, hive_partitioning=False)


def _parsed(kind: type[R], stored: StoredResult | None) -> R | None:
    """None too for one that another release wrote in another shape."""
    try:
        return kind.model_validate_json(stored.json) if stored else None
    except ValidationError:
        return None
