from datetime import date, datetime

import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from python_calamine import CalamineWorkbook

from timetiles_dagster.readers.workbook import loading
from timetiles_dagster_tests.readers.books import book_of, saved, xlsx

NAMES = ["date", "title", "size"]
CELLS = [NAMES, [date(2024, 3, 13), "Fête", 12], [datetime(2024, 3, 14, 9, 30), "007", 2.5]]
ROWS = [["2024-03-13", "Fête", "12"], ["2024-03-14T09:30:00", "007", "2.5"]]


def test_an_xls_file_is_read(files):
    book, dated = xlwt.Workbook(), xlwt.easyxf(num_format_str="yyyy-mm-dd hh:mm")
    for name in ("Events", "Hidden"):
        sheet = book.add_sheet(name)
        sheet.visibility = int(name == "Hidden")
        for row, cells in enumerate(CELLS):
            for column, cell in enumerate(cells):
                sheet.write(row, column, cell, *([dated] if isinstance(cell, date) else []))
    table = files.read(saved(book))
    assert (table.names, table.rows) == (NAMES, ROWS)


def ods_cell(value):
    if isinstance(value, date):
        return TableCell(valuetype="date", datevalue=value.isoformat())
    if not isinstance(value, str):
        return TableCell(valuetype="float", value=value)
    cell = TableCell(valuetype="string")
    cell.addElement(P(text=value))
    return cell


def test_an_ods_file_is_read(files):
    book, sheet = OpenDocumentSpreadsheet(), Table(name="Events")
    book.spreadsheet.addElement(sheet)
    for cells in CELLS:
        sheet.addElement(row := TableRow())
        for value in cells:
            row.addElement(ods_cell(value))
    table = files.read(saved(book))
    assert (table.names, table.rows) == (NAMES, ROWS)


def test_a_number_format_with_leading_zeros_makes_a_code(files):
    values = [1067, 80331, "none", None]
    book = book_of(Events=[["date", "zip", "size"], *([date(2024, 3, 1), n, 5] for n in values)])
    for cell in book["Events"]["B"]:
        cell.number_format = "00000"
    book["Events"]["C2"].number_format = "0.00"
    rows = files.read(saved(book)).rows
    assert [row[1:] for row in rows] == [["01067", "5"], ["80331", "5"], ["none", "5"], [None, "5"]]


def test_a_workbook_is_opened_once_for_all_its_sheets(files, monkeypatch):
    opened = []

    class Spy:
        def from_path(path):
            opened.append(path)
            return CalamineWorkbook.from_path(path)

    monkeypatch.setattr(loading, "CalamineWorkbook", Spy)
    assert len(files.tables(xlsx(A=CELLS, B=CELLS, C=CELLS))) == 3
    assert len(opened) == 1
