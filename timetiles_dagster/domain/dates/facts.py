"""What a column's cells say about whether they are dates, and of which format."""

from collections import Counter
from typing import Any

import polars as pl
from pydantic import Field

from timetiles_dagster.domain.dates.gregorian import (
    LEAP_YEAR,
    as_datetime,
    day_exists,
    full_year,
    midnight,
)
from timetiles_dagster.domain.dates.iso import read_common_iso, read_plain_iso
from timetiles_dagster.domain.dates.numbers import (
    NumberKind,
    count_number_kinds,
    likeliest_kind,
    years_of_numbers,
)
from timetiles_dagster.domain.dates.periods import PERIOD
from timetiles_dagster.domain.dates.vocabulary import DATE_MARKERS, is_missing_date
from timetiles_dagster.domain.dates.written import could_be_written_date, read_written
from timetiles_dagster.domain.folding import with_plain_digits
from timetiles_dagster.domain.model import Model
from timetiles_dagster.domain.values.cells import filled

_LONGEST_MARKER = max(map(len, DATE_MARKERS))


class DateFacts(Model):
    """Counts and first samples of a column's dates. Those of batches add up to the column's."""

    values: int = 0
    """Cells that are neither empty nor a missing marker."""
    clear_dates: int = 0
    lookalikes: int = 0
    """Dates that could as well be a version or a ratio, such as 3.11.12 or 1/2000."""
    times_only: int = 0
    numbers: dict[NumberKind, int] = Field(default_factory=dict)
    """How many bare numbers fit each kind."""

    day_first: str | None = None
    month_first: str | None = None
    ambiguous: str | None = None
    """Fits both orders, with different results."""
    ambiguous_without_dots: str | None = None
    short_year: str | None = None
    period: str | None = None
    """A week or a quarter."""
    unknown_zone: str | None = None
    """A date that is unreadable only because of a zone name such as IST."""

    labelled: str | None = None
    """A date after a word such as "Reported"."""
    ranges: int = 0
    """Cells that also give an end."""
    month_words: list[str] = Field(default_factory=list)
    years: dict[int, int] = Field(default_factory=dict)
    """How many dates or bare numbers have each year, as written with three or four digits."""
    short_years: dict[int, int] = Field(default_factory=dict)
    year_spans: int = 0
    """Cells such as 2011-12, whose second number is the next year."""
    span_starts: list[int] = Field(default_factory=list)

    year_last: int = 0
    """Dates whose order matters."""
    maybe_year_first: int = 0
    """Those of them that also fit yy-mm-dd."""
    first_pairs: list[int] = Field(default_factory=list)
    last_pairs: list[int] = Field(default_factory=list)
    """The numbers that these start and end with. Years vary less than days do."""

    @property
    def readable(self) -> int:
        """Dates in some order. Bare numbers do not count, nor do lookalikes on their own."""
        return self.clear_dates + self.lookalikes if self.clear_dates else 0

    @property
    def readable_if_named(self) -> int:
        """Dates, given that the column's name says that it holds dates."""
        kind = likeliest_kind(self.numbers)
        numbers = self.numbers[kind] if kind else 0
        return min(self.values, self.clear_dates + self.lookalikes + numbers)

    def __add__(self, other: "DateFacts") -> "DateFacts":
        theirs = vars(other).items()
        return self.model_copy(
            update={name: _combine(getattr(self, name), its) for name, its in theirs if its}
        )


def _combine(mine: Any, theirs: Any) -> Any:
    match mine:
        case int():
            return mine + theirs
        case dict():
            return dict(Counter(mine) + Counter(theirs))
        case list():
            return sorted({*mine, *theirs})
    return mine or theirs


def examine_plain_dates(cells: pl.Series) -> DateFacts | None:
    """The facts of cells that are all dates in one plain ISO shape, or else None."""
    read = read_plain_iso(cells)
    return _examine_iso(read[0]) if read else None


def _examine_iso(moments: pl.Series) -> DateFacts:
    count = moments.count()
    return DateFacts(
        values=count, clear_dates=count, years=_counted(moments.dt.year()) if count else {}
    )


def examine_dates(cells: pl.Series) -> DateFacts:
    cells = filled(cells)
    in_iso = read_common_iso(cells)["at"]
    facts = _examine_iso(in_iso)
    if (iso := facts.values) == len(cells):
        return facts
    if iso:
        cells = cells.filter(in_iso.is_null())

    cells = with_plain_digits(cells).str.strip_chars()
    numbers, lengths = cells.cast(pl.Float64, strict=False), cells.str.len_bytes()
    texts, others = cells, lengths
    if numbers.count():
        is_number = numbers.is_finite().fill_null(False)
        facts += DateFacts(
            numbers=count_number_kinds(cells, numbers),
            years=_counted(years_of_numbers(cells, numbers)),
        )
        # Of all numbers, only a month such as 03.2024 can be a written date.
        texts = cells.filter(~is_number | ((lengths == 7) & (numbers < 13)))
        others = lengths.set(is_number, None)
    missing = _count_missing(cells.filter(others <= _LONGEST_MARKER))
    facts = facts.model_copy(update={"values": iso + len(cells) - missing})
    if (others == 7).any():
        facts += _examine_year_spans(cells.filter(others == 7))
    candidates = texts.filter(could_be_written_date(texts)) if len(texts) else texts
    return facts if candidates.is_empty() else facts + examine_written(candidates)


