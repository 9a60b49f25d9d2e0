import pytest

HEADER = "date,title,lat,lon\n"
BODY = "2024-03-13,Fair,52.52,13.405\n2024-03-14,Flood,48.137,11.575\n"
NAMES = ["date", "title", "lat", "lon"]
ROWS = [["2024-03-13", "Fair", "52.52", "13.405"], ["2024-03-14", "Flood", "48.137", "11.575"]]


@pytest.mark.parametrize(
    "above",
    [
        "Events\n",
        "Events by district,,,\nAs of March 2024,,,\n,,,\n",
        "Events, March 2024\n",
        "Events; all districts; final\n\n",
        "Report,,,2024-03-15\n",
        "2024-03-15\n",
        "2024\n",
        "# exported nightly\n# licence: CC0\n",
        "# one, two, three, four\n",
        "# one, two, three, four, five, six\n#\n",
        "// made by a script\n",
        '"Events\nof the year"\n',
        "Station,Berlin\nElevation,34\nOpened,1990-01-01\n",
        "From,2024-03-01\nTo,2024-03-31\nPrinted,2024-04-02\n\n",
        "From,2024-03-01\nTo,2024-03-31\nPrinted,2024-04-02\n",
        "Account:,1234,,\nFrom:,2024-03-01,To:,2024-03-31\n\n",
        "latitude,longitude,elevation,offset,zone\n52.5,13.4,38,0,GMT\n\n",
        "".join(f"key {n},{n}\n" for n in range(60)),
        "When and what,,Where,\n",
    ],
)
def test_what_stands_above_the_header_is_skipped_and_named(files, above):
    table = files.read(above + HEADER + BODY)
    assert (table.names, table.rows, table.faults) == (NAMES, ROWS, {})
    assert "above the header" in table.notes


@pytest.mark.parametrize(
    "above", ["Events, March\n", "Station,Berlin\nHeight,34\n\n", "Station,Berlin\nHeight,34\n"]
)
def test_a_preamble_as_wide_as_the_table_is_skipped(files, above):
    table = files.read(above + "date,title\n2024-03-13,Fair\n2024-03-14,Flood\n")
    assert (table.names, table.numbers[0]) == (["date", "title"], above.count("\n") + 2)


@pytest.mark.parametrize(
    "row",
    ["#date,#event+name,#geo +lat,\n", "10d\t20s\t8n\t8n\n", "UTC,,degrees_north,degrees_east\n"],
)
def test_tags_formats_and_units_under_the_header_are_not_data(files, row):
    table = files.read(HEADER + row.replace("\t", ",") + BODY)
    assert (table.names, table.rows, table.numbers) == (NAMES, ROWS, [3, 4])
    assert "Skipped row 2" in table.notes


@pytest.mark.parametrize(
    "below",
    [
        "Source: city office\n",
        "Source: city office, statistics, room 4, Berlin, Germany\n",
        ",,,\nFigures for March are provisional.,,,\nAsk us\n",
        "* provisional\n",
        "Total,,100.657,24.98\n",
        ",Summe,100.657,\n\nQuelle:,Stadt\n",
        "(2 rows)\n",
        "\nExported:,2024-03-15\n",
        "Total,,100.657,24.98\nAverage,,50.3,12.49\n",
        "\nNotes\n1. Figures are provisional.\n",
    ],
)
def test_footnotes_and_totals_are_skipped_and_named(files, below):
    table = files.read(HEADER + BODY + below)
    assert (table.rows, table.faults) == (ROWS, {})
    assert "below the table" in table.notes


@pytest.mark.parametrize(
    "row",
    [
        "2024-03-15\n",
        "\n2024-03-15,Total,1,2\n",
        "unknown,Parade\n",
        "\nsoon,Parade,,\n",
        ",Parade through the old town,,\n",
        "some time in late spring,Parade,50.1,8.6\n",
        "some time in late spring,Parade,,\n",
        "31.02.2024x,Parade,n/a,n/a\n",
    ],
)
@pytest.mark.parametrize("place", ["first", "last"])
def test_an_odd_row_at_either_end_stays_data(files, row, place):
    table = files.read(HEADER + (row + BODY if place == "first" else BODY + row))
    assert (table.names, len(table.rows)) == (NAMES, 3)


