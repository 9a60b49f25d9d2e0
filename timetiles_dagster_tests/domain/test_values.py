from decimal import Decimal

import polars as pl
import pytest
from pydantic import ValidationError

from timetiles_dagster.domain.columns.column_type import ColumnType
from timetiles_dagster.domain.files.reading_options import ReadingOptions
from timetiles_dagster.domain.files.table import Origin
from timetiles_dagster_tests.domain.tables import ListTable, Result, dated, read


@pytest.mark.parametrize(
    ("cells", "kind", "data"),
    [
        (["7", " -12 ", "+3", ""], "integer", [7, -12, 3, None]),
        (["1.234,50", "12,00"], "number", [1234.5, 12]),
        (["1,234.50", "12,000,000.00", "7.25"], "number", [1234.5, 12_000_000, 7.25]),
        (["1\u202f234,5", "−12,25", "10\xa0000"], "number", [1234.5, -12.25, 10_000]),
        (["1'200", "12’000.50"], "number", [1200, 12_000.5]),
        (["1,23,456", "12,34,567.5"], "number", [123_456, 1_234_567.5]),
        (["1.234.567", "1.500"], "integer", [1_234_567, 1500]),
        (["0,125", "1,250"], "number", [0.125, 1.25]),
        ([".5", "-.25", "'-72.0"], "number", [0.5, -0.25, -72]),
        (["1e-12", "1.5E3", "2E+05", "1,5E-3"], "number", [1e-12, 1500, 200_000, 0.0015]),
        (["10.5", "NA", "n/a", "-", "NaN", "#DIV/0!"], "number", [10.5, *[None] * 5]),
        (["TRUE", "false", "WAHR", "NULL"], "boolean", [True, False, True, None]),
        (["2024-03-13", "NA", "4 March 2024"], "date", ["2024-03-13", None, "4 March 2024"]),
        (["9223372036854775807", ""], "integer", [2**63 - 1, None]),
    ],
)
def test_values_are_read_as_people_write_them(cells, kind, data):
    result = dated({"x": cells})
    assert result.types["x"] == kind
    assert result.data() == data


@pytest.mark.parametrize(
    ("cells", "digit_codes"),
    [
        (["007", "7", "01067"], True),
        (["12E5", "3E10"], True),
        (["+4930123456", "+33123456789"], True),
        (["+1 234 567 890"], True),
        (["12345678901234567890123", "1"], True),
        (["NA", "ZA", "None"], False),
        (["NA", "None"], False),
        (["1", "2", "12b"], False),
        (["1.5", "inf"], False),
        (["1.2.3", "3.11.12"], False),
        (["2,5,8", "5"], False),
        (["yes", "no"], False),
        ([" padded ", "=1+1", 'a "b"\n\\'], False),
    ],
)
def test_codes_and_text_stay_as_written(cells, digit_codes):
    result = dated({"x": cells})
    assert result.types["x"] == "text"
    assert result.data() == cells
    assert result.profile.columns[1].digit_codes == digit_codes


def test_a_phone_number_in_groups_is_text():
    assert dated({"Teléfono": ["612 345 678"]}).data("Teléfono") == ["612 345 678"]


def test_the_last_row_can_change_the_type():
    result = dated({"x": [*map(str, range(50)), "12b"]}, batch_size=20)
    assert result.data()[-2:] == ["49", "12b"]
    assert result.profile.columns[1].misfits == {
        "integer": 1, "number": 1, "boolean": 51, "date": 51
    }  # fmt: skip


@pytest.mark.parametrize("batch_size", [1, 2])
def test_a_year_is_a_date_among_dates_where_the_name_speaks_of_time(batch_size):
    cells = ["1898", "2024-03-13"]
    result = dated({"x": cells, "closed": cells}, batch_size=batch_size)
    assert (result.types["x"], result.types["closed"]) == ("text", "date")


def test_every_digit_reaches_the_data():
    cells = ["0.12345678901234567890123", "1234567890123456789"]
    result = dated({"x": cells})
    assert result.data(parse_float=Decimal) == [Decimal(cell) for cell in cells]
    assert result.canonical() == cells


@pytest.mark.parametrize(
    ("columns", "how", "value"),
    [
        ({"x": ["1,234"]}, {}, 1234),
        ({"x": ["1.234"]}, {}, 1.234),
        ({"x": ["1.234"]}, {"separator": ";"}, 1234),
        ({"x": ["1,234"]}, {"separator": ";"}, 1.234),
        ({"x": ["1.234"], "fee": ["2.5"]}, {"separator": ";"}, 1.234),
        ({"x": ["1,234"], "fee": ["2,5"]}, {}, 1.234),
        ({"x": ["1.234"], "fee": ["2,5"]}, {"separator": "\t"}, 1234),
    ],
)
def test_the_table_settles_a_number_that_reads_both_ways_and_says_so(columns, how, value):
    result = dated(columns, **how)
    assert result.data() == [value]
    assert "decimal_mark" in result.notes


@pytest.mark.parametrize(
    ("columns", "separator"),
    [
        ({"x": ["1.234"]}, "\t"),
        ({"x": ["1.234"], "a": ["1.5"], "b": ["2,5"]}, ";"),
        ({"x": ["1.234"], "lat": ["52.52"], "lon": ["13.4"]}, ";"),
    ],
)
def test_a_number_that_nothing_settles_is_asked_about(columns, separator):
    assert dated(columns, separator).reasons == ["ambiguous_decimal_mark"]
    assert dated(columns, separator, decimal_mark=",").data() == [1234]
    assert dated(columns, separator, decimal_mark=".").data() == [1.234]


