"""Where the rows of a sheet went."""

from typing import Self

from timetiles_dagster.domain.model import Model


class RowCounts(Model):
    read: int = 0
    created: int = 0
    updated: int = 0
    unchanged: int = 0
    duplicate: int = 0
    filtered: int = 0
    rejected: int = 0
    removed: int = 0
    """Events of earlier sheets that it took away. They are no rows, so they are beside the sum."""

    def __add__(self, other: Self) -> Self:
        return self.model_copy(update={name: n + getattr(other, name) for name, n in self})

    @property
    def adds_up(self) -> bool:
        fates = [n for name, n in self if name not in ("read", "removed")]
        return self.read == sum(fates) and min(fates) >= 0

    @property
    def landed(self) -> int:
        """Rows that stand for an event."""
        return self.created + self.updated + self.unchanged
