"""The greatest value of a column: of one sheet, and of all that have landed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from typing import Literal, Self
from zoneinfo import ZoneInfo

from timetiles_dagster.domain.model import Model

Order = Literal["date", "number", "text"]


class Mark(Model):
    text: str
    """As the feed wrote it."""
    number: Decimal | None = None
    moment: datetime | None = None
    zone: str | None = None
    """Of a moment that has none of its own, if the dataset says."""

    @classmethod
    def stated(cls, text: str) -> Self:
        """A mark from the settings: a plain number, an ISO date, or else text."""
        if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text):
            return cls(text=text, number=Decimal(text))
        with suppress(ValueError):
            return cls(text=text, moment=datetime.fromisoformat(text))
        return cls(text=text)

    @property
    def rank(self) -> tuple[datetime | Decimal | None, str]:
        """The sort key among marks of one order. The text breaks a tie, so arrival does not."""
        if self.moment is None:
            return self.number, self.text
        own = self.moment.tzinfo or (ZoneInfo(self.zone) if self.zone else UTC)
        return self.moment.replace(tzinfo=own, fold=0), self.text


class Greatest(Model):
    """A sheet's greatest value in each order, as one small sheet cannot tell which is meant."""

    marks: dict[Order, Mark] = {}
    counts: dict[Order, int] = {}
    """How many cells have a place in each order. All have one as text."""
    other_columns: list[str] | None = None
    """If it has rows but not the column: those with the nearest names."""

    def __add__(self, other: "Greatest") -> "Greatest":
        marks, counts = dict(self.marks), dict(self.counts)
        for order, mark in other.marks.items():
            marks[order] = max(marks.get(order, mark), mark, key=lambda each: each.rank)
        for order, count in other.counts.items():
            counts[order] = counts.get(order, 0) + count
        # One sheet that has the column shows that its name is right.
        lacks = None if counts else self.other_columns or other.other_columns
        return Greatest(marks=marks, counts=counts, other_columns=lacks)

    @property
    def order(self) -> Order:
        """The order that most cells fit, so a stray word among numbers or dates changes nothing."""
        cells = self.counts.get("text", 0)
        if self.counts.get("date", 0) * 2 >= cells > 0:
            return "date"
        return "number" if self.counts.get("number", 0) * 2 >= cells > 0 else "text"


def greatest_of_all(parts: Iterable[Greatest]) -> Greatest:
    return sum(parts, Greatest())
