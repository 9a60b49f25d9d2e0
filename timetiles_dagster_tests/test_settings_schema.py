import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft7Validator

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.settings.json_schema import SCHEMA_FILE
from timetiles_dagster.settings.loading import load_settings
from timetiles_dagster.settings.model import Settings
from timetiles_dagster.settings.starter import STARTER

ROOT = Path(__file__).parents[1]
SCHEMA = json.loads(SCHEMA_FILE.read_text())
EXAMPLES = [
    *(
        block
        for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
        for block in re.findall("```yaml\n(.*?)```", page.read_text(), re.S)
    ),
    (ROOT / "examples/payments/timetiles.yaml").read_text(),
    re.sub("(?m)^# ", "", STARTER.read_text()),
]


def parsed(text):
    """As an editor has it, to which a date is text."""
    return json.loads(json.dumps(yaml.safe_load(text), default=str))


def flagged(values):
    return [error.json_path for error in Draft7Validator(SCHEMA).iter_errors(values)]


def loaded(text, folder):
    (folder / "timetiles.yaml").write_text(text)
    with pytest.MonkeyPatch.context() as patch:
        for name in re.findall(r"\$\{(\w+)\}", text):
            patch.setenv(name, "c2VjcmV0")
        settings = load_settings(folder / "timetiles.yaml")
    if settings.mistakes:
        raise UsageError(settings.mistakes[0].text)
    return settings


def test_the_shipped_schema_is_that_of_the_models():
    Draft7Validator.check_schema(SCHEMA)
    advice = "Run: python -m timetiles_dagster.settings.json_schema"
    code = "import json, timetiles_dagster.settings.json_schema as it;"
    code += "print(json.dumps(it.settings_schema()))"
    assert json.loads(subprocess.check_output([sys.executable, "-c", code])) == SCHEMA, advice


def test_every_key_has_a_description():
    models = {"Settings": SCHEMA, **SCHEMA["definitions"]}
    keys = {
        f"{name}.{key}": about.get("description")
        for name, model in models.items()
        for key, about in model.get("properties", {}).items()
    }
    assert "SftpSource.host" in keys
    assert [key for key, description in keys.items() if not description] == []


def test_every_example_passes():
    assert [found for example in EXAMPLES if (found := flagged(parsed(example)))] == []


@pytest.mark.parametrize(
    "text",
    [
        "",
        "datasets:\nsources:\nalerts:\n  urls:\nworkers:\ndefaults:\n  roles:\n  schema:\n",
        "datasets: {a: , b: {transforms: }}\nsources: {c: }",
        "settle_time: 1.5m\nretry_delay: '3'\nstall_timeout: 0\nbatch_size: '50'",
        "defaults: {id: 2024, match: a.csv, default_country: NO, renames: {a: none}}",
        "defaults: {roles: {title: none, place: [city, 2024], occurred_at: Datum}}",
        "defaults: {transforms: [{type: drop, columns: a}, {type: constant, into: b, value: 1}]}",
        "defaults: {transforms: [{type: lookup, column: a, file: a.csv, add: b}]}",
        "defaults: {transforms: [{type: reproject, x: a, y: b, epsg: 'EPSG:27700'}]}",
        "defaults: {transforms: [{type: map, column: a, values: {1: true, x: }}]}",
        "sources: {a: {type: url, url: x, method: post, params: {n: 5}, body: [1]}}",
        "sources: {a: {type: command, command: [sleep, 1], env: {ON: true}}}",
        "sources: {a: {type: webhook, public: 'yes', schema: timetiles.yaml}}",
    ],
)
def test_what_the_loader_takes_passes(text, tmp_path):
    loaded(text, tmp_path)
    assert flagged(parsed(text)) == []


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("dataset: {}", "$"),
        ("datasets: {a: {timzone: UTC}}", "$.datasets.a"),
        ("defaults: {schema: loose}", "$.defaults.schema"),
        ("defaults: {columns: {a: {type: float}}}", "$.defaults.columns.a.type"),
        ("defaults: {pins: {a: [91, 0]}}", "$.defaults.pins.a[0]"),
        ("defaults: {transforms: [{type: kast}]}", "$.defaults.transforms[0].type"),
        ("defaults: {transforms: [{type: trim, column: a}]}", "$.defaults.transforms[0]"),
        ("sources: {a: {url: x}}", "$.sources.a"),
        ("sources: {a: {type: url, url: x, auth: {type: bearer}}}", "$.sources.a.auth"),
        ("sources: {a: {type: command, command: ls -l}}", "$.sources.a.command"),
        ("settle_time: 2 hours", "$.settle_time"),
        ("batch_size: many", "$.batch_size"),
        ("batch_size: 0", "$.batch_size"),
    ],
)
def test_what_the_loader_refuses_is_flagged_once_and_in_its_place(text, where, tmp_path):
    with pytest.raises(UsageError):
        loaded(text, tmp_path)
    assert flagged(parsed(text)) == [where]


def scalars(values):
    """Each scalar's container, with its key there."""
    for key, value in values.items() if isinstance(values, dict) else enumerate(values):
        yield from scalars(value) if isinstance(value, dict | list) else [(values, key)]


@given(st.sampled_from(EXAMPLES), st.randoms(use_true_random=False))
def test_any_scalar_may_be_a_variable_or_stand_in_quotes(example, chance):
    values = parsed(example)
    for container, key in scalars(values):
        container[key] = chance.choice([container[key], str(container[key]), "${NAME}"])
    assert flagged(values) == []


def test_init_writes_settings_that_change_nothing_and_never_overwrites_them(sqlite_home):
    settings = sqlite_home.root / "timetiles.yaml"
    settings.unlink()
    sqlite_home.cli("init")
    assert load_settings(settings) == Settings()
    schema = sqlite_home.root / settings.read_text().splitlines()[0].partition("$schema=")[2]
    assert json.loads(schema.read_text()) == SCHEMA
    settings.write_text("batch_size: 7\n")
    schema.write_text("{}")
    assert "# yaml-language-server: $schema=" in sqlite_home.cli("init").stdout
    assert (settings.read_text(), json.loads(schema.read_text())) == ("batch_size: 7\n", SCHEMA)


def test_the_examples_that_init_writes_load_when_uncommented_alone_or_together(tmp_path):
    text = EXAMPLES[-1]
    *examples, defaults = (part for part in text.split("\n\n") if parsed(part))
    for part in (*examples, text):
        assert loaded(part, tmp_path).model_fields_set == parsed(part).keys()
    assert len(examples) >= 5
    assert loaded(defaults, tmp_path).model_dump() == Settings().model_dump()
