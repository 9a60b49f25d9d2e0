"""`pair_rulings`: who said that two events of a combined dataset's members are one, or two."""

from datetime import datetime

from timetiles_dagster.domain.model import Model
from timetiles_dagster.store.records import Records
from timetiles_dagster.store.tables import pair_rulings

column = pair_rulings.c


class PairRuling(Model):
    id: int
    dataset_id: int
    member_id: int
    event_id: str
    other_member_id: int
    other_event_id: str
    joins: bool | None
    """None takes the earlier ones on this pair back. A pair is always in the same order."""
    decided_by: str
    decided_at: datetime

    @property
    def ends(self) -> list[tuple[int, str]]:
        """Each member's id, with that of its event."""
        return [(self.member_id, self.event_id), (self.other_member_id, self.other_event_id)]


class Rulings(Records[PairRuling]):
    table = pair_rulings
    record = PairRuling

    def of_dataset(self, dataset_id: int) -> list[PairRuling]:
        """Oldest first."""
        return self.where(column.dataset_id == dataset_id)

    def on_member(self, member_id: int) -> list[PairRuling]:
        return self.where((column.member_id == member_id) | (column.other_member_id == member_id))

    def last_id(self, dataset_id: int) -> int:
        return next((each.id for each in self.latest(1, column.dataset_id == dataset_id)), 0)
