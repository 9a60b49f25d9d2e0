"""Saying in a few words which rows were skipped, and what was replaced."""

from collections.abc import Sequence

from timetiles_dagster.readers.shape.rows import Row

REPLACED_CHARACTERS = (
    "Replaced NUL or half of a surrogate pair, which databases refuse, with U+FFFD."
)

_NAMED_ROWS = 5
_EXCERPT = 60


class RowTally:
    """Counts rows of one sort, and remembers the first few."""

    def __init__(self) -> None:
        self._first: list[int] = []
        self._count = 0

    def add(self, numbers: Sequence[int]) -> None:
        self._first += numbers[: _NAMED_ROWS - len(self._first)]
        self._count += len(numbers)

    def notes(self, template: str) -> list[str]:
        if not self._count:
            return []
        rows = ("row " if self._count == 1 else "rows ") + ", ".join(map(str, self._first))
        rest = self._count - len(self._first)
        return [template.format(f"{rows} and {rest:,} more" if rest else rows)]


def skipped(rows: Sequence[Row], where: str) -> list[str]:
    if not rows:
        return []
    first, last = rows[0], rows[-1]
    span = f"row {first.number}" if first is last else f"rows {first.number} to {last.number}"
    text = " ".join(first.cells.values())
    excerpt = text if len(text) <= _EXCERPT else f"{text[:_EXCERPT]}…"
    return [f"Skipped {span} {where}: {excerpt!r}{'' if first is last else ' and what follows'}."]
