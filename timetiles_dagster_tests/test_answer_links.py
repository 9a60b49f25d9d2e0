"""Each kind of question has links that say what they mean, and that make its sheet land."""

import ast
import re
import shlex
import shutil
import traceback
from collections.abc import Callable
from datetime import date
from importlib import import_module
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_plus

import pytest
import yaml

import timetiles_dagster
from timetiles_dagster.ui.links import answer_links
from timetiles_dagster.ui.page import FOLDED_FROM
from timetiles_dagster_tests.readers.books import xlsx
from timetiles_dagster_tests.support.home import UserHome

AGAIN, NO_DATE = "Try again, once it is mended", "Load it with no date"
FAIR = "date,n\n2024-03-01,1\n"
LOOKUP = {"transforms": [{"type": "lookup", "column": "n", "file": "table.csv", "add": "hall"}]}


def lines(header, row, count):
    return f"{header}\n" + "".join(row.format(n=n) + "\n" for n in range(1, count + 1))


def table(hall):
    return lambda home: home.write(f"n,hall\n1,{hall}\n", "table.csv", home.root)


class Case(NamedTuple):
    reason: str
    steps: list
    """Files to ingest, settings to write, and anything else to do. The last file asks."""
    labels: list[str]
    mend: dict | Callable = {}
    """What the person does before trying again."""


