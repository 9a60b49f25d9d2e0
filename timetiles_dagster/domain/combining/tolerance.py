"""How near two events must be to be one."""

from datetime import timedelta
from typing import NamedTuple

ACROSS_A_CITY_KM = 40
ACROSS_A_COUNTRY_KM = 3_000
WIDEST_OFFSET = timedelta(hours=14)
LONGEST_SHIFT = timedelta(days=3)
"""Between the first days of two events that overlap, as when one counts a day of preparation."""


class Tolerance(NamedTuple):
    time: timedelta
    km: float
    by_title: bool

    @property
    def doubtful_time(self) -> timedelta:
        return self.time * (3 if self.by_title else 2)

    @property
    def doubtful_km(self) -> float:
        """The farthest that a doubtful pair lies apart. With titles to go by, at least a city."""
        return max(2 * self.km, ACROSS_A_CITY_KM * self.by_title)
