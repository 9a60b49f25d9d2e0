"""What a sheet asks of the store for its results. `stored.py` has the one in the database."""

from collections.abc import Iterable
from typing import TypeVar

import polars as pl

from timetiles_dagster.domain.events.moves import NO_MOVES
from timetiles_dagster.domain.place import Location, Place
from timetiles_dagster.stages.duplicates.prepared import PreparedRows
from timetiles_dagster.stages.results import StageResult

R = TypeVar("R", bound=StageResult)


class ResultStore:
    """Where a sheet's results are kept between runs. This one keeps nothing."""

    fingerprint = ""

    def __init__(self, moves: pl.DataFrame = NO_MOVES) -> None:
        self._moves = moves

    def moves(self) -> pl.DataFrame:
        """The ids that an upgrade has moved, each with the stored one that its row keeps."""
        return self._moves

    def load(self, kind: type[R]) -> R | None:
        return None

    def save(self, result: StageResult) -> None:
        pass

    def save_keys(self, keys: Iterable[pl.DataFrame]) -> str:
        """Gives the digest by which to load them."""
        return ""

    def load_keys(self, digest: str) -> pl.LazyFrame | None:
        return None

    def provider_answers(self, rows: PreparedRows) -> dict[Place, Location]:
        """The providers' answers that the sheet has had so far, under any settings."""
        return {}

    def distrust(self) -> None:
        """Drop all that it holds."""
