"""Whose turn it is. A dataset's files run one by one, in order of arrival.

So each is held against the schema that the one before it leaves. A file waits outside any run.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from enum import Enum, auto

from timetiles_dagster.domain.status import DISK_FULL, WRONG_SETTINGS, Status
from timetiles_dagster.project import Project, dataset_lock
from timetiles_dagster.state import attempts, transitions
from timetiles_dagster.state.transitions import LAUNCH_GRACE
from timetiles_dagster.store.files import File
from timetiles_dagster.store.tables import now

MOST_CLAIMS = 12
"""Of each kind, in one call. Dagster makes their runs one by one, within the sensor's tick."""
MOST_FOLLOWERS = 24
"""Runs that are queued behind another of their dataset. Dagster reads all at each look."""


class Lines:
    """The datasets at which a file stands in line: its own, and those that its sheets may join."""

    def __init__(self, project: Project) -> None:
        self._fed: dict[str, set[str]] = defaultdict(set)
        for sent_to, joined in project.jobs.other_datasets_fed():
            self._fed[sent_to].add(joined)

    def of(self, file: File) -> set[str]:
        return {file.dataset, *self._fed.get(file.dataset, ())}

    def sharing(self, names: set[str]) -> set[str]:
        """The datasets whose files stand in one of these lines."""
        return names | {sent_to for sent_to, joined in self._fed.items() if joined & names}


class _Kind(Enum):
    FIRST = auto()
    """Of its dataset's line."""
    RETRY = auto()
    FOLLOWER = auto()


class _Room:
    """Room for more runs. Each kind has its own, so that long lines hold up no other dataset."""

    def __init__(self, slots: int) -> None:
        self._slots = slots
        self.claimed, self.queued = Counter[_Kind](), Counter[_Kind]()

    def has(self, kind: _Kind) -> bool:
        most = MOST_FOLLOWERS if kind is _Kind.FOLLOWER else self._slots + 2 * MOST_CLAIMS
        return self.claimed[kind] < MOST_CLAIMS and self.queued[kind] < most


def with_those_ahead(project: Project, keys: Collection[str]) -> list[File]:
    """The pending files among these and all that they wait for, in order."""
    lines, wanted, found = Lines(project), set[str](), []
    for file in reversed(project.files.pending()):
        if file.key in keys or (wanted & lines.of(file) and _holds_up_others(project, file)):
            wanted |= lines.of(file)
            found.append(file)
    return found[::-1]


def must_wait(project: Project, file: File) -> bool:
    """Whether an earlier file has work left in one of its datasets, or one is being written to."""
    lines = Lines(project)
    own = lines.of(file)
    earlier = project.files.pending_before(file, lines.sharing(own))
    return any(_holds_up_others(project, each) for each in earlier) or _is_busy(project, own)


def claim_due(project: Project, in_runs: Mapping[str | None, bool], depth: int) -> list[File]:
    """Take the right to launch the files whose turn it is.

    Each dataset gets up to `depth` runs, for a queue that starts them one by one. `in_runs` has the
    keys that have a run already, each with whether that is in its dataset's queue. Only the front
    of each line is read, and only until enough datasets have a run.
    """
    for file in project.files.in_runs():
        attempts.record_crash_if_dead(project, file.id)
    lines, ahead, claimed = Lines(project), Counter[str](), list[File]()
    room, full = _Room(project.settings.concurrent_runs), set[str]()
    for file in project.files.pending_outside(full):
        if not room.has(_Kind.FIRST):
            break
        if is_held(project, file):
            continue
        own, is_retry = lines.of(file), attempts.is_retry(file)
        place = max(ahead[name] for name in own)
        kind = _Kind.FOLLOWER if place else _Kind.RETRY if is_retry else _Kind.FIRST
        is_queued = in_runs.get(file.key, False)
        is_due = not (file.key in in_runs or file.run_id) and file.due_at and file.due_at <= now()
        may_start = is_due and place < depth and room.has(kind)
        if may_start and (place or not _is_busy(project, own)) and claim(project, file):
            claimed.append(file)
            room.claimed[kind] += 1
            is_queued = True
        room.queued[kind] += is_queued
        if _holds_up_others(project, file):
            # A retry has a lane of its own, so no queue would keep a later file behind it.
            ahead.update(dict.fromkeys(own, 1 if is_queued and not is_retry else depth))
        if all(ahead[name] >= depth for name in own):
            full.add(file.dataset)
    return claimed


def claim(project: Project, file: File) -> bool:
    return project.files.claim(file, now() + LAUNCH_GRACE)


def is_held(project: Project, file: File) -> bool:
    """Whether a pending file waits for its dataset's settings to be mended. If so, it says so."""
    settings = project.settings
    if not settings.mistakes:
        return False
    if not (mistake := settings.mistake_in("datasets", file.dataset)):
        jobs = (job for job in project.jobs.of_file(file.id) if job.status is Status.PENDING)
        of_sheets = [settings.mistake_in("datasets", job.dataset or "") for job in jobs]
        mistake = of_sheets[0] if of_sheets and all(of_sheets) else None
    message = f"{file.name}: {mistake}"
    if mistake and (file.reason, file.message) != (WRONG_SETTINGS, message):
        transitions.postpone(project, file, None, WRONG_SETTINGS, message)
    return bool(mistake)


def is_stalled(project: Project, file: File) -> bool:
    """Whether it can go on only once somebody has mended the settings or the storage."""
    return file.outages >= attempts.ATTEMPTS or is_held(project, file)


def _holds_up_others(project: Project, file: File) -> bool:
    """Whether later files wait for it. One that may wait for long takes its place when it lands."""
    return file.reason != DISK_FULL and not is_stalled(project, file)


def _is_busy(project: Project, names: Iterable[str]) -> bool:
    datasets = filter(None, map(project.datasets.named, names))
    return not all(project.locks.is_free(dataset_lock(dataset.id)) for dataset in datasets)
