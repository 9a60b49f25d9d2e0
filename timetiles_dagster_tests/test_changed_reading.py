"""Settings that change how files are read must not double what was read before."""

import pytest

CHANGES = {
    "text": ({}, {"columns": {"v": {"type": "text"}}}, "date,v\n2024-03-01,1.10\n"),
    "text no more": ({"columns": {"v": {"type": "text"}}}, {}, "date,v\n2024-03-01,1.10\n"),
    "text id": (
        {"id": "v"},
        {"id": "v", "columns": {"v": {"type": "text"}}},
        'date,v\n2024-03-01,"1,234,567"\n',
    ),
    "date order": ({"date_order": "mdy"}, {"date_order": "dmy"}, "date,v\n03/04/2024,1\n"),
    "decimal mark": ({"decimal_mark": "."}, {"decimal_mark": ","}, "date;v\n2024-03-01;1.234\n"),
}


def rebuild_and_run(home):
    for key in home.rebuild().keys_to_run:
        home.run(key)


@pytest.mark.parametrize(("before", "after", "rows"), CHANGES.values(), ids=CHANGES)
def test_a_change_that_moves_ids_pauses_until_the_rebuild(home, before, after, rows):
    home.configure(before | {"schema": "flexible"})
    home.ingest(rows)
    home.configure(after | {"schema": "flexible"})
    assert (home.ingest(rows + "\n").reason, len(home.events())) == ("identity_changed", 1)
    rebuild_and_run(home)
    assert home.sql("SELECT status FROM ingest_files") == [("completed",)] * 2
    assert (home.ingest(rows + "\n\n").status, len(home.events())) == ("completed", 1)


def test_a_file_in_between_hides_no_change_and_one_that_doubles_nothing_goes_on(sqlite_home):
    home = sqlite_home
    home.ingest("date,v\n2024-03-01,1.10\n")
    home.configure({"columns": {"v": {"type": "text"}}, "schema": "flexible"})
    assert home.ingest("date,v\n2024-03-02,2.50\n").status == "completed"
    assert home.ingest("date,v\n2024-03-01,1.10\n2024-03-03,3\n").reason == "identity_changed"


def test_a_type_that_an_answer_declares_doubles_nothing(sqlite_home):
    home = sqlite_home
    home.configure({"schema": "strict"})
    home.ingest("date,v\n2024-03-01,1.10\n")
    paused = home.ingest("date,v\n2024-03-01,1.10\n2024-03-02,1.2b\n")
    assert home.approve(paused, "columns.v.type=text").reason == "identity_changed"


ENRICHED = {
    "lookup": (
        {"type": "lookup", "column": "sum", "file": "table.csv", "add": "USD"},
        "sum,USD\n5,{}\n",
    ),
    "currency": (
        {"type": "currency", "amount": "sum", "from_currency": "USD", "to": "EUR"}
        | {"rates": {"file": "table.csv", "base": "EUR", "direction": "per-base"}},
        "date,USD\n2024-03-01,{}\n",
    ),
}


@pytest.mark.parametrize(("transform", "table"), ENRICHED.values(), ids=ENRICHED)
def test_a_changed_table_pauses_the_rows_that_it_would_double(home, transform, table):
    home.configure({"transforms": [transform]})
    home.write(table.format("1.0812"), "table.csv", home.root)
    home.ingest("date,sum,n\n2024-03-01,5,1\n")
    home.write(table.format("1.0934"), "table.csv", home.root)
    assert home.ingest("date,sum,n\n2024-03-01,5,2\n").status == "completed"
    paused = home.ingest("date,sum,n\n2024-03-01,5,1\n2024-03-02,5,3\n")
    assert (paused.reason, home.values("n")) == ("table_changed", [1, 2])
    rebuild_and_run(home)
    assert (home.report(paused.key).status, home.values("n")) == ("completed", [1, 2, 3])
