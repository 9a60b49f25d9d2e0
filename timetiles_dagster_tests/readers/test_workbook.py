import re
from datetime import date, datetime, time, timedelta

import pytest
from openpyxl.styles import PatternFill
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.table import Origin
from timetiles_dagster.readers import list_sheets
from timetiles_dagster_tests.readers.books import book_of, edited, ods, saved, xlsx

EVENTS = [["date", "title"], [date(2024, 3, 13), "Fair"], [date(2024, 3, 14), "Flood"]]
ROWS = [["2024-03-13", "Fair"], ["2024-03-14", "Flood"]]
SHEET = "xl/worksheets/sheet1.xml"


def ods_row(*cells, repeat=1):
    return (
        f'<table:table-row table:number-rows-repeated="{repeat}">{"".join(cells)}</table:table-row>'
    )


def ods_text(text, repeat=1):
    return (
        f'<table:table-cell office:value-type="string" table:number-columns-repeated="{repeat}">'
        f"<text:p>{text}</text:p></table:table-cell>"
    )


def test_each_kind_of_cell_has_one_spelling(files):
    spellings = [
        (101, "101"),
        (1234.5, "1234.5"),
        (123456789012345, "123456789012345"),
        (1e21, "1e+21"),
        ("1.0", "1.0"),
        (" 007", " 007"),
        (True, "true"),
        (date(2024, 3, 13), "2024-03-13"),
        (datetime(2024, 3, 13, 14, 30), "2024-03-13T14:30:00"),
        (datetime(2024, 3, 13, 14, 30, 0, 250_000), "2024-03-13T14:30:00.250"),
        (time(8, 5), "08:05:00"),
        (timedelta(hours=36), "36:00:00"),
        ("  ", None),
    ]
    rows = [[date(2024, 3, 13), cell] for cell, _ in spellings]
    table = files.read(xlsx(Events=[["date", "value"], *rows]))
    assert [row[1] for row in table.rows] == [text for _, text in spellings]
    assert table.layout.columns[1].origin is Origin.WORKBOOK


def test_the_1904_date_system_gives_the_same_days(files):
    book = book_of(Events=EVENTS)
    book.epoch = CALENDAR_MAC_1904
    assert files.read(saved(book)).rows == ROWS


@pytest.mark.parametrize("title", [[], [None, "Events of 2024"]])
def test_a_table_can_start_at_b3(files, title):
    table = files.read(xlsx(Events=[title, [], *([None, *row] for row in EVENTS)]))
    assert (table.names, table.rows, table.numbers) == (["date", "title"], ROWS, [4, 5])


def test_a_cell_beside_the_table_gets_a_column(files):
    table = files.read(xlsx(Events=[*EVENTS, [date(2024, 3, 15), "Fog", None, "check"]]))
    assert (table.names, table.rows[-1][-1]) == (["date", "title", "column_4"], "check")


def test_errors_and_unsaved_formulas_are_empty_and_counted(files):
    rows = [[date(2024, 3, 13), cell] for cell in ("#N/A", "#DIV/0!", "=1+1")]
    table = files.read(xlsx(Events=[["date", "n"], *rows]))
    assert [row[1] for row in table.rows] == [None] * 3
    assert re.search("#N/A are read as empty: 2.*no saved value are read as empty: 1", table.notes)


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("Sheet1", []),
        ("Sheet1", [["Events in 2024"], [], ["Compiled by the statistics office."]]),
        ("Sheet1", [["Events"], [date(2024, 3, 1)]]),
        ("Sheet1", [["Title", "Events"], ["Published", date(2024, 3, 1)], ["Contact", "Office"]]),
        ("Contents", [["Sheet", "Description"], ["Events", "All events of the year"]]),
        ("Notes", [["Note number", "Note text"], [1, "Provisional"], [2, "Revised"]]),
    ],
)
def test_a_cover_holds_no_table(files, name, rows):
    assert list(files.tables(xlsx(**{name: rows}, Events=EVENTS))) == ["Events"]


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("Notes", EVENTS),
        ("Quiet", EVENTS[:1]),
        ("Days", [row[:1] for row in EVENTS]),
        ("Towns", [["town", "people"], ["Bonn", 5]]),
        ("Log", [["kind", "date"], ["created", date(2024, 3, 1)], ["updated", date(2024, 3, 2)]]),
    ],
)
def test_a_small_table_is_no_cover(files, name, rows):
    assert files.read(xlsx(**{name: rows})).layout.rows == len(rows) - 1


def test_a_hidden_sheet_is_read_only_when_named(files):
    book = book_of(Lists=EVENTS, Events=EVENTS)
    book["Lists"].sheet_state = "hidden"
    listing = list_sheets(files.store(saved(book)), FileOptions())
    assert listing.sheets == ["Events"]
    assert listing.notes == ["Skipped the sheet 'Lists', as it is hidden."]
    assert list(files.tables(saved(book), sheets=["Lists"])) == ["Lists"]
    assert files.refusal(saved(book), sheets=["Other"]).reason == "missing_sheet"


def test_a_painted_far_corner_is_harmless_and_a_filled_one_is_refused(files):
    book = book_of(Events=EVENTS)
    book["Events"]["XFD1048576"].fill = PatternFill("solid", "FFFF00")
    assert files.read(saved(book)).rows == ROWS
    book["Events"]["XFD1048576"] = "x"
    assert "limits.sheet_cells" in str(files.refusal(saved(book)))


def test_cells_without_references_are_read_and_measured(files):
    content = edited(xlsx(Events=EVENTS), SHEET, lambda xml: re.sub(rb' r="\w+"', b"", xml))
    assert files.read(content).rows == ROWS
    assert files.refusal(content, limits={"sheet_cells": 5}).reason == "limit_exceeded"


def test_a_far_cell_without_a_reference_is_refused_among_others(files):
    row = b'<row r="1048576">' + b"<c/>" * 16_000 + b"<c><v>1</v></c></row></sheetData>"
    content = edited(xlsx(Events=EVENTS), SHEET, lambda xml: xml.replace(b"</sheetData>", row))
    assert files.refusal(content).reason == "limit_exceeded"


def test_nul_in_a_cell_is_replaced(files):
    table = files.read(xlsx(Events=[EVENTS[0], [date(2024, 3, 13), "a_x0000_b"]]))
    assert (table.rows[0][1], "U+FFFD" in table.notes) == ("a\ufffdb", True)


def test_an_ods_file_that_repeats_a_cell_without_end_is_refused(files):
    content = ods(ods_row(ods_text("x", repeat=16_000), repeat=1_000_000))
    assert files.refusal(content).reason == "limit_exceeded"


def test_an_encrypted_workbook_is_refused(files):
    entry = "<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>"
    assert files.refusal(ods("", manifest=entry)).reason == "encrypted_file"
