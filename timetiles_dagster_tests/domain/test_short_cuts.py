"""Each quick way through a batch gives what the general way gives."""

from collections import Counter
from datetime import datetime

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from timetiles_dagster.domain.columns import statistics
from timetiles_dagster.domain.dates import DateFormat, examine_dates, parse, parse_dates, subsets
from timetiles_dagster.domain.values import markers
from timetiles_dagster_tests.domain.tables import ListTable, Result

NUMBERS = st.from_regex(r"-?(0|[1-9][0-9]{0,3})(\.[015]{1,4})?", fullmatch=True)
LAYOUTS = ["%Y-%m-%d", *(f"%Y-%m-%d{gap}%H:%M:%S{zone}" for gap in "T " for zone in ("", "Z"))]
MOMENTS = st.datetimes(datetime(1900, 1, 1), datetime(2099, 1, 1))
DATES = st.sampled_from(LAYOUTS).map(lambda layout: MOMENTS.map(lambda at: at.strftime(layout)))
ODD = st.sampled_from(["2023-02-29", "2024-03-13T24:00:00", "2024-03-13", "NA", "007", "1e3"])


@st.composite
def plain_columns(draw):
    """Of one kind, with gaps and now and then a cell of another."""
    kind = draw(st.just(NUMBERS) | DATES)
    cells = draw(st.lists(kind, min_size=1, max_size=6))
    return draw(st.permutations(cells + draw(st.lists(st.none() | ODD, max_size=1))))


@settings(max_examples=40)
@given(plain_columns(), st.sampled_from(["x", "due date"]), st.sampled_from(".,"))
def test_plain_cells_read_as_they_do_with_a_space_behind_them(cells, name, mark):
    def outcome(space):
        rows = [["2024-03-13", cell and cell + space] for cell in cells]
        table = ListTable(["date", name], rows, batch_size=4)
        roles = {"occurred_at": ["date"], "ended_at": []}
        result = Result(table, decimal_mark=mark, roles=roles)
        values = result.values(name)
        return (
            result.profile.model_dump(),
            result.reading,
            result.canonical(name),
            (values.str.strip_chars() if values.dtype == pl.String else values).to_list(),
            result.field("reject_reason"),
        )

    assert outcome("") == outcome(" ")


@settings(max_examples=40)
@given(plain_columns(), st.sampled_from([None, (1950, 2050)]))
def test_plain_dates_parse_as_any_others(cells, years):
    cells, format = pl.Series(cells, dtype=pl.String), DateFormat(plausible_years=years)
    quick = parse_dates(cells, format)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parse, "parse_plain_dates", lambda *_: None)
        general = parse_dates(cells, format)
    assert (quick.schema, quick.rows()) == (general.schema, general.rows())


WRITTEN = ["13.03.2024", "1.2.24 9:30", "3 May 2025 - 5 May 2025", "14:30", "soon", "NA", None]


@settings(max_examples=8)
@given(st.lists(st.sampled_from(WRITTEN), min_size=14, max_size=20))
def test_repeated_dates_read_as_they_do_one_by_one(cells):
    def outcome():
        column = pl.Series(cells, dtype=pl.String)
        return parse_dates(column, DateFormat(order="dmy")).rows(), examine_dates(column)

    one_by_one = outcome()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(subsets, "HEAD", 0)
        assert outcome() == one_by_one


WORDS = st.sampled_from([*sorted(markers.MISSING), *markers.ANSWERS, "nah", "10", "a long text"])
CASES = st.sampled_from([str.lower, str.upper, str.title])


@settings(max_examples=40)
@given(st.lists(st.none() | st.builds(lambda word, case: case(word), WORDS, CASES), max_size=20))
@pytest.mark.parametrize("few", [0, 5, 500])
def test_markers_are_found_among_few_cells_and_among_many(few, cells):
    column, words = pl.Series(cells, dtype=pl.String), [cell and cell.lower() for cell in cells]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(markers, "_FEW", few)
        missing, truths = markers.is_missing(column), markers.read_truth(column, markers.ANSWERS)
    assert missing.to_list() == [word in markers.MISSING for word in words]
    assert truths.to_list() == [markers.ANSWERS.get(word) for word in words]


@settings(max_examples=30)
@given(st.lists(st.integers(0, 40).map(str), min_size=1, max_size=90), st.integers(1, 30))
def test_statistics_do_not_depend_on_where_batches_end(cells, size):
    def result(size):
        tally = statistics.ColumnTally()
        for batch in pl.DataFrame({"x": cells}).iter_slices(size):
            tally.add(batch["x"])
        return tally.result()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(statistics, "EXACT_DISTINCT", 25)
        assert result(size) == result(len(cells))
    few = len(set(cells)) <= statistics.MOST_CATEGORIES
    assert result(size).categories == (Counter(cells) if few else None)