@pytest.mark.parametrize("last", ["Parade", "Parade through the old town", "Total,2024-03-15"])
def test_a_last_title_without_a_date_stays_data(files, last):
    assert len(files.read(f"title,date\nFair,2024-03-13\nFlood,2024-03-14\n{last}\n").rows) == 3


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("ticket,date\n#101,2024-03-13\n#102,2024-03-14\n", ["ticket", "date"], 2),
        ("#,date\n1,2024-03-13\n", ["#", "date"], 1),
        ("# made today\n#id|date\n7|2024-03-13\n", ["#id", "date"], 1),
        ("#tag,date\n#fair,2024-03-13\n#flood,2024-03-14\n", ["#tag", "date"], 2),
        (
            "town,14.12.2018,21.12.2018\nZug,300,\nBern,5,7\n",
            ["town", "14.12.2018", "21.12.2018"],
            2,
        ),
        ("country,2019,2020\nPeru,5,7\nChad,1,2\n", ["country", "2019", "2020"], 2),
        ("Cases\ncountry,2019,2020\nPeru,5,7\nChad,1,2\n", ["country", "2019", "2020"], 2),
        ("id,when,2020\nx,spring,5\nz,fall,7\n", ["id", "when", "2020"], 2),
        (",name,city\na,Fair,Bonn\nb,Flood,Ulm\n", ["column_1", "name", "city"], 2),
        (",value\n2024-03-13,5\n2024-03-14,6\n", ["column_1", "value"], 2),
        ("date,\n2024-03-13,5\n2024-03-14,6\n", ["date", "column_2"], 2),
        ("date,Place,\n,lat,lon\n2024-03-13,52.5,13.4\n", ["date", "lat", "lon"], 1),
        ("date,title,lat,lon\n", NAMES, 0),
        ("Events\n\ndate,title,lat,lon", NAMES, 0),
        ("date\n2024-03-13\n\n2024-03-14\n", ["date"], 2),
        ("date\nMarch 13, 2024\nMarch 14, 2024\n", ["date"], 2),
        ("Days off\n\ndate\n2024-03-13\n2024-03-14\n", ["date"], 2),
        ("place\nBonn\nParis, Texas\nUlm\n", ["place"], 3),
        ("date,a,b,c,d\n2024-03-13\n2024-03-14,x\n", ["date", "a", "b", "c", "d"], 2),
        ("[date],[title]\n2024-03-13,Fair\n", ["[date]", "[title]"], 1),
        ("<DATE>,<TIME>\n20240313,1200\n", ["<DATE>", "<TIME>"], 1),
        ("x^2,date\n4,2024-03-13\n", ["x^2", "date"], 1),
    ],
)
def test_an_unusual_header_is_found(files, text, names, rows):
    table = files.read(text)
    assert (table.names, len(table.rows), table.faults) == (names, rows, {})


@pytest.mark.parametrize("above", ["", "Events of March\n", "# a comment\n"])
def test_a_file_without_a_header_loses_no_row(files, above):
    table = files.read(above + BODY)
    assert (table.names, table.rows) == (["column_1", "column_2", "column_3", "column_4"], ROWS)
    assert "named by position" in table.notes


def test_blank_and_repeated_names_become_unique(files):
    table = files.read(" date ,a,a,a_2,,column_5,a,,\n2024-03-13,b,c,d,e,f,g,,\n")
    assert table.names == ["date", "a", "a_3", "a_2", "column_5_2", "column_5", "a_4"]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_a_repeated_header_and_its_tags_are_skipped(files, mark):
    export = mark + HEADER + "#date,#event,#geo+lat,#geo+lon\n" + BODY
    table = files.read(export * 2)
    assert (table.rows, table.numbers) == (ROWS * 2, [3, 4, 7, 8])
    assert "rows 5, 6" in table.notes


def test_comments_between_joined_exports_are_skipped(files):
    table = files.read(("# site 1, north\n#\n" + HEADER + BODY) * 2)
    assert (table.rows, table.numbers) == (ROWS * 2, [4, 5, 9, 10])


def test_empty_rows_keep_their_numbers(files):
    table = files.read(f'\n{HEADER}\n,,,\n  \n" ",,,,,,\n{BODY}\n\n')
    assert (table.rows, table.numbers) == (ROWS, [7, 8])


def test_header_row_overrides_the_guess(files):
    assert files.read("a,b,c,d\n" + HEADER + BODY, header_row=1).names == ["a", "b", "c", "d"]
    assert files.read(HEADER + BODY, header_row=0).rows == [NAMES, *ROWS]
    assert files.refusal(HEADER + BODY, header_row=9).reason == "no_header"
