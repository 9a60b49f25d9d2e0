import csv
import io
import json
import re
from datetime import datetime

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from timetiles_dagster.api import UsageError
from timetiles_dagster.outputs.export import xlsx
from timetiles_dagster.outputs.export.csv import _lines
from timetiles_dagster_tests.export.taking import (
    as_csv,
    as_sheet,
    by_column,
    exported,
    ingest_records,
)

FORMULAS = [
    *("=1+1", "+1+1", "-1+1", "@SUM(A1)", "-A1", "＝1+1", "'=1+1"),
    *("\t=1+1", "\r=1+1", "\n=1+1", "  =1+1", "\u200b=1+1", "\tx", "-1\n+1"),
]


def test_no_text_becomes_a_formula(sqlite_home):
    sqlite_home.configure({"id": ["key"], "match": ["*"], "roles": {"title": "=name"}})
    records = [{"key": f"@{n}", "=name": "=A1", "text": text} for n, text in enumerate(FORMULAS)]
    ingest_records(sqlite_home, records, "+things.json")
    columns = as_csv(sqlite_home)
    assert [text[0] + text[1:].replace("'", "") for text in columns["text"]] == [
        "'" + text.replace("'", "") for text in FORMULAS
    ]
    first = [columns[name][0] for name in ("id", "title", "'=name", "file")]
    assert first == ["'@0", "'=A1", "'=A1", "'+things.json"]

    sheet = as_sheet(sqlite_home)
    columns = by_column(sheet.values)
    assert (columns["text"], columns["=name"][0]) == (FORMULAS, "=A1")
    assert {cell.data_type for row in sheet.rows for cell in row} == {"s", "n", "d"}
    assert (sheet["A1"].font.bold, sheet["B2"].quotePrefix) == (True, True)


@settings(max_examples=15)
@given(st.lists(st.text(";\t\r\n,\"' =+-@1a\u200b", max_size=8), min_size=40, max_size=40))
def test_no_cell_is_a_formula_wherever_a_spreadsheet_splits_the_lines(texts):
    texts = [*texts, "a;=1+1", 'a;"=1+1"', "a\t@SUM(A1)", "a\n=1+1", "a; -1", '"=1+1']
    written = _lines([pl.Series(["-5"] * len(texts)), pl.Series(texts), pl.Series(texts)]).decode()
    for separator in ",;\t":
        rows = csv.reader(io.StringIO(written, newline=""), delimiter=separator)
        cells = (cell.lstrip(' \t\r\n"\u200b') for row in rows for cell in row)
        risky = (cell for cell in cells if cell.startswith(("=", "+", "-", "@")))
        assert [cell for cell in risky if not re.fullmatch(r"-\d+", cell)] == []


def test_negative_numbers_stay_numbers_and_no_digit_is_lost(sqlite_home):
    values = [-5, -0.25, -1e-07, "007", "#N/A!", True, 10**15 - 1, 10**15 + 1, 0.1 + 0.2, -(2**70)]
    ingest_records(sqlite_home, [{"mixed": v, "lat": -33.5, "lon": -70.5} for v in values])
    columns = as_csv(sqlite_home)
    assert [float(text) for text in columns["mixed"][:3]] == values[:3]
    assert columns["mixed"][3:] == [v if isinstance(v, str) else json.dumps(v) for v in values[3:]]
    assert (columns["latitude"][0], columns["lon"][0]) == ("-33.5", "-70.5")

    columns = by_column(as_sheet(sqlite_home).values)
    assert columns["mixed"] == [*values[:7], str(10**15 + 1), 0.1 + 0.2, str(-(2**70))]
    assert columns["mixed"][5] is True
    assert (columns["latitude"][0], columns["lon"][0]) == (-33.5, -70.5)


def test_a_time_is_a_date_cell_only_where_that_invents_nothing(sqlite_home):
    as_text = ["2024", "2024-03", "1898-05-01"]
    times = [*as_text, "2024-03-01", "2024-03-01T14:30:00", "2024-03-01T14:30:00.250Z"]
    sqlite_home.ingest("date,n\n" + "".join(f"{time},1\n" for time in times))
    assert as_csv(sqlite_home)["occurred_at"] == times
    cells = as_sheet(sqlite_home)["C"][1:]
    assert [cell.value for cell in cells[:3]] == as_text
    assert [(cell.value, cell.number_format) for cell in cells[3:]] == [
        (datetime(2024, 3, 1), "yyyy-mm-dd"),
        (datetime(2024, 3, 1, 14, 30), "yyyy-mm-dd hh:mm:ss"),
        (datetime(2024, 3, 1, 14, 30, 0, 250_000), 'yyyy-mm-dd hh:mm:ss" UTC"'),
    ]


def test_awkward_text_comes_back_as_it_was(sqlite_home):
    texts = ['<a href="x">&amp;</a>', "a\x01b\x1bc", "a\r\nb", "a\rb", " x ", 'a,"b"', "😀"]
    texts += ["_x0041_", "_x0041_x0042_x0043_", "_x0041\x02", "img_x1024"]
    ingest_records(sqlite_home, [{"<text>": text} for text in texts])
    assert as_csv(sqlite_home)["<text>"] == texts
    book = CalamineWorkbook.from_filelike(io.BytesIO(exported(sqlite_home, "xlsx")))
    assert by_column(book.get_sheet_by_index(0).to_python())["<text>"] == texts


def test_text_that_no_cell_holds_is_refused_with_its_place(sqlite_home):
    ingest_records(sqlite_home, [{"story": "é" * 32_767}])
    assert by_column(as_sheet(sqlite_home).values)["story"] == ["é" * 32_767]
    ingest_records(sqlite_home, [{"story": "😀" * 16_384}])
    with pytest.raises(UsageError, match=r'things.json, row 1: .* "story" .* 32,767'):
        exported(sqlite_home, "xlsx")


@pytest.mark.parametrize(
    ("limit", "fits", "message"), [("MOST_ROWS", 3, "2 events"), ("MOST_COLUMNS", 12, "12 columns")]
)
def test_more_than_a_sheet_holds_is_refused_before_any_event_is_read(
    sqlite_home, monkeypatch, limit, fits, message
):
    sqlite_home.ingest("date,n\n2024-03-01,1\n2024-03-02,2\n")
    monkeypatch.setattr(xlsx, limit, fits)
    assert as_sheet(sqlite_home).dimensions == "A1:L3"
    monkeypatch.setattr(xlsx, limit, fits - 1)
    monkeypatch.delattr(xlsx, "flatten")
    with pytest.raises(UsageError, match=message):
        exported(sqlite_home, "xlsx")
