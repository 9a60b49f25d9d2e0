"""Any table, saved in any way, gives the same events. Any bytes give a result or a refusal."""

import csv
import datetime
import gzip
import io
import json
import zipfile

import polars as pl
import pytest
from babel.dates import format_date
from babel.numbers import format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

from timetiles_dagster.geocoders.gazetteer import Gazetteer
from timetiles_dagster.outputs.preview import Previewer
from timetiles_dagster.settings.model import Settings
from timetiles_dagster_tests.readers.books import xlsx

pytestmark = pytest.mark.slow

HEADER = ["date", "title", "code", "amount", "lat", "lon"]
TITLES = [
    "Frühlingsfest für Bücher",
    "Fête de la bière; l'été",
    'The "big" one, again',
    "a|b\nc",
    "NA",
]
# It settles what a short column would leave open, about which the product rightly asks.
TELLING_ROW = [datetime.date(2024, 3, 25), "Größte Übung für Ärzte", "007", 1234.5, 52.52, 13.4]

rows = st.tuples(
    st.dates(datetime.date(1901, 1, 1), datetime.date(2099, 12, 31)),
    st.none() | st.sampled_from(TITLES),
    st.none() | st.sampled_from(["01067", "12E5", "+4930123456", "7", "1234567890123456789012"]),
    st.none() | st.integers(-(10**9), 10**9).map(lambda cents: cents / 100),
    st.integers(1, 89_0000).map(lambda n: n / 10_000),
    st.integers(-179_0000, 179_0000).map(lambda n: n / 10_000),
).map(list)
tables = st.lists(rows, max_size=5, unique_by=lambda row: row[0]).map(lambda t: [TELLING_ROW, *t])


@st.composite
def as_text(draw, table):
    locale = draw(st.sampled_from(["en_US", "en_GB", "de", "fr", "es", "it", "nl", "pt"]))
    spelling = draw(st.sampled_from(["long", "medium", "yyyy-MM-dd", "dd.MM.yyyy", "M/d/yyyy"]))
    encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))

    def cell(value):
        if isinstance(value, datetime.date):
            return format_date(value, spelling, locale)
        if isinstance(value, float):
            number = format_decimal(value, "#,##0.####", locale)
            return number.replace("\u202f", "\xa0") if encoding == "cp1252" else number
        return value

    text = io.StringIO()
    writer = csv.writer(
        text,
        delimiter=draw(st.sampled_from(",;\t|")),
        lineterminator=draw(st.sampled_from(["\n", "\r\n"])),
        quoting=draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
    )
    writer.writerows(draw(st.sampled_from([[], [["Events of the year"], []]])))
    writer.writerows([HEADER, *(map(cell, row) for row in table)])
    return text.getvalue().encode(encoding)


def records(table):
    return [dict(zip(HEADER, row, strict=True)) for row in table]


def as_parquet(table):
    saved = io.BytesIO()
    pl.DataFrame(records(table)).write_parquet(saved)
    return saved.getvalue()


def zipped(content):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("export/data", content)
    return saved.getvalue()


def dumps(value):
    return json.dumps(value, default=str).encode()


WRITERS = {
    "xlsx": lambda table: xlsx(Events=[HEADER, *table]),
    "json": lambda table: dumps(records(table)),
    "envelope": lambda table: dumps({"count": len(table), "data": {"items": records(table)}}),
    "json lines": lambda table: b"".join(dumps(record) + b"\n" for record in records(table)),
    "parquet": as_parquet,
}
packings = st.sampled_from([bytes, gzip.compress, zipped])


@pytest.fixture(scope="module")
def preview(tmp_path_factory):
    path = tmp_path_factory.mktemp("formats") / "things"
    previewer = Previewer(Settings(), Gazetteer(), {}, 0, lambda rows: None)

    def of_content(content):
        path.write_bytes(content)
        return previewer.preview(path, None)

    return of_content


def assert_same_events(preview, content, table):
    report = preview(content)
    assert report.status == "completed", report.message
    events = report.sheets[0].events
    assert [
        [
            e["occurred_at"],
            e["title"],
            e["data"]["code"],
            e["data"]["amount"],
            e["latitude"],
            e["longitude"],
        ]
        for e in events
    ] == [[row[0].isoformat(), *row[1:]] for row in table]
    reference = preview(dumps(records(table))).sheets[0].events
    assert [event["id"] for event in events] == [event["id"] for event in reference]


@settings(max_examples=60)
@given(table=tables, pack=packings, data=st.data())
def test_text_in_any_separator_encoding_and_locale_gives_the_same_events(
    preview, table, pack, data
):
    assert_same_events(preview, pack(data.draw(as_text(table))), table)


@pytest.mark.parametrize("format", WRITERS)
@settings(max_examples=10)
@given(table=tables, pack=packings)
def test_any_format_gives_the_same_events(preview, format, table, pack):
    assert_same_events(preview, pack(WRITERS[format](table)), table)


@st.composite
def damaged_files(draw):
    table = draw(tables)
    whole = draw(as_text(table) | st.sampled_from(list(WRITERS.values())).map(lambda w: w(table)))
    content = bytearray(draw(packings)(whole))
    for _ in range(draw(st.integers(1, 3))):
        # A share, as a workbook holds the time, and so its length differs from run to run.
        at = len(content) * draw(st.integers(0, 10_000)) // 10_000
        content[at : at + draw(st.sampled_from([0, 1, 8, 10_000]))] = draw(st.binary(max_size=4))
    return bytes(content)


@settings(max_examples=200)
@given(content=damaged_files() | st.binary() | st.text('{}[]",:;\n\t 01a.-').map(str.encode))
def test_any_bytes_give_a_result_or_a_refusal_in_words(preview, content):
    report = preview(content)
    assert report.status == "completed" or report.message
    for sheet in report.sheets:
        assert sheet.status != "completed" or sheet.rows.adds_up
