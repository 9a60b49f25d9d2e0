from timetiles_dagster_tests.readers.books import xlsx

LOOKUP = {"type": "lookup", "column": "account", "add": ["owner"]}
ROWS = "date,account\n2024-03-01,7\n2024-03-02,007\n"


def test_each_bad_key_rejects_its_own_row_with_its_own_reason(sqlite_home):
    rows = [["account", "owner"], [7.0, "a"], [8, "b"], [8, "c"], [9, "d"], [9, "d"]]
    sqlite_home.write(xlsx(Accounts=rows), "a.xlsx", sqlite_home.root)
    sqlite_home.configure({"transforms": [LOOKUP | {"file": "a.xlsx", "pattern": r"[\d]+"}]})
    keys = ["7", "7.0", "9", "007", "8", "x7", ""]
    sqlite_home.ingest(
        "date,account\n" + "".join(f"2024-03-1{n},{k}\n" for n, k in enumerate(keys))
    )
    assert sqlite_home.values("owner") == ["a", "a", "d"]
    reasons = {letter.reason for letter in sqlite_home.letters()}
    assert reasons == {"unknown_key", "ambiguous_key", "malformed_key", "missing_key"}


def test_another_dataset_can_be_the_table(home):
    home.configure({"transforms": [LOOKUP | {"dataset": "accounts"}]})
    home.ingest("opened,account,owner\n2020-01-01,007,a\n2020-01-02,7,b\n", "accounts.csv")
    home.ingest(ROWS)
    assert home.values("owner") == ["b", "a"]


def test_an_added_number_keeps_its_value_in_a_file_with_another_decimal_mark(sqlite_home):
    sqlite_home.write("account,fee\n7,1.125\n", "a.csv", sqlite_home.root)
    sqlite_home.configure({"transforms": [LOOKUP | {"file": "a.csv", "add": "fee"}]})
    sqlite_home.ingest("date;account;sum\n2024-03-01;7;2,50\n")
    assert sqlite_home.values("fee") == [1.125]


def test_a_missing_table_pauses_the_sheet_and_names_the_file(sqlite_home):
    sqlite_home.configure({"transforms": [LOOKUP | {"file": "a.csv"}]})
    report = sqlite_home.ingest(ROWS)
    assert report.reason == "unreadable_table"
    assert "a.csv" in report.message


def test_a_preview_makes_no_database_to_look_in(sqlite_home):
    sqlite_home.configure({"transforms": [LOOKUP | {"dataset": "accounts"}]})
    [report] = sqlite_home.json("preview", sqlite_home.write(ROWS), status=3)["files"]
    assert "no events yet" in report["message"]
    assert [path.name for path in sqlite_home.root.iterdir()] == ["timetiles.yaml"]
