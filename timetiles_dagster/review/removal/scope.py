"""What a purge or a delete takes and what it leaves, in words for whoever must agree to it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.files.names import slug
from timetiles_dagster.domain.status import WITHDRAWN
from timetiles_dagster.domain.transforms.enrichment_options import Lookup
from timetiles_dagster.intake.uploads import uploads_like
from timetiles_dagster.project import Project
from timetiles_dagster.stages.combining.standing import combined_from, obstacle, recipe_of
from timetiles_dagster.store.datasets import Dataset
from timetiles_dagster.store.files import File

MOST_NAMED = 10


class Removal(NamedTuple):
    files: list[File]
    """Those that go."""
    shared: list[File]
    """Those that lose their sheets in the dataset, and stay for other datasets."""
    dataset: Dataset | None

    @property
    def touched(self) -> list[File]:
        return [*self.files, *self.shared]


def of_files(project: Project, keys: Sequence[str]) -> Removal:
    if not keys:
        raise UsageError("Name a file by its key. `timetiles status` lists recent keys.")
    return Removal(_with_twins(project, list(map(project.files.by_key, keys))), [], None)


def of_dataset(project: Project, dataset: Dataset) -> Removal:
    own, shared = list[File](), list[File]()
    for file in project.files.of_dataset(dataset.id, dataset.name):
        counting = (job for job in project.jobs.of_file(file.id) if job.status not in WITHDRAWN)
        feeds_others = any((job.dataset or file.dataset) != dataset.name for job in counting)
        (shared if feeds_others else own).append(file)
    return Removal(_with_twins(project, own), shared, dataset)


def check_reach(project: Project, removal: Removal) -> None:
    """Refuse a removal whose content would stay in a combined dataset that cannot be changed."""
    losing = [job.dataset_id for file in removal.files for job in project.jobs.of_file(file.id)]
    losing += [removal.dataset.id] if removal.dataset else []
    for combined in combined_from(project, losing):
        if (recipe := recipe_of(project, combined.name)) and (cause := obstacle(project, recipe)):
            raise UsageError(
                f'Nothing was removed, as "{combined.name}" would keep its copy. {cause}\n'
                f"Mend that, or run `timetiles datasets delete {combined.name}`. Then try again."
            )


def keeping_their_bytes(project: Project, files: Sequence[File]) -> list[File]:
    """The other receipts that share a stored copy with these."""
    ids = {file.id for file in files}
    return [each for each in project.files.with_bytes_of(files) if each.id not in ids]


def freed(project: Project, files: Sequence[File]) -> dict[str, int]:
    """The stored copies that no other receipt needs: each one's size, by its hash."""
    kept = {each.sha256 for each in keeping_their_bytes(project, files)}
    return {file.sha256: file.size for file in files if file.sha256 not in kept}


def what_goes(project: Project, removal: Removal) -> list[str]:
    lines = []
    if dataset := removal.dataset:
        count = project.datasets.count_events(dataset.id)
        lines.append(f"The dataset {dataset.name}, with its history. Events: {count:,}.")
        for combined in combined_from(project, [dataset.id]):
            lines.append(f"What {combined.name} has from it.")
    if removal.files:
        keys = _listed(file.key for file in removal.files)
        lines.append(f"The import, the stored copy and all records of: {keys}.")
    if originals := uploads_like(project.home, freed(project, removal.files)):
        paths = (str(path.relative_to(project.home.root)) for path in originals.values())
        lines.append(f"The original in the upload folder: {_listed(paths)}.")
    return lines


def what_stays(project: Project, removal: Removal) -> list[str]:
    lines, settings = [], project.settings
    if shared := _listed(file.key for file in removal.shared):
        lines.append(
            f"A file that also feeds another dataset keeps its stored copy, with all its sheets: "
            f"{shared}. `timetiles purge` deletes that."
        )
    if twins := _listed(file.key for file in keeping_their_bytes(project, removal.files)):
        lines.append(f"The same bytes also came as {twins}, which keeps them. Purge that too.")
    if sources := _listed(f.source for f in removal.touched if f.source in settings.sources):
        lines.append(f"What a source still offers may come again. Delete it there: {sources}.")
    names = [removal.dataset.name] if removal.dataset else []
    names += [job.dataset or "" for f in removal.files for job in project.jobs.of_file(f.id)]
    if readers := _listed(looking_up(project, set(names))):
        lines.append(f"Values that were looked up stay until you rebuild: {readers}.")
    if removal.dataset and (stated := settings.stated(removal.dataset.name)):
        lines.append(f"timetiles.yaml still has settings for {removal.dataset.name}.")
        lines += ["As long as they have `combine`, it is made anew."] * ("combine" in stated)
    return lines


def looking_up(project: Project, names: set[str]) -> Iterator[str]:
    """The datasets whose transforms consult one of these."""
    settings = project.settings
    for reader in sorted({*settings.datasets, *(each.name for each in project.datasets.where())}):
        steps = settings.for_intake(reader).transforms
        if names & {slug(s.dataset) for s in steps if isinstance(s, Lookup) and s.dataset}:
            yield reader


def _with_twins(project: Project, files: list[File]) -> list[File]:
    """A receipt of the same bytes that counts for nothing would only keep the stored copy."""
    twins = (each for each in keeping_their_bytes(project, files) if each.status in WITHDRAWN)
    return [file for _, file in sorted({file.id: file for file in (*files, *twins)}.items())]


def _listed(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    more = len(distinct) - MOST_NAMED
    return ", ".join(distinct[:MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
