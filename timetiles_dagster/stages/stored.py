"""A job's stage results in the database, and its row keys beside the stored files."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import polars as pl
from polars.io.plugins import register_io_source
from pydantic import TypeAdapter

from timetiles_dagster.domain.columns.schema import Schema
from timetiles_dagster.domain.events.moves import NO_MOVES
from timetiles_dagster.domain.place import Location, Place
from timetiles_dagster.domain.status import Stage, Status
from timetiles_dagster.project import Project
from timetiles_dagster.settings.dataset import DatasetSettings
from timetiles_dagster.stages.digests import digest, file_digest, stages_version
from timetiles_dagster.stages.duplicates.prepared import NO_KEYS, PreparedRows
from timetiles_dagster.stages.geocoding.places import LOCATION, PARTS
from timetiles_dagster.stages.read.cells import SheetSource
from timetiles_dagster.stages.read.references import consulted_versions
from timetiles_dagster.stages.result_store import R, ResultStore
from timetiles_dagster.stages.results import (
    KINDS,
    DuplicatesResult,
    GeocodingResult,
    ReadResult,
    Results,
    StageResult,
)
from timetiles_dagster.stages.workspace import Workspace
from timetiles_dagster.store.events import Events
from timetiles_dagster.store.jobs import AssignedJob, IngestJob
from timetiles_dagster.store.moved_ids import MovedIds
from timetiles_dagster.store.results import parsed

NOT_IN_RESULTS = ("about", "match", "matching", "review", "checks")
"""Settings that change no result."""


def fingerprint(
    project: Project,
    job: AssignedJob,
    source: SheetSource,
    settings: DatasetSettings,
    known: Schema | None,
) -> str:
    """A digest of all that a sheet's results rest on. They hold for as long as it is the same."""
    stated = settings.model_dump(mode="json", exclude=set(NOT_IN_RESULTS), exclude_unset=True)
    return digest(
        stages_version(),
        job.file_sha256,
        job.sheet,
        source.options(settings).model_dump(mode="json"),
        stated,
        known and known.model_dump(mode="json"),
        consulted_versions(project.home, project.datasets, settings),
        [provider.name for provider in project.settings.geocoding.providers],
        0 if source.workspace.renews_ids else MovedIds(project.db, job.dataset_id).count_pairs(),
    )


class StoredResults(ResultStore):
    """A sheet keeps those that it landed with, and those of its latest reading."""

    def __init__(
        self,
        project: Project,
        job: AssignedJob,
        fingerprint: str,
        workspace: Workspace,
        *,
        afresh: bool = False,
    ) -> None:
        """With `afresh` it loads nothing, so that all is worked out again."""
        self._project, self._job, self._workspace = project, job, workspace
        self.fingerprint, self._afresh = fingerprint, afresh

    def moves(self) -> pl.DataFrame:
        moved = MovedIds(self._project.db, self._job.dataset_id)
        return NO_MOVES if self._workspace.renews_ids else moved.pairs()

    def load(self, kind: type[R]) -> R | None:
        result = None if self._afresh else _load(self._project, self._job, self.fingerprint, kind)
        # A question may come of a passing fault, such as a table that could not be fetched.
        return None if isinstance(result, ReadResult) and result.questions else result

    def save(self, result: StageResult) -> None:
        project, job, own = self._project, self._job, self.fingerprint
        with project.db.transaction():
            if isinstance(result, ReadResult):
                # Providers' answers cannot be worked out again, so they stay until it lands.
                project.results.keep_only(job.id, [own, job.fingerprint or ""], Stage.GEOCODING)
            if isinstance(result, GeocodingResult):
                earlier = _load(project, job, own, GeocodingResult)
                if earlier is None or earlier.found != result.found:
                    self._doubt(stage=Stage.EVENTS)
            project.results.put(
                job.id, result.model_dump_json(), fingerprint=own, stage=result.stage
            )

    def save_keys(self, keys: Iterable[pl.DataFrame]) -> str:
        draft = self._workspace.folder / f"{self._job.id}.parquet"
        stream = register_io_source(lambda *_hints: iter(keys), schema=NO_KEYS.schema)
        stream.sink_parquet(draft, compression_level=1, mkdir=True)
        keys_digest = file_digest(draft)
        self._project.blobs.put_row_keys(self._job.id, draft)
        return keys_digest

    def load_keys(self, digest: str) -> pl.LazyFrame | None:
        return _keys_of(self._project, self._job, digest)

    def provider_answers(self, rows: PreparedRows) -> dict[Place, Location]:
        """A provider's terms may have us delete its cache, which must not move events."""
        if (found := found_so_far(self._project, self._job.id)) is not None:
            return {place: at for place, at in found if at.precision == "address"}
        events, answers = Events(self._project.db, self._job.dataset_id), {}
        for batch in rows.kept(["id", *PARTS], quietly=True) if self._job.landed else ():
            held = events.written_by(self._job.id, batch["id"])
            located = held.filter(location_precision="address").join(batch, "id")
            pairs = located.select(pl.struct(PARTS), pl.struct(LOCATION)).unique()
            for parts, point in pairs.iter_rows():
                answers[Place(*parts.values())] = Location(*point.values())
        return answers

    def distrust(self) -> None:
        with self._project.db.transaction():
            self._doubt()

    def _doubt(self, **which: str) -> None:
        """Drop these results. Events that were made of them may now be out of date."""
        self._project.results.delete(self._job.id, fingerprint=self.fingerprint, **which)
        if self._project.jobs.get(self._job.id).fingerprint == self.fingerprint:
            self._project.jobs.update(self._job.id, fingerprint=None)


def stored_results(project: Project, job: IngestJob) -> Results:
    """The results for pages and checks: those it landed with or, unless completed, its latest."""
    sets: dict[str, dict[str, str]] = defaultdict(dict)
    for rests_on, stage, text in project.results.find(job.id):
        sets[rests_on][stage] = text
    landed = sets.pop(job.fingerprint or "", {})
    latest = next((each for each in sets.values() if Stage.READ in each), landed)
    chosen = landed if landed and job.status is Status.COMPLETED else latest
    found: list[Any] = [parsed(kind, chosen.get(kind.stage)) for kind in KINDS]
    return Results(*found)


def found_so_far(project: Project, job_id: int) -> list[tuple[Place, Location]] | None:
    """The sheet's located places, under any settings. None if no result tells."""
    stored = project.results.find(job_id, stage=Stage.GEOCODING)
    # This part alone, as another release may have written the rest in another shape.
    found = [answer for *_, text in stored for answer in json.loads(text)["found"]]
    return TypeAdapter(list[tuple[Place, Location]]).validate_python(found) if stored else None


def landed_keys(project: Project, job: IngestJob) -> pl.LazyFrame | None:
    """The row keys with which the sheet landed, if they are still there."""
    fates = _load(project, job, job.fingerprint or "", DuplicatesResult)
    return _keys_of(project, job, fates.keys_digest) if fates else None


def _load(project: Project, job: IngestJob, fingerprint: str, kind: type[R]) -> R | None:
    found = project.results.find(job.id, fingerprint=fingerprint, stage=kind.stage)
    return next((parsed(kind, text) for *_, text in found), None)


def _keys_of(project: Project, job: IngestJob, keys_digest: str) -> pl.LazyFrame | None:
    path = project.blobs.row_keys(job.id)
    if path is None or file_digest(path) != keys_digest:
        return None
    keys = pl.scan_parquet(path, glob=False, hive_partitioning=False)
    return keys if keys.collect_schema() == NO_KEYS.schema else None
