import re

import pytest

from timetiles_dagster.domain.files.names import dataset_from_file_name, sheet_dataset
from timetiles_dagster.settings.assignments import parse_assignments
from timetiles_dagster.settings.loading import load_settings, sound_settings


@pytest.fixture
def load(tmp_path):
    def from_text(text):
        (tmp_path / "timetiles.yaml").write_text(text)
        return load_settings(tmp_path / "timetiles.yaml")

    return from_text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("datasets:\n  a:\n    id: x\n    timzone: UTC\n", 'line 4: .*Did you mean "timezone"'),
        ("datasets:\n  a:\n    roles: {lat: y}\n", 'line 3: .*Did you mean "latitude"'),
        ("datasets:\n  a:\n    schema: loose\n", "line 3: datasets.a.schema: .*'additive'"),
        ("batch_size: 0\n", "line 1: batch_size: .*greater than 0"),
        ("batch_size: 1\nbatch_size: 2\n", 'line 2: "batch_size" is given twice'),
        ("batch_size: ${NOT_SET_ANYWHERE}\n", "line 1: .*NOT_SET_ANYWHERE is not set"),
        ("datasets:\n\ta: 1\n", "line 2: not valid YAML"),
        ("- a\n", "must hold keys with values"),
        ("batch_size: ${UNSET_A}\nnightly: ${UNSET_B}\n", "UNSET_A is not set.\n.*UNSET_B is not"),
        ("sources: {a: {type: url, url: x, timeout: '${UNSET}'}}", "^[^\n]*UNSET is not set.$"),
        ("alerts:\n  urls: *s3cret\n", "line 2: not valid YAML: put a value that starts with"),
        ("a: &loop [*loop]\n", "nested too deep"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, message):
    (tmp_path / "timetiles.yaml").write_text(text)
    mistakes = sound_settings(tmp_path / "timetiles.yaml").mistakes
    assert re.search(message, "\n".join(mistake.causes for mistake in mistakes))


def test_values_stay_as_typed_and_variables_are_read(load, monkeypatch):
    monkeypatch.setenv("ROWS", "50")
    settings = load(
        "batch_size: ${ROWS}\ndatasets:\n  a:\n    default_country: NO\n    id: 2024\n  b:\n"
    )
    assert settings.batch_size == 50
    assert (settings.of_dataset("a").default_country, settings.of_dataset("a").id) == (
        "NO",
        ["2024"],
    )


def test_a_map_to_nothing_and_a_numbered_group_reach_their_transforms(load):
    settings = load("""
defaults:
  transforms:
    - {type: map, column: a, values: {unknown: null, o: open}}
    - {type: replace, column: a, pattern: '(\\d+)', replacement: '${1}th'}
""")
    mapping, replacing = settings.of_dataset("any").transforms
    assert (mapping.values, replacing.replacement) == ({"unknown": None, "o": "open"}, "${1}th")


def test_the_file_beats_an_answer_and_an_answer_beats_the_defaults(load):
    settings = load("defaults: {date_order: mdy, timezone: UTC}\ndatasets: {A: {id: ref}}\n")
    found = settings.of_dataset("a", {"date_order": "dmy", "id": ["keep-all"]})
    assert (found.date_order, found.id, found.timezone) == ("dmy", ["ref"], "UTC")


def test_assignments_nest_and_take_lists():
    assert parse_assignments(["id=[a, b]", "roles.title=Name", "columns.Nr. 1.type=text"]) == {
        "id": ["a", "b"],
        "roles": {"title": ["Name"]},
        "columns": {"Nr. 1": {"type": "text"}},
    }


def test_a_match_pattern_names_the_dataset(load):
    settings = load("datasets: {payments: {match: ['pay*.csv']}}\n")
    assert settings.dataset_for("PAYOUTS-7.CSV") == "payments"


@pytest.mark.parametrize(
    "name",
    [
        "quakes_2024-03-13 (1).csv",
        "Quakes 13.03.2024.XLSX",
        "20240313_quakes.csv",
        "quakes-20240313T0200.csv.gz",
        "quakes_2024-03-13_02-00-00.csv",
        "quakes March 2024.csv",
        "quakes_2024_Q1.csv",
        "quakes - Copy (2).csv",
        "quakes-2024.json",
        "quakes_1710336600.csv",
    ],
)
def test_dates_and_copy_counters_are_no_part_of_a_datasets_name(name):
    assert dataset_from_file_name(name) == "quakes"


@pytest.mark.parametrize(
    ("name", "dataset"),
    [
        ("route66.csv", "route66"),
        ("311 calls.csv", "311-calls"),
        ("地震.csv", "地震"),
        ("2024.csv", "events"),
    ],
)
def test_other_numbers_and_scripts_are_kept(name, dataset):
    assert dataset_from_file_name(name) == dataset


@pytest.mark.parametrize(
    ("sheet", "dataset"),
    [
        ("Costs 2024", "feed-costs-2024"),
        ("export 2024-03-13/costs_2024-03-13.csv", "feed-costs"),
        ("book (1).xlsx/Costs", "feed-book-costs"),
    ],
)
def test_tomorrows_archive_member_goes_to_the_same_dataset(sheet, dataset):
    assert sheet_dataset("feed", sheet) == dataset
