import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.review.rebuild import rebuild
from timetiles_dagster_tests.support.previews import UNDATED, data, events, preview


def step(type, **settings):
    return {"type": type, **settings}


def of_a(type, **settings):
    return step(type, column="a", **settings)


def table(*cells):
    return "n;a\n" + "".join(f"{n};{cell}\n" for n, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("transform", "cell", "expected"),
    [
        (step("rename", columns={"a": "b"}), "x", {"b": "x"}),
        (step("drop", columns="a"), "x", {}),
        (step("constant", into="b", value="y"), "x", {"a": "x", "b": "y"}),
        (of_a("cast", to="text"), "12", {"a": "12"}),
        (of_a("cast", to="integer"), "007", {"a": 7}),
        (of_a("cast", to="number"), "1.234,5", {"a": 1234.5}),
        (of_a("cast", to="boolean"), "ja", {"a": True}),
        (of_a("parse-date", format="%Y|%d|%m"), "2024|03|04", {"a": "2024-04-03"}),
        (step("trim"), " x ", {"a": "x"}),
        (of_a("case", to="upper", into="b"), "x", {"a": "x", "b": "X"}),
        (of_a("replace", find=".", replacement="$1"), "x.y", {"a": "x$1y"}),
        (of_a("replace", pattern="(x)(y)", replacement="$2$1"), "xy", {"a": "yx"}),
        (of_a("strip-html"), "<p>x<b>y</b></p><a b='>'>1 < 2 &amp z</a>", {"a": "xy 1 < 2 & z"}),
        (of_a("map", values={"1": "low"}), "1", {"a": "low"}),
        (of_a("extract", pattern=r"(\D)(\d)", into=["a", "b"]), "x1", {"a": "x", "b": 1}),
        (of_a("split", separator="/", into=["a", "b"]), "x / y/z", {"a": "x", "b": "y/z"}),
        (of_a("split", separator="/"), "x / y/", {"a": ["x", "y"]}),
        (step("concatenate", columns=["a", "n"], into="a"), "x", {"a": "x 0"}),
        (of_a("parse-json"), "[1, 2]", {"a": [1, 2]}),
        (of_a("take", path="1.0"), "[1, [2]]", {"a": 2}),
    ],
)
def test_each_transform_gives_the_same_for_csv_and_json(transform, cell, expected):
    for content in (table(cell), json.dumps([{"n": 0, "a": cell}])):
        assert data(content, transforms=[transform]) == [{"n": 0, **expected}]
    assert len(data('[{"n": 0}]', transforms=[transform])) == 1


@pytest.mark.parametrize(
    ("condition", "cells", "kept"),
    [
        ({"equals": "x"}, ["x ", "y", ""], [0]),
        ({"one_of": ["x", "y"], "action": "drop"}, ["x", "y", ""], [2]),
        ({"pattern": "(?i)^X"}, ["xy", "yx"], [0]),
        ({"empty": "false"}, ["", "y"], [1]),
        ({"above": "2", "below": "1300"}, ["1,5", "1.234,5", "NA", "2000"], [1]),
        ({"at_most": "2024-04-03"}, ["03/04/2024 14:00", "13/04/2024 10:00"], [0]),
        ({"equals": "z"}, ["x"], []),
        ({"equals": "5"}, ["5.0", "5", "5.5", "", "NA", "few"], [0, 1]),
        ({"equals": "5.5"}, ["5,50", "55"], [0]),
        ({"one_of": ["5.0", "few"], "action": "drop"}, ["5", "few", "6", ""], [2, 3]),
        ({"equals": "7"}, ["007", "7"], [1]),
    ],
)
def test_filters_read_cells_as_written(condition, cells, kept):
    rows = data(table(*cells), transforms=[of_a("filter", **condition)])
    assert [row["n"] for row in rows] == kept


@pytest.mark.parametrize(("kind", "kept"), [("number", [0, 1]), ("text", [0])])
def test_equals_follows_a_cast(kind, kept):
    rows = data(
        table("5", "5.0", "6"), transforms=[of_a("cast", to=kind), of_a("filter", equals="5")]
    )
    assert [row["n"] for row in rows] == kept


@pytest.mark.parametrize(("kind", "values"), [("text", ["1.10", "3"]), ("number", [1.1, 3])])
def test_a_cast_holds_through_an_unpivot(kind, values):
    transforms = [of_a("cast", to=kind), step("unpivot", keep="n", names_to="name")]
    assert [row["value"] for row in data("n;a;b\n0;1.10;3\n", transforms=transforms)] == values


@pytest.mark.parametrize(
    ("transform", "reason"),
    [
        (step("rename", columns={"a": "N"}), "column_exists"),
        (step("drop", columns="b"), "missing_column"),
        (of_a("parse-date"), "ambiguous_date_order"),
    ],
)
def test_a_doubt_is_asked(transform, reason):
    assert preview(table("03/04/2024"), transforms=[transform]).reason == reason


@pytest.mark.parametrize(
    "transform",
    [
        of_a("filter", pattern="(?<=a)b"),
        of_a("filter", above="soon"),
        of_a("parse-date", format="%Q"),
        of_a("lookup", file="keys.csv", pattern="(?<=a)b"),
        of_a("replace", pattern="a", replacement="$1"),
    ],
)
def test_a_bad_pattern_is_a_settings_error(transform):
    with pytest.raises(UsageError, match="transforms"):
        preview(table("x"), transforms=[transform])


