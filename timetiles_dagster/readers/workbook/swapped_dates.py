"""Dates that a spreadsheet of another locale read the wrong way round.

It made date cells of `08/03/2024`, with day and month swapped, and left `13/03/2024` as text.
"""

from collections.abc import Iterable, Iterator

import polars as pl

from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.domain.question import Question
from timetiles_dagster.readers.shape.header import Header
from timetiles_dagster.readers.shape.rows import field
from timetiles_dagster.readers.workbook.swap_evidence import (
    DATE_CELL,
    SWAPPED,
    is_nearer_swapped,
    is_swapped,
    may_be_swapped,
    readings,
)


class SwappedDates:
    def __init__(self, header: Header, answer: bool | None) -> None:
        """`answer` says whether a column that looks half swapped is."""
        self._header, self._answer = header, answer
        self.notes: list[str] = []
        self.question: Question | None = None

    def mended(self, grids: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        """Batches are held back until each column has shown that it is sound, as most soon do."""
        grids, held = iter(grids), []
        suspects: list[int] | None = None
        for grid in grids if self._answer is not False else ():
            held.append(grid)
            data = self._data(grid)
            if data.height:
                columns = _dated(data) if suspects is None else suspects
                suspects = [at for at in columns if may_be_swapped(data[field(at)])]
                if not suspects:
                    break
        fields = [field(at) for at in self._to_swap(held, suspects)] if suspects else []
        for grid in held:
            yield grid.with_columns(pl.col(name).str.replace(DATE_CELL, SWAPPED) for name in fields)
        yield from grids

    def _data(self, grid: pl.DataFrame) -> pl.DataFrame:
        return grid.filter(pl.col(ROW) >= self._header.first_data_row)

    def _to_swap(self, grids: list[pl.DataFrame], suspects: list[int]) -> list[int]:
        data = pl.concat(self._data(grid).select(ROW, *map(field, suspects)) for grid in grids)
        columns = {at: readings(data[field(at)]) for at in suspects}
        changed = {
            at: days for at, days in columns.items() if (days["kept"] != days["swapped"]).any()
        }
        mixed = {at: days for at, days in changed.items() if days["text"].count()}
        if not mixed:
            return []
        # One program opened the whole sheet, so a column that shows it speaks for the others.
        verdicts = {self._answer} if self._answer else set(map(is_swapped, mixed.values())) - {None}
        days = next(iter(mixed.values()))
        example = days.with_columns(data[ROW]).filter(pl.col("kept") != pl.col("swapped"))
        kept, swapped, row = example.select("kept", "swapped", ROW).row(0)
        if verdicts == {False}:
            self.notes.append(
                f"{self._named(mixed)} has date cells with days up to 12 beside dates as text. "
                "They fit as they stand, so day and month are not taken for swapped."
            )
            return []
        # An end that happens to have no day past 12 belongs with its start.
        mended = days.select(text=pl.coalesce("text", "swapped"))
        others = [
            at
            for at in changed.keys() - mixed.keys()
            if is_nearer_swapped(changed[at].with_columns(mended))
        ]
        named = self._named([*mixed, *others])
        self.notes.append(
            f"{named}: day and month of the date cells were swapped by a spreadsheet of another "
            f"locale, and are read the other way round. In row {row}, {kept} is {swapped}."
        )
        if verdicts != {True}:
            self.question = Question(
                reason="swapped_dates",
                text=f"{named} has date cells only for days up to 12, and text for the others. A "
                "spreadsheet of another locale may have swapped their day and month: row "
                f"{row} holds {kept} and may mean {swapped}.",
                choices={
                    "swapped_dates=true": f"{swapped.day} {swapped:%B}",
                    "swapped_dates=false": f"{kept.day} {kept:%B}",
                },
            )
        return [*mixed, *others]

    def _named(self, columns: Iterable[int]) -> str:
        names = (self._header.names.get(at, f"column_{at + 1}") for at in columns)
        return "The column " + ", and ".join(f'"{name}"' for name in names)


def _dated(grid: pl.DataFrame) -> list[int]:
    """The columns in which a cell starts as a date does."""
    found = grid.select(
        pl.nth(range(2, grid.width)).str.contains(r"^ *[0-9]+[-/.][0-9]+[-/.]").any()
    )
    return [at for at, is_dated in enumerate(found.row(0)) if is_dated]
