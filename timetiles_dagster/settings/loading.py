"""Read timetiles.yaml, and name the line of whatever is wrong in it."""

import os
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.settings.model import Settings
from timetiles_dagster.settings.problems import KeyPath, problems

VARIABLE = re.compile(r"\$\{(\w+)\}")
MOST_VALUES = 100_000


def load_settings(path: Path) -> Settings:
    try:
        document = yaml.compose(path.read_bytes(), yaml.SafeLoader)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise UsageError(f"{path}, line {line}: not valid YAML: {error.problem}.") from None
    except (yaml.YAMLError, RecursionError):
        raise UsageError(f"{path} is not a YAML file. Save it as UTF-8 text.") from None
    if document is None:
        return Settings()
    reader = _Reader(path)
    try:
        values = reader.value(document, ()) or {}
        settings = Settings.model_validate(values, context={"home": path.parent})
    except ValidationError as error:
        found = problems(error, Settings)
        lines = [f"{path}, line {reader.line_of(where)}: {text}" for where, text in found]
        raise UsageError("\n".join(lines)) from None
    settings.note_variables(reader.variables, reader.unset)
    return settings


class _Reader:
    """Leaves every scalar as text for pydantic to type, so that `NO` is Norway and not false."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.variables: dict[str, list[str]] = defaultdict(list)
        self.unset: dict[str, str] = {}
        self._lines: dict[tuple[str | int, ...], int] = {(): 1}

    def line_of(self, path: KeyPath) -> int:
        return self._lines.get(tuple(path)) or self.line_of(path[:-1])

    def value(self, node: yaml.Node, at: tuple[str | int, ...]) -> Any:
        if len(self._lines) > MOST_VALUES or len(at) > 20:
            raise self._error(node, "the settings are too large or nested too deep.")
        self._lines.setdefault(at, node.start_mark.line + 1)
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, at)
        if isinstance(node, yaml.SequenceNode):
            return [self.value(item, (*at, index)) for index, item in enumerate(node.value)]
        if node.tag.endswith(":null"):
            return None
        if _is_json(at) and node.tag.endswith((":int", ":float", ":bool")):
            return yaml.safe_load(node.value)
        return VARIABLE.sub(lambda name: self._variable(name[1], node, at), node.value)

    def _mapping(self, node: yaml.MappingNode, at: tuple[str | int, ...]) -> dict[str, Any]:
        inherited: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key, item in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._error(key, "a key must be plain text. Put it in quotes.")
            if key.tag.endswith(":merge") and isinstance(item, yaml.MappingNode):
                inherited |= self.value(item, (*at, key.value))
            elif key.value in own:
                raise self._error(key, f'"{key.value}" is given twice.')
            else:
                self._lines[*at, key.value] = key.start_mark.line + 1
                own[key.value] = self.value(item, (*at, key.value))
        keeps_null = _is_json(at)
        return {
            key: item for key, item in (inherited | own).items() if keeps_null or item is not None
        }

    def _variable(self, name: str, node: yaml.Node, at: KeyPath) -> str:
        source = str(at[1]) if len(at) > 2 and at[0] == "sources" else None
        if name in os.environ:
            self.variables[source or ""].append(os.environ[name])
            return os.environ[name]
        error = self._error(node, f"the environment variable {name} is not set.")
        if source is None or at[2] in ("type", "dataset", "port", "schedule"):
            raise error
        self.unset[source] = str(error)
        return f"${{{name}}}"

    def _error(self, node: yaml.Node, text: str) -> UsageError:
        return UsageError(f"{self._path}, line {node.start_mark.line + 1}: {text}")


def _is_json(at: KeyPath) -> bool:
    """A request's body and a JSON Schema have no model to give their values a type."""
    return len(at) > 2 and at[0] == "sources" and at[2] in ("body", "schema")
