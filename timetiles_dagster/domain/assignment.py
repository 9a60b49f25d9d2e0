"""One setting, written so that `--set` reads it back whatever a column is called."""

from collections.abc import Sequence

import yaml

NOTHING = "none"
"""Stands for an empty list."""


def assignment(path: Sequence[str], value: object) -> str:
    if any("=" in key or key != key.strip() for key in path):
        return assignment(path[:-1], {path[-1]: value})
    if isinstance(value, list) and len(value) < 2:
        is_plain = all(_is_plain(each) and each.casefold() != NOTHING for each in value)
        value = next(iter(value), NOTHING) if is_plain else value
    if isinstance(value, str) and not _is_plain(value):
        return assignment(path[:-1], {path[-1]: value}) if path[1:] else assignment(path, [value])
    if isinstance(value, list | dict):
        value = yaml.safe_dump(
            value, default_flow_style=True, allow_unicode=True, sort_keys=False, width=float("inf")
        ).strip()
    return f"{'.'.join(path)}={value}"


def _is_plain(value: object) -> bool:
    return isinstance(value, str) and not value.startswith(("[", "{"))
