"""Dataset settings written as KEY=VALUE, as `--set` takes them."""

from collections.abc import Iterable
from typing import Any

import yaml
from pydantic import ValidationError

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.settings.dataset import DatasetSettings, merge
from timetiles_dagster.settings.problems import problems


def parse_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    settings = check_combination(merge(*map(_nest, assignments)))
    return settings.as_stated()


def check_combination(values: dict[str, Any], origin: str = "--set") -> DatasetSettings:
    try:
        return DatasetSettings.model_validate(values)
    except ValidationError as error:
        lines = [f"{origin}: {problem.text}" for problem in problems(error, DatasetSettings)]
        raise UsageError("\n".join(lines)) from None


def _nest(assignment: str) -> dict[str, Any]:
    key, equals, text = assignment.partition("=")
    if not equals:
        raise UsageError(f'--set takes KEY=VALUE, such as date_order=dmy, and not "{assignment}".')
    nested = _value(text)
    for part in reversed(_path(key.strip())):
        nested = {part: nested}
    return dict(nested)


def _path(key: str) -> list[str]:
    # A column's name may itself hold dots.
    first, _, rest = key.partition(".")
    if first in ("renames", "not_in_id") and rest:
        return [first, rest]
    if first == "columns" and "." in rest:
        return [first, *rest.rsplit(".", 1)]
    return key.split(".")


def _value(text: str) -> Any:
    if not text.startswith(("[", "{")):
        return text
    try:
        return yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        raise UsageError(f"--set: cannot read {text}. Write a list as [first, second].") from None
