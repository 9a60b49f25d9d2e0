"""The JSON Schema of timetiles.yaml, for editors.

After changing a setting, write it anew with: python -m timetiles_dagster.settings.json_schema
"""

import json
from pathlib import Path
from typing import Any

from timetiles_dagster.domain.model import Model
from timetiles_dagster.settings.document import VARIABLE

Schema = dict[str, Any]

SCHEMA_FILE = Path(__file__).with_name("timetiles.schema.json")
DRAFT = "http://json-schema.org/draft-07/schema#"
AS_TEXT = {
    "integer": r"^[-+]?[\d_]+$",
    "number": r"^[-+]?[\d_.]+([Ee][-+]?\d+)?$",
    "boolean": r"^([Tt]rue|TRUE|[Ff]alse|FALSE|[Yy]es|YES|[Nn]o|NO|[Oo]n|ON|[Oo]ff|OFF|[ytnf01])$",
}
"""The loader reads every scalar as text, so each of these may stand in quotes."""
EXPECTED = {"integer": "a whole number", "number": "a number", "boolean": "true or false"}
NOISE = ("title", "format", "writeOnly")


def settings_schema() -> Schema:
    """Pydantic's own, in the draft that editors know best, and as lenient as the loader.

    It has the settings' docstrings only in a process that has yet to import them.
    """
    # Reading them from the source would slow the start of every command.
    Model.model_config["use_attribute_docstrings"] = True
    from timetiles_dagster.settings.model import Settings

    schema = Settings.model_json_schema(ref_template="#/definitions/{model}")
    models = schema.pop("$defs")
    for model in models.values():
        if "const" in (tag := model.get("properties", {}).get("type", {})):
            tag["description"] = model["description"]
    return {
        "$schema": DRAFT,
        "title": "timetiles.yaml",
        **_loosened(schema, models),
        "definitions": {name: _loosened(model, models) for name, model in models.items()},
    }


def _loosened(original: Schema, models: dict[str, Schema]) -> Schema:
    schema = {key: value for key, value in original.items() if key not in NOISE}
    if schema.get("default") in (None, [], {}) or isinstance(schema["default"], dict):
        schema.pop("default", None)
    if "anyOf" in schema:
        options = [each for each in schema.pop("anyOf") if each != {"type": "null"}]
        if len(options) == 1:
            return _loosened(options[0] | schema, models)
        return schema | {"anyOf": [_loosened(each, models) for each in options]}
    if "discriminator" in schema:
        del schema["oneOf"]
        by_type = schema.pop("discriminator")["mapping"]
        return schema | _by_type(by_type, models)
    if "$ref" in schema:
        # In this draft, a reference hides the description beside it.
        return schema if len(schema) == 1 else {"allOf": [{"$ref": schema.pop("$ref")}], **schema}
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            schema[key] = _loosened(schema[key], models)
    if "prefixItems" in schema:
        schema["items"] = [_loosened(each, models) for each in schema.pop("prefixItems")]
    if "properties" in schema:
        schema["properties"] = {
            name: _loosened(each, models) for name, each in schema["properties"].items()
        }
    schema.pop("propertyNames", None)
    return _as_written(schema)


def _as_written(schema: Schema) -> Schema:
    """Any key may be left empty, and any scalar may be text or hold `${NAME}`."""
    kind = schema.pop("type", None)
    if "const" in schema or "enum" in schema:
        choices = schema.pop("enum", None) or [schema.pop("const")]
        return schema | _one_of(choices)
    if kind is None:
        return schema
    if kind in ("object", "array"):
        return {"type": [kind, "null"], **schema}
    if pattern := schema.get("pattern", AS_TEXT.get(kind)):
        schema["pattern"] = f"{pattern}|{VARIABLE.pattern}"
    if kind in EXPECTED:
        schema.setdefault("patternErrorMessage", f"Write {EXPECTED[kind]}.")
    kinds = {"string": ["number", "boolean"], "boolean": ["boolean", "integer"]}.get(kind, [kind])
    return {"type": ["string", *kinds, "null"], **schema}


def _one_of(choices: list[str]) -> Schema:
    return {"anyOf": [{"enum": choices}, {"type": ["string", "null"], "pattern": VARIABLE.pattern}]}


def _by_type(references: dict[str, str], models: dict[str, Schema]) -> Schema:
    """Judges by the model that `type` names alone, so that a mistake gets one message."""
    about = (
        f"`{name}`: {models[reference.rpartition('/')[2]]['description']}"
        for name, reference in references.items()
    )
    return {
        "type": ["object", "null"],
        "required": ["type"],
        "properties": {"type": {"description": "\n\n".join(about), **_one_of(list(references))}},
        "allOf": [
            {
                "if": {"required": ["type"], "properties": {"type": {"const": name}}},
                "then": {"$ref": reference},
            }
            for name, reference in references.items()
        ],
    }


if __name__ == "__main__":
    SCHEMA_FILE.write_text(json.dumps(settings_schema(), indent=2) + "\n")