CASES = [
    Case("ambiguous_date_order", ["date\n01/02/2024\n"], ["1 February", "2 January"]),
    Case(
        "ambiguous_date_order",
        [{"date_order": "dmy"}, "date\n03/25/2024\n03/04/2024\n"],
        ["Keep day first, and reject such rows"],
    ),
    Case(
        "ambiguous_date_order",
        ["date\n24-03-13\n24-04-14\n"],
        ["24-03-13 starts with the day", "24-03-13 starts with the year"],
    ),
    Case("ambiguous_date_order", ["date\nMar-24\n"], ["A month and its year", NO_DATE]),
    Case(
        "ambiguous_encoding",
        ["date,title\n2024-03-13,Brazilië\n".encode("cp1252")],
        ['"Brazilië" in cp1252', '"Braziliė" in cp1257'],
    ),
    Case(
        "swapped_dates",
        [xlsx(A=[["date", "n"], [date(2024, 3, 5), 1], ["20/07/2024", 2]])],
        ["3 May", "5 March"],
    ),
    Case(
        "several_tables",
        [lines("date,name,,held,lecture", "2024-03-1{n},Fair {n},,2024-05-1{n},Ball {n}", 2)],
        ["Read them as one table"],
    ),
    Case(
        "ambiguous_calendar",
        ["date\n1403-01-13\n1403-07-20\n"],
        [
            "Persian, in which 1403 starts in March 2024",
            "Hijri (Umm al-Qura), in which 1446 starts in July 2024",
            "Gregorian, as written",
        ],
    ),
    Case(
        "ambiguous_month_name",
        ["date\n13 listopad 2024\n"],
        ["November in Polish", "October in Croatian"],
    ),
    Case(
        "ambiguous_role",
        [
            "qq date,qq time,zz date,zz time\n2024-03-13,10:00,2024-01-02,11:00\n"
            "2024-01-05,09:00,2024-06-01,12:00\n"
        ],
        ['Take "qq date", "qq time" ("2024-03-13")', 'Take "zz date", "zz time" ("2024-01-02")'],
    ),
    Case(
        "ambiguous_coordinate_order",
        ['date,coordinates\n2024-03-01,"-30.5, -20.25"\n'],
        ["-30.5 is the latitude", "-20.25 is the latitude"],
    ),
    Case(
        "ambiguous_decimal_mark",
        ["date\tx\n2024-03-01\t1.234\n"],
        ["1.234, with decimals", "1234, a whole number"],
    ),
    Case("no_date_column", ["title,guests\nFair,3\n"], [NO_DATE]),
    Case(
        "no_date_column",
        ["date,[updated]=at\n13 March,2024-03-01\n"],
        ['Take "[updated]=at" ("2024-03-01")', NO_DATE],
    ),
    Case(
        "many_identical_rows",
        [FAIR, lines("date,n", "2024-03-02,2", 20)],
        ["Keep every row", "Drop the repeats"],
    ),
    Case(
        "too_many_rejected_rows",
        [FAIR + "2024-02-30,2\n" * 6],
        ["Load the other rows"],
    ),
    Case(
        "repeated_export",
        [
            lines("code,date,batch", "E{n},2024-03-0{n},run-7", 3),
            lines("code,date,batch", "E{n},2024-03-0{n},run-8", 3),
        ],
        ['Same "code", same event', "They are the stored events", "They are new events"],
    ),
    Case(
        "many_removed",
        [{"snapshot": "all"}, lines("date,n", "2024-03-01,{n}", 8), FAIR],
        ["Remove 7 events"],
    ),
    Case(
        "dates_blanked",
        [{"id": "n"}, FAIR, "date,n\n,1\n2024-03-02,2\n"],
        ["Keep what the rows lack", "Replace the events whole"],
    ),
    Case(
        "schema_change",
        ["date,guests\n2024-03-01,4\n", "date,guests=all\n2024-03-02,5\n"],
        ['Accept, with "guests=all" as a new column', "Accept the change"],
    ),
    Case(
        "missing_column",
        [{"roles": {"occurred_at": "date"}}, FAIR, "n,held\n2,2024-03-02\n"],
        ['"date" is now called "held"', AGAIN],
        {"roles": {"occurred_at": "held"}, "schema": "flexible"},
    ),
    Case(
        "missing_column",
        [{"roles": {"latitude": "up"}}, "date,up,across\n2024-03-01,52.5,13.4\n"],
        ['Take "across" ("13.4")', "Load it with no longitude", AGAIN],
    ),
    Case("missing_column", [{"id": "code"}, FAIR], [AGAIN]),
    Case(
        "missing_column",
        [{"id": "n"}, FAIR, "key,date\n2,2024-03-02\n"],
        ['"n" is now called "key"', AGAIN],
        {"id": "n", "renames": {"key": "n"}},
    ),
    Case(
        "unordered_column",
        [{"id": "n", "newest_by": "seen"}, "date,n,seen\n2024-03-01,1,7\n2024-03-02,2,x\n"],
        ["Read it as numbers, and reject the other rows", AGAIN],
    ),
    Case("unreadable_table", [LOOKUP, FAIR], [AGAIN], table("Barn")),
    Case(
        "column_exists",
        [{"transforms": [{"type": "rename", "columns": {"n": "date"}}]}, FAIR],
        [AGAIN],
    ),
    Case(
        "unknown_epsg",
        [{"transforms": [{"type": "reproject", "x": "n", "y": "n", "epsg": 5703}]}, FAIR],
        [AGAIN],
    ),
    Case(
        "table_changed",
        [LOOKUP, table("Barn"), FAIR, table("Tent"), FAIR + "2024-03-02,1\n"],
        ["Rebuild things", "Keep both"],
    ),
    Case("identity_changed", [FAIR, {"id": "n"}, "date,n\n2024-03-02,2\n"], ["Rebuild things"]),
]


def do(home, step):
    if isinstance(step, dict):
        return home.configure(step)
    return step(home) if callable(step) else home.ingest(step)


def links(home):
    """Each entry's links, as their label, job and form."""
    with home.project() as project:
        page = answer_links(project.jobs.paused())
    assert all(len(entry.text) < FOLDED_FROM for entry in page.values())
    link = r"\[((?:\\.|[^]])*)\]\(/guess/(\w+)/playground/setup\?config=([^)]+)"
    return {
        name: [
            (label.replace("\\", ""), job, form_of(job, config))
            for label, job, config in re.findall(link, entry.text)
        ]
        for name, entry in page.items()
    }