def test_roles_work_inside_parsed_json_and_paths_follow_their_object():
    inner = json.dumps({"date": "2024-03-13", "who": {"mail": "x", "age": 3}})
    transforms = [
        of_a("parse-json"),
        step("rename", columns={"a": "b"}),
        step("drop", columns="b.who.mail"),
    ]
    [event] = events(json.dumps([{"a": inner}]), transforms=transforms)
    assert event["occurred_at"] == "2024-03-13"
    assert event["data"] == {"b": {"date": "2024-03-13", "who": {"age": 3}}}


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["1", "9", "x", ""]), min_size=1, max_size=6))
def test_a_faulty_row_is_neither_filtered_nor_multiplied(cells):
    content = json.dumps([{"n": n, "a": cell, "b": 1, "c": 2} for n, cell in enumerate(cells)])
    transforms = [
        of_a("cast", to="integer"),
        step("unpivot", columns=["b", "c"]),
        of_a("filter", above="5"),
    ]
    rows = preview(content, roles=UNDATED, transforms=transforms).sheets[0].rows
    assert rows.read == 2 * len(cells) - cells.count("x")
    if "x" not in cells:
        assert rows.created == 2 * cells.count("9")


WIDE = {
    "id": ["stall", "date"],
    "transforms": [
        step("unpivot", keep="stall"),
        step("filter", column="value", empty=False),
        step("cast", column="value", to="integer"),
    ],
}


def wide(days, *rows):
    return "\n".join(["stall," + ",".join(f"2024-03-{day}" for day in days), *rows]) + "\n"


def test_an_unpivot_takes_more_columns_a_late_file_and_bad_cells(home):
    home.configure(WIDE, batch_size=2)
    others = [f"s{n},1,2,3" for n in range(10)]
    late = home.hold_back(wide([13, 14], "fish,1,5"))
    [sheet] = home.ingest(wide([13, 14, 15], "fish,7,,9", "eggs,few,4,many", *others)).sheets
    rows = sheet.rows
    assert (rows.read, rows.filtered, rows.rejected, rows.created) == (36, 1, 2, 33)
    assert home.run(late, rerun=True).status == "completed"
    fish = [event["data"] for event in home.events() if event["data"]["stall"] == "fish"]
    assert {row["date"][-2:]: row["value"] for row in fish} == {"13": 7, "14": 5, "15": 9}


def test_a_header_alone_leaves_the_schema_alone(sqlite_home):
    sqlite_home.configure(WIDE)
    assert sqlite_home.ingest(wide([11, 12])).status == "completed"
    assert sqlite_home.sql("SELECT * FROM dataset_schemas") == []
    assert sqlite_home.ingest(wide([13], "fish,1")).status == "completed"
    before = sqlite_home.sql("SELECT * FROM dataset_schemas")
    assert sqlite_home.ingest(wide([13, 14])).status == "completed"
    assert sqlite_home.sql("SELECT * FROM dataset_schemas") == before


def test_changed_transforms_pause_the_next_file_until_a_rebuild(sqlite_home):
    sqlite_home.ingest("date,a\n2024-03-13,x\n")
    sqlite_home.configure({"transforms": [of_a("case", to="upper")]})
    paused = sqlite_home.ingest("date,a\n2024-03-14,y\n")
    assert paused.status == "needs_review"
    assert "rebuild" in paused.message
    with sqlite_home.project() as project:
        rebuild(project, "things")
    sqlite_home.ingest("date,a\n2024-03-14,y\n")
    assert sqlite_home.values("a") == ["X", "Y"]


def test_preview_shows_the_data_and_the_rejected_value(sqlite_home):
    sqlite_home.configure(WIDE)
    path = sqlite_home.write(wide([13], *(f"s{n},{4710 + n}" for n in range(30)), "eggs,few"))
    shown = sqlite_home.cli("preview", path).stdout
    assert "4711" in shown
    assert '"few" in column "value" is not a whole number' in shown


def types(content, *transforms, **settings):
    [sheet] = preview(content, transforms=list(transforms), **settings).sheets
    return {column["name"]: column["type"] for column in sheet.columns}


@pytest.mark.parametrize(
    "then",
    [
        [],
        [step("trim")],
        [of_a("replace", find="/", replacement="-")],
        [step("rename", columns={"n": "m"})],
    ],
    ids=["alone", "trim", "replace", "rename"],
)
def test_dates_cast_to_text_are_text(then):
    content = table("2024/03/13", "2024/03/14")
    assert types(content, of_a("cast", to="text"), *then, roles=UNDATED)["a"] == "text"


def test_dates_cast_to_text_stay_text_through_an_unpivot():
    transforms = of_a("cast", to="text"), step("unpivot", keep="n", names_to="name")
    assert types("n;a;b\n0;2024-03-13;2024-03-14\n", *transforms, roles=UNDATED)["value"] == "text"


def test_years_cast_to_dates_are_dates():
    assert types(table("1898", "2024"), of_a("cast", to="date"), roles=UNDATED)["a"] == "date"


def test_the_events_date_cast_to_text_keeps_its_role(sqlite_home):
    sqlite_home.configure({"transforms": [step("cast", column="date", to="text")]})
    for day in (13, 14):
        [sheet] = sqlite_home.ingest(f"date,n\n{day}.03.2024,1\n").sheets
        assert sheet.columns[0] == {"name": "date", "type": "text"}
    assert [event["occurred_at"] for event in sqlite_home.events()] == ["2024-03-13", "2024-03-14"]