def _count_missing(cells: pl.Series) -> int:
    if cells.is_empty():
        return 0
    return int(cells.to_frame("cell").select(is_missing_date(pl.col("cell")).sum()).item())


def _examine_year_spans(cells: pl.Series) -> DateFacts:
    cells = cells.filter(cells.str.contains("^[12][0-9]{3}[-/][0-9]{2}$"))
    if cells.is_empty():
        return DateFacts()
    years = cells.str.head(4).cast(pl.Int32)
    starts = years.filter((years + 1) % 100 == cells.str.tail(2).cast(pl.Int32))
    return DateFacts(year_spans=len(starts), span_starts=starts.unique().sort().to_list())


def _counted(years: pl.Series) -> dict[int, int]:
    return dict(filled(years).alias("year").value_counts().iter_rows())


def examine_written(cells: pl.Series, *, yearless: bool = False) -> DateFacts:
    read = read_written(cells, yearless=yearless).with_columns(cell=cells)
    facts, ranges = _examine(read), read.drop_nulls(["spelling", "end_day"])
    if ranges.is_empty():
        return facts
    ends = read_written(ranges["end_day"], yearless=yearless).with_columns(cell=ranges["cell"])
    proofs = _examine(ends).model_dump(include={"day_first", "month_first", "month_words"})
    return facts + DateFacts(**proofs)


def _examine(read: pl.DataFrame) -> DateFacts:
    cell, spelling, short_year = pl.col("cell"), pl.col("spelling"), pl.col("short_year")
    written_year, month, day = pl.col("year"), pl.col("month"), pl.col("day")
    year = pl.when(short_year).then(full_year(written_year)).otherwise(written_year)
    # Whether a day exists in another calendar shows only once that is settled.
    year = pl.when(year.is_between(1500, 2399) | (year == 9999)).then(year).otherwise(LEAP_YEAR)
    as_read, swapped, year_last = pl.col("as_read"), pl.col("swapped"), spelling == "year_last"
    is_date = as_read | swapped
    lookalike = pl.col("lookalike") & ~pl.col("has_clock")
    ambiguous = as_read & swapped & (day != month)
    year_first = is_date & pl.col("in_pairs") & day_exists(full_year(day), month, written_year)
    samples = {
        "day_first": year_last & as_read & ~swapped,
        "month_first": swapped & ~as_read,
        "ambiguous": ambiguous,
        "ambiguous_without_dots": ambiguous & ~pl.col("dotted"),
        "short_year": is_date & short_year,
        "period": is_date & cell.str.contains(PERIOD),
        "labelled": is_date & pl.col("labelled"),
        "unknown_zone": ~is_date & cell.str.contains(r":[0-9]{2}(?: ?[AP]M)? [A-Z]{1,4}T$"),
    }
    counts = {
        "clear_dates": is_date & ~lookalike,
        "lookalikes": is_date & lookalike,
        "times_only": pl.col("clock_alone"),
        "ranges": (is_date | pl.col("clock_alone"))
        & pl.coalesce("end_day", "end_clock").is_not_null(),
        "year_last": is_date & year_last,
        "maybe_year_first": year_first,
    }

    def exists(month: pl.Expr, day: pl.Expr) -> pl.Expr:
        return as_datetime(midnight(year, month, day) + pl.col("clock").fill_null(0)).is_not_null()

    read = read.with_columns(
        as_read=spelling.is_not_null()
        & ((written_year != 0) | short_year).fill_null(True)
        & exists(month.fill_null(1), day.fill_null(1)),
        swapped=year_last.fill_null(False) & exists(day, month),
    )
    found = read.select(
        **{name: cell.filter(holds).first() for name, holds in samples.items()},
        **{name: holds.sum() for name, holds in counts.items()},
        first_pairs=day.filter(year_first).unique().sort().implode(),
        last_pairs=written_year.filter(year_first).unique().sort().implode(),
        month_words=pl.col("month_word").filter(is_date).drop_nulls().unique().sort().implode(),
    )
    return DateFacts(
        **found.row(0, named=True),
        years=_counted(read.filter(is_date, ~short_year)["year"]),
        short_years=_counted(read.filter(is_date, short_year)["year"]),
    )