def form_of(job, config):
    return yaml.safe_load(unquote_plus(config))["ops"][f"{job}_form"]["config"]


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.reason)
def test_each_link_makes_the_sheet_land(sqlite_home, case):
    *_, paused = (do(sqlite_home, step) for step in case.steps)
    *offered, leaving = (link for entry in links(sqlite_home).values() for link in entry)
    assert (paused.reason, [label for label, *_ in offered]) == (case.reason, case.labels)
    assert leaving[:2] == ("Leave it out", "reject")
    for number, (label, job, form) in enumerate(offered):
        home = UserHome(sqlite_home.folder / str(number))
        shutil.copytree(sqlite_home.root, home.root, dirs_exist_ok=True)
        if job == "approve":
            options = [word for each in form["settings"] for word in ("--set", each)]
            command = shlex.join(["timetiles", "review", "approve", str(form["job_id"]), *options])
            assert f"  {label}: {command}" in paused.message.splitlines()
        if label == AGAIN:
            do(home, case.mend)
        assert home.launch(job, **form).success, label
        report = home.run(paused.key)
        assert report.status == "completed", (label, report.message)


def reasons_in(path):
    module = ".".join(path.relative_to(Path(timetiles_dagster.__file__).parents[1]).parts)[:-3]
    for call in ast.walk(ast.parse(path.read_text())):
        if isinstance(call, ast.Call) and ast.unparse(call.func) in ("Question", "cannot"):
            [code] = call.args[:1] or [each.value for each in call.keywords if each.arg == "reason"]
            if isinstance(code, ast.Constant):
                yield code.value
            elif code.id.isupper():
                yield getattr(import_module(module), code.id)


def test_every_reason_has_a_case():
    paths = Path(timetiles_dagster.__file__).parent.rglob("*.py")
    asking = (path for path in paths if re.search(r"\b(Question|cannot)\(", path.read_text()))
    assert {r for path in asking for r in reasons_in(path)} == {case.reason for case in CASES}


def test_like_sheets_share_their_links_and_every_question_has_some(sqlite_home):
    home, unclear = sqlite_home, [["date"], ["01/02/2024"]]
    book = home.ingest(xlsx(A=unclear, B=unclear, C=unclear))
    for number in range(21):
        home.ingest("title\nFair\n", f"{'x' * (number + 1)}.csv")
    (name, (*_, (label, job, form))), *others = links(home).items()
    assert (name, label, len(others)) == ("answer_job_1", "Leave these 3 out", 21)
    assert home.launch(job, **form).success
    assert [sheet.status for sheet in home.report(book.key).sheets] == ["rejected"] * 3


@pytest.mark.parametrize(
    ("stored", "labels"),
    [
        (
            '{"reason": "no_date_column", "text": "None.", "can_accept": false, '
            '"answers": ["roles.occurred_at=COLUMN", "roles.occurred_at=none"]}',
            ["roles.occurred_at=none"],
        ),
        (
            '{"reason": "table_changed", "text": "Run: timetiles rebuild things\\nOr accept.", '
            '"answers": [], "can_accept": true}',
            ["Rebuild things", "Accept"],
        ),
    ],
)
def test_a_question_that_an_earlier_release_stored_gets_links(sqlite_home, stored, labels):
    sqlite_home.ingest("title\nFair\n")
    sqlite_home.sql(f"UPDATE ingest_jobs SET question = '{stored}'")
    assert [label for label, *_ in links(sqlite_home)["answer_job_1"]] == [*labels, "Leave it out"]


def test_a_wrong_entry_in_a_form_ends_in_its_message_alone(sqlite_home):
    home = sqlite_home
    home.ingest("title\nFair\n")
    for form, message in [
        ({"settings": ["roles.occurred_at=COLUMN"]}, 'There is no column "COLUMN".'),
        ({"settings": ["columns.title.date_format=%Q"]}, 'The date format "%Q" has'),
        ({"reason": "schema_change"}, "Job 1 has another question by now."),
    ]:
        error = home.launch("approve", job_id=1, **form).failure_data_for_node("approve_form").error
        assert error.message.startswith(f"Refused: {message}")
        assert (error.stack, error.cause, error.context) == ([], None, None)
    with pytest.raises(ZeroDivisionError) as other:
        _ = 1 / 0
    assert traceback.format_tb(other.tb)
