from timetiles_dagster_tests.support.previews import data


def table(*cells):
    return "date,area\n" + "".join(f'2024-03-0{n},"{cell}"\n' for n, cell in enumerate(cells, 1))


def areas(*cells):
    return [row["area"] for row in data(table(*cells))]


def test_amounts_stay_numbers_beside_a_few_with_words():
    assert areas("1,193.91", "NA", 160, "140 sq. miles") == [1193.91, None, 160, "140 sq. miles"]


def test_full_width_digits_are_digits():
    assert areas("１２", "３．５", 4) == [12, 3.5, 4]


def test_a_mixed_column_stays_so_from_file_to_file(sqlite_home):
    sqlite_home.configure({"schema": "strict"})
    for cells in ([1, 2, "3 acres"], [4.5], ["6 acres", 7]):
        assert sqlite_home.ingest(table(*cells)).status == "completed"
    assert set(sqlite_home.values("area")) == {1, 2, "3 acres", 4.5, "6 acres", 7}
