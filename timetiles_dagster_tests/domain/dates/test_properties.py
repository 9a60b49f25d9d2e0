"""What holds for every date and every column."""

from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from babel.dates import format_date
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from timetiles_dagster.domain.dates import (
    DateFacts,
    DateFormat,
    examine_dates,
    localize,
    parse_dates,
)
from timetiles_dagster_tests.domain.dates.cells import column, read, settle, texts
from timetiles_dagster_tests.domain.dates.spellings import SPELLINGS

quick = settings(max_examples=30)
moments = st.datetimes(datetime(1000, 1, 2), datetime(2199, 12, 30))
offsets = st.integers(-48, 56).map(lambda quarters: timezone(timedelta(minutes=15 * quarters)))
known = st.sampled_from([cell for cells in SPELLINGS.values() for cell in cells])


@st.composite
def damaged(draw):
    cell = draw(known)
    start = draw(st.integers(0, len(cell)))
    return cell[:start] + draw(st.text("0139-/.:, TZ+éh", max_size=2)) + cell[start + 1 :]


any_cells = st.lists(
    st.one_of(known, damaged(), st.none(), st.text(max_size=9), st.integers().map(str)), max_size=30
)


@quick
@given(st.lists(st.tuples(moments, offsets), min_size=1))
def test_an_iso_time_with_an_offset_is_the_same_instant(pairs):
    zoned = [moment.replace(tzinfo=offset) for moment, offset in pairs]
    parsed = parse_dates(column([moment.isoformat() for moment in zoned]), DateFormat())
    assert [at.replace(tzinfo=UTC) for at in parsed["at"]] == zoned


@quick
@given(
    st.lists(
        st.tuples(
            moments.map(datetime.date),
            st.sampled_from(["en", "en_GB", "de", "de_AT", "fr", "es", "it", "nl", "pt"]),
            st.sampled_from(["long", "full", "EEE d MMM y"]),
        ),
        min_size=10,
    )
)
def test_a_date_in_words_is_read_in_each_language(dates):
    cells = [format_date(day, style, locale) for day, locale, style in dates]
    assert read(cells) == [day.isoformat() for day, _, _ in dates]


@quick
@given(st.lists(moments, min_size=1), st.sampled_from(["dmy", "mdy"]), st.sampled_from("/-."))
def test_a_column_in_one_order_is_read_right(values, order, separator):
    pattern = separator.join(["%d", "%m", "%Y"] if order == "dmy" else ["%m", "%d", "%Y"])
    cells = column([value.strftime(f"{pattern} %I:%M:%S %p") for value in values])
    parsed = parse_dates(cells, settle(cells, order=order))
    assert parsed["at"].to_list() == [value.replace(microsecond=0) for value in values]


@pytest.mark.slow
@quick
@given(any_cells, any_cells)
def test_batches_make_no_difference(first, second):
    whole = examine_dates(column(first + second))
    assert examine_dates(column(first)) + examine_dates(column(second)) == whole
    assert DateFacts.model_validate_json(whole.model_dump_json()) == whole
    format = DateFormat(order="mdy")
    apart = [
        text for cells in (first, second) for text in texts(parse_dates(column(cells), format))
    ]
    assert texts(parse_dates(column(first + second), format)) == apart


@quick
@given(any_cells)
def test_what_is_counted_as_a_date_is_what_can_be_parsed(cells):
    written = column([cell for cell in cells if not (cell or "").strip().isdigit()])
    facts = examine_dates(written)
    day_first, month_first = (parse_dates(written, DateFormat(order=o)) for o in ("dmy", "mdy"))
    parsed = day_first["at"].is_not_null() | month_first["at"].is_not_null()
    # A far year may be another calendar's, in which 29 February is not yet ruled out.
    assume(all(1500 <= year < 2400 for year in facts.years) or "29" not in str(cells))
    assert facts.clear_dates + facts.lookalikes == parsed.sum()
    assert facts.values == day_first["at"].count() + day_first["unreadable"].sum()


@quick
@given(st.sampled_from(["Europe/Berlin", "America/Sao_Paulo", "Pacific/Apia"]), st.integers(0, 59))
def test_local_times_agree_with_the_standard_library(zone, minute):
    hours = [datetime(2011, 1, 1, 0, minute) + timedelta(hours=hour) for hour in range(24 * 365)]
    placed = localize(parse_dates(column([str(hour) for hour in hours]), DateFormat()), zone)
    expected = [hour - ZoneInfo(zone).utcoffset(hour) for hour in hours]
    assert placed["at"].to_list() == expected
