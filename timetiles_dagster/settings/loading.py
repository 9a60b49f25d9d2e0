"""Validate timetiles.yaml, and name the line of whatever is wrong in it."""

from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.settings.document import Document
from timetiles_dagster.settings.model import Settings
from timetiles_dagster.settings.problems import KeyPath, Problem, problems

NAMED_SECTIONS = ("datasets", "sources")
SHAPING_KEYS = ("type", "dataset")
"""Other work depends on these keys of a source, so their variables must be set."""


class Inspection(NamedTuple):
    settings: Settings
    """All that is sound."""
    mistakes: list[str]
    left_out: list[KeyPath]
    """The datasets, sources and other top-level keys that hold a mistake."""


def load_settings(path: Path) -> Settings:
    settings, mistakes, _ = inspect_settings(path)
    if mistakes:
        raise UsageError("\n".join(mistakes))
    return settings


def inspect_settings(path: Path) -> Inspection:
    """Raises only if the file is no YAML at all."""
    document = Document(path)
    values, left_out = document.values, list[KeyPath]()
    mistakes = [unset for unset in document.unset if not _stops_one_source_alone(unset.path)]
    unset_at = {unset.path: unset for unset in document.unset}
    while True:
        try:
            settings = Settings.model_validate(values, context={"home": path.parent})
        except ValidationError as error:
            # That `${PORT}` is no number is not the news.
            found = [unset_at.get(each.path, each) for each in problems(error, Settings)]
            settings, mistakes = Settings(), list(dict.fromkeys(mistakes + found))
        parts = list(dict.fromkeys(_part_of(mistake.path) for mistake in mistakes))
        if parts == left_out:
            break
        values, left_out = _without(document.values, parts), parts
    _note_variables(settings, document)
    return Inspection(settings, list(map(document.located, mistakes)), left_out)


def _part_of(path: KeyPath) -> KeyPath:
    return path[:2] if path and path[0] in NAMED_SECTIONS else path[:1]


def _without(values: Any, parts: list[KeyPath]) -> Any:
    if not parts:
        return values
    if () in parts or not isinstance(values, dict):
        return {}
    return {
        key: _without(value, [part[1:] for part in parts if part[0] == key])
        for key, value in values.items()
        if (key,) not in parts
    }


def _source_of(path: KeyPath) -> str | None:
    return str(path[1]) if len(path) > 2 and path[0] == "sources" else None


def _stops_one_source_alone(path: KeyPath) -> bool:
    return _source_of(path) is not None and path[2] not in SHAPING_KEYS


def _note_variables(settings: Settings, document: Document) -> None:
    taken, lacking = defaultdict(list), defaultdict[str, list[Problem]](list)
    for path, value in document.variables:
        if source := _source_of(path):
            taken[source].append(value)
    for unset in document.unset:
        if source := _source_of(unset.path):
            lacking[source].append(unset)
    told = {name: "\n".join(map(document.located, each)) for name, each in lacking.items()}
    settings.note_variables(dict(taken), told)