def test_a_columns_own_values_beat_the_remembered_mark():
    assert dated({"x": ["1.234", "2.5"]}, decimal_mark=",").data() == [1.234, 2.5]


def test_number_cells_of_a_workbook_keep_their_point():
    result = dated({"x": ["1.234"], "typed": ["2,5"]}, None, Origin.WORKBOOK)
    assert result.data() == [1.234]


def test_degrees_are_never_thousands():
    result = dated({"lat": ["48.137"], "pickup_lon": ["11.575"]}, ";")
    assert (result.data("lat"), result.data("pickup_lon")) == ([48.137], [11.575])


@pytest.mark.parametrize(
    ("cells", "canonical"),
    [
        (["7", "7.0", " 7.00 ", "0.7e+1", "+7"], "7"),
        (["1.234,50", "1,234.5", "1234,5"], "1234.5"),
        (["1e-6", "0.000001"], "0.000001"),
        (["-0", "0.0", "-0.00"], "0"),
        (["TRUE", "true", "VRAI"], "true"),
        (["13.03.2024", "2024-03-13", "March 13, 2024"], "2024-03-13"),
        (["2024-03-13 14:30", "2024-03-13T14:30:00"], "2024-03-13T14:30:00"),
        (["2024-03-13T15:30:00+01:00", "2024-03-13T14:30:00Z"], "2024-03-13T14:30:00Z"),
        (["14:30", "14:30:00", "2:30 PM"], "14:30:00"),
        (["a\r\nb", "a\nb"], "a\nb"),
        (["007"], "007"),
    ],
)
def test_canonical_text_depends_on_neither_spelling_nor_type(cells, canonical):
    assert set(dated({"x": cells}, timezone="Asia/Tokyo").canonical()) == {canonical}
    assert dated({"x": [*cells, "12b"]}).canonical() == [*[canonical] * len(cells), "12b"]


def test_a_missing_number_stays_missing_for_identity_when_a_word_joins():
    assert dated({"x": ["1", "NA", "2", "12b"]}).canonical() == ["1", None, "2", "12b"]
    assert dated({"x": ["NA", "ZA"]}).canonical() == ["NA", "ZA"]


def test_a_cell_that_breaks_an_imposed_type_rejects_its_row():
    result = dated({"x": ["8.0", "2.5", "many " * 40, "NA"]}, types={"x": ColumnType.INTEGER})
    assert result.field("reject_reason") == [None, "wrong_type", "wrong_type", None]
    assert result.field("reject_column")[1] == "x"
    assert result.field("reject_message")[1] == '"2.5" in column "x" is not a whole number.'
    assert len(result.field("reject_message")[2]) < 110
    assert result.values().to_list() == [8, None, None, None]


def test_a_set_type_beats_the_imposed_one_and_takes_codes_and_answers():
    result = dated(
        {"x": ["007", "08"], "Open": ["yes", "0"]},
        types={"x": ColumnType.TEXT},
        columns={"X": {"type": "integer"}, "open": {"type": "boolean"}},
    )
    assert (result.data(), result.data("Open")) == ([7, 8], [True, False])


def test_imposed_text_is_as_written_and_keeps_its_role():
    text = dict.fromkeys(["date", "lat", "lon"], ColumnType.TEXT)
    result = dated({"lat": ["52.50"], "lon": ["13.40"]}, types=text)
    assert (result.data("lat"), result.points, result.starts) == (
        ["52.50"], [(52.5, 13.4)], ["2024-03-13"]
    )  # fmt: skip


def test_values_have_the_columns_type():
    result = dated({"i": ["1"], "n": ["1.5"], "b": ["true"], "t": ["a"], "e": [""]})
    assert [result.values(name).dtype for name in ("date", *"inbte")] == [
        pl.Datetime("us"), pl.Int64, pl.Float64, pl.Boolean, pl.String, pl.String
    ]  # fmt: skip


def test_a_faulty_row_is_rejected_and_decides_no_type():
    rows = [["2024-03-13", "1"], ["Fair", "north"]]
    result = Result(ListTable(["date", "x"], rows, faults=(3,)))
    assert result.types["x"] == "integer"
    assert result.field("reject_reason") == [None, "malformed_row"]
    assert result.field("reject_message") == [None, "Too many cells."]


def test_any_header_is_a_key_of_the_data_in_order():
    result = read('^a$,"q""\\",*,date\n1,2.5,x,2024-03-13\n')
    assert result.field("data") == ['{"^a$":1,"q\\"\\\\":2.5,"*":"x","date":"2024-03-13"}']


def test_nul_stays_in_the_data_and_leaves_the_plain_fields():
    result = dated({"title": ["a\0b"], "city": ["Ber\0lin"]})
    assert result.data("title") == ["a\0b"]
    assert (result.field("title"), result.field("place_city")) == (["ab"], ["Berlin"])


@pytest.mark.parametrize(
    "settings",
    [
        {"timezone": "Mars/Olympus"},
        {"decimal_mark": ";"},
        {"roles": {"when": "date"}},
        {"roles": {"coordinates": "a", "latitude": "b"}},
        {"columns": {"date": {"date_format": "dd.mm.yyyy"}}},
    ],
)
def test_wrong_options_are_refused(settings):
    with pytest.raises(ValidationError):
        ReadingOptions(**settings)


def test_options_survive_being_stored():
    options = ReadingOptions(timezone="europe/berlin", roles={"title": "none", "place": "Ort"})
    assert (options.timezone, options.roles.title, options.roles.place) == (
        "Europe/Berlin", [], ["Ort"]
    )  # fmt: skip
    assert ReadingOptions.model_validate_json(options.model_dump_json()) == options
