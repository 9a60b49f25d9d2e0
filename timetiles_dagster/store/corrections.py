"""`corrections`: who changed or hid which event, and who took that back."""

from collections.abc import Mapping
from datetime import datetime

from timetiles_dagster.domain.model import Model
from timetiles_dagster.store.records import Records
from timetiles_dagster.store.tables import corrections, now

column = corrections.c
HOLDS = column.cleared_at.is_(None)


class Correction(Model):
    id: int
    dataset_id: int
    event_id: str
    columns: dict[str, str]
    """The new value of each column of `data`, as JSON text."""
    fields: dict[str, str]
    """The new value of each of the event's own fields, as it was typed."""
    hides: bool
    corrected_by: str
    corrected_at: datetime
    cleared_by: str | None
    cleared_at: datetime | None


class Corrections(Records[Correction]):
    table = corrections
    record = Correction

    def of_dataset(self, dataset_id: int, *, cleared_too: bool = False) -> list[Correction]:
        """Oldest first."""
        return self.where(column.dataset_id == dataset_id, *([] if cleared_too else [HOLDS]))

    def hidden(self, dataset_id: int) -> dict[str, Correction]:
        """The corrections that hide an event, by its id."""
        return {each.event_id: each for each in self.of_dataset(dataset_id) if each.hides}

    def clear(self, dataset_id: int, event_id: str, by: str) -> None:
        own = corrections.update().filter_by(dataset_id=dataset_id, event_id=event_id)
        self.db.execute(own.where(HOLDS).values(cleared_by=by, cleared_at=now()))

    def move(self, dataset_id: int, new_ids: Mapping[str, str]) -> None:
        for each in self.of_dataset(dataset_id):
            if each.event_id in new_ids:
                self.update(each.id, event_id=new_ids[each.event_id])
