"""timetiles.yaml as plain values, with the line of each key and `${NAME}` filled in."""

import os
import re
from pathlib import Path
from typing import Any

import yaml

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.settings.problems import KeyPath, Problem

# A name starts with no digit, which leaves `${1}` to a replacement's first group.
VARIABLE = re.compile(r"\$\{([A-Za-z_]\w*)\}")
MOST_VALUES = 100_000
MOST_LEVELS = 20


class Document:
    """Leaves every scalar as text for pydantic to type, so that `NO` is Norway and not false."""

    def __init__(self, path: Path, only: str | None = None) -> None:
        """`only` names a top-level key whose lines are read alone, as the rest is no YAML."""
        self._path, self._only = path, only
        self._lines: dict[KeyPath, int] = {(): 1}
        self.variables: list[tuple[KeyPath, str, str]] = []
        """Where each variable of the environment stands, its name and its value."""
        self.unset: list[Problem] = []
        """Each variable that the environment lacks. It stays as written."""
        root = self._compose()
        self.values = (root and self._value(root, ())) or {}

    def located(self, problem: Problem) -> str:
        path = problem.path
        while path not in self._lines:
            path = path[:-1]
        return f"{self._path}, line {self._lines[path]}: {problem.text}"

    def _compose(self) -> yaml.Node | None:
        try:
            content = self._path.read_bytes()
            if self._only:
                section = rb"(?m)^%b:.*(?:\n(?![A-Za-z]).*)*" % self._only.encode()
                content = b"".join(re.findall(section, content)[:1])
            root: yaml.Node | None = yaml.compose(content, yaml.SafeLoader)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise UsageError(f"Cannot read {self._path}: {error.strerror}.") from error
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            # The alias that it would quote may be a password.
            is_alias = "undefined alias" in str(error.problem)
            cause = "put a value that starts with * in quotes" if is_alias else error.problem
            raise UsageError(f"{self._path}, line {line}: not valid YAML: {cause}.") from None
        except (yaml.YAMLError, RecursionError):
            raise UsageError(f"{self._path} is not a YAML file. Save it as UTF-8 text.") from None
        return root

    def _value(self, node: yaml.Node, at: KeyPath) -> Any:
        if len(self._lines) > MOST_VALUES or len(at) > MOST_LEVELS:
            raise self._error(node, "the settings are too large or nested too deep.")
        self._lines.setdefault(at, node.start_mark.line + 1)
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, at)
        if isinstance(node, yaml.SequenceNode):
            return [self._value(item, (*at, index)) for index, item in enumerate(node.value)]
        if node.tag.endswith(":null"):
            return None
        if _is_json(at) and node.tag.endswith((":int", ":float", ":bool")):
            return yaml.safe_load(node.value)
        return VARIABLE.sub(lambda found: self._variable(found, at), node.value)

    def _mapping(self, node: yaml.MappingNode, at: KeyPath) -> dict[str, Any]:
        inherited: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key, item in node.value:
            if isinstance(key, yaml.MappingNode) and node.flow_style:
                raise self._error(key, "put a value that starts with {{ in quotes.")
            if not isinstance(key, yaml.ScalarNode):
                raise self._error(key, "a key must be plain text. Put it in quotes.")
            if key.tag.endswith(":merge") and isinstance(item, yaml.MappingNode):
                inherited |= self._value(item, (*at, key.value))
            elif key.value in own:
                raise self._error(key, f'"{key.value}" is given twice.')
            else:
                self._lines[*at, key.value] = key.start_mark.line + 1
                own[key.value] = self._value(item, (*at, key.value))
        # Elsewhere a key with no value is as if left out.
        keeps_null = _is_json(at) or _is_value_map(at)
        return {
            key: item for key, item in (inherited | own).items() if keeps_null or item is not None
        }

    def _variable(self, found: re.Match[str], at: KeyPath) -> str:
        name, at = found[1], tuple(part for part in at if part != "<<")
        if name not in os.environ:
            self.unset.append(Problem(at, f"the environment variable {name} is not set."))
            return found[0]
        self.variables.append((at, name, os.environ[name]))
        return os.environ[name]

    def _error(self, node: yaml.Node, text: str) -> UsageError:
        return UsageError(f"{self._path}, line {node.start_mark.line + 1}: {text}")


def _is_json(at: KeyPath) -> bool:
    """A request's body and a JSON Schema have no model to give their values a type."""
    return len(at) > 2 and at[0] == "sources" and at[2] in ("body", "schema")


def _is_value_map(at: KeyPath) -> bool:
    """The transform `map` empties a value that it maps to nothing."""
    return len(at) > 3 and (at[-3], at[-1]) == ("transforms", "values")
