"""`datasets`: the settings in force and the remembered answers."""

from collections.abc import Collection
from datetime import datetime
from difflib import get_close_matches
from typing import Any

import sqlalchemy as sa

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.files.names import slug
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.wording import half_reworked
from timetiles_dagster.store.records import Records
from timetiles_dagster.store.tables import (
    datasets,
    event_originals,
    events,
    ingest_files,
    ingest_jobs,
)


class Combining(Model):
    """How a combined dataset stands."""

    combine: list[str]
    matching: dict[str, Any] = {}
    members: dict[str, int] = {}
    """The ids of those that its events name."""
    basis: str | None = None
    """A digest of what the index rests on. None while its events are being written."""
    spellings: str | None = None
    revisions: dict[str, int] = {}
    """Of each member, as far as it has been followed."""
    decisions: str | None = None
    """A digest of people's rulings, and of what they have hidden."""
    index: list[str] = []
    """The digests of its files."""
    timed_columns: list[str] = []
    joined: int = 0
    """How many events have several members."""
    left_out: dict[str, int] = {}
    doubtful: int = 0
    likeliest: list[dict[str, str]] = []
    """The first of the doubtful pairs."""


class Dataset(Model):
    id: int
    name: str
    settings: dict[str, Any]
    answers: dict[str, Any]
    identity: str | None
    """How its events' ids were made."""
    revision: int
    """Rises with each event that is written or deleted."""
    rework_pending: bool
    """Set while its events are being worked out again, so that a crash leaves a trace."""
    created_at: datetime
    view: dict[str, Any] | None
    """What `store/views` has made."""
    view_is_stale: bool
    feed_key: str
    combining: Combining | None

    @property
    def members(self) -> dict[str, int]:
        """The ids of the datasets that it combines, by name."""
        return self.combining.members if self.combining else {}

    @property
    def is_settled(self) -> bool:
        return not self.rework_pending and not (self.combining and self.combining.basis is None)

    @property
    def view_name(self) -> str | None:
        return self.view["name"] if self.view else None


class Datasets(Records[Dataset]):
    table = datasets
    record = Dataset

    def named(self, name: str) -> Dataset | None:
        return self.first(datasets.c.name == name)

    def named_or_combined(self, names: Collection[str | None]) -> list[Dataset]:
        return self.where(datasets.c.name.in_(names) | datasets.c.combining.is_not(None))

    def by_name(self, typed: str) -> Dataset:
        if found := self.named(slug(typed)):
            return found
        names = [dataset.name for dataset in self.where()]
        nearest = get_close_matches(typed, names, n=1)
        hint = f'Did you mean "{nearest[0]}"?' if nearest else "`timetiles status` lists them."
        raise UsageError(f'There is no dataset "{typed}". {hint}')

    def whole(self, typed: str) -> Dataset:
        """For whoever takes events out, which must not be half of a rework."""
        dataset = self.by_name(typed)
        if dataset.rework_pending:
            raise UsageError(half_reworked(dataset.name))
        return dataset

    def count_events(self, dataset_id: int) -> int:
        count = sa.select(sa.func.count()).where(events.c.dataset_id == dataset_id)
        return int(self.db.execute(count).scalar_one())

    def next_revision(self, dataset_id: int, step: range) -> None:
        """The connection may not be the one that holds the lock, so it checks what it expects."""
        as_expected = datasets.c.id == dataset_id, datasets.c.revision == step.start
        update = datasets.update().where(*as_expected).values(revision=step.stop)
        if step and not self.db.execute(update).rowcount:
            raise RuntimeError("Another process has written to the dataset meanwhile.")

    def rename_member(self, old: str, new: str) -> None:
        for each in self.where():
            if each.combining and old in each.combining.combine:
                combine = [new if name == old else name for name in each.combining.combine]
                self.update(
                    each.id, combining=each.combining.model_copy(update={"combine": combine})
                )

    def with_sources(self) -> list[tuple[str, str]]:
        """Each dataset's name, once for each source that it has had a file from."""
        query = sa.select(datasets.c.name, ingest_files.c.source).distinct()
        joined = query.select_from(ingest_jobs.join(ingest_files).join(datasets))
        return list(map(tuple, self.db.execute(joined)))

    def newest_files(self) -> dict[str, datetime]:
        """When the newest file that has landed in each, or in one of its members, was received."""
        query = sa.select(datasets.c.name, sa.func.max(ingest_files.c.received_at))
        joined = query.select_from(ingest_jobs.join(ingest_files).join(datasets))
        landed = joined.where(ingest_jobs.c.landed).group_by(datasets.c.name)
        newest: dict[str, datetime] = dict(self.db.execute(landed).all())
        for each in self.named_or_combined([]):
            if of_members := [newest[name] for name in each.members if name in newest]:
                newest[each.name] = max(of_members)
        return newest

    def with_stale_views(self) -> list[int]:
        return list(
            self.db.execute(sa.select(datasets.c.id).where(datasets.c.view_is_stale)).scalars()
        )

    def half_reworked(self) -> list[Dataset]:
        """Or with a correction that is not yet to be seen."""
        unshown = sa.select(event_originals.c.dataset_id).where(~event_originals.c.is_shown)
        return self.where(datasets.c.rework_pending | datasets.c.id.in_(unshown))
