"""What a mistake in timetiles.yaml stops. All else goes on."""

from difflib import get_close_matches
from typing import Any, NamedTuple

from timetiles_dagster.domain.files.names import slug
from timetiles_dagster.settings.problems import KeyPath

NAMED_SECTIONS = ("datasets", "sources")
EVERYTHING = "No file is taken or run"
NARROW_KEYS = {
    "alerts": "No alert is delivered",
    "collector": "No collector is started",
    "housekeeping": "Housekeeping does not run",
    "nightly": "The nightly sweep does not run",
    "settle_time": "No upload is taken",
    "timezone": "Schedules and deadlines that name no zone are in UTC",
    "ui": "The UI answers at its loopback address alone",
    "uploads": "The upload folder has no deadline",
}
"""Each other key bears on how any file is read or run."""
FETCHED_TYPES = ("sftp", "url", "command")


class Mistake(NamedTuple):
    part: KeyPath
    """The dataset, source or top-level key that holds it, as written."""
    causes: str
    """A line for each fault, with its place in the file."""
    stops: list[KeyPath]
    """The parts that wait for it. An empty path stands for all files."""

    @property
    def text(self) -> str:
        effects = (f"{_effect(part)} until that is mended." for part in self.stops)
        return f"{self.causes} {' '.join(effects)}"


def part_of(path: KeyPath) -> KeyPath:
    return path[:2] if path and path[0] in NAMED_SECTIONS else path[:1]


def stopped_by(part: KeyPath, values: Any, known_keys: list[str]) -> list[KeyPath]:
    match part:
        case ("datasets", str(name)):
            return [("datasets", slug(name))]
        case ("sources", str(name)):
            source = _section(values, part)
            if source.get("type") in FETCHED_TYPES:
                return [part]
            # A webhook decides how its dataset's rows are identified.
            return [part, ("datasets", slug(str(source.get("dataset") or name)))]
        case (str(key),):
            meant = get_close_matches(key.lower(), known_keys, n=1, cutoff=0.75)
            return [(meant[0],)] if meant and meant[0] in NARROW_KEYS else [()]
    return [()]


def without(values: Any, parts: list[KeyPath]) -> Any:
    """A dataset keeps its patterns, or else its files would go to other datasets meanwhile."""
    if () in parts:
        return {}
    kept = {key: value for key, value in values.items() if (key,) not in parts}
    for section, name in (part for part in parts if len(part) == 2 and part[0] in kept):
        kept[section] = dict(kept[section])
        if section == "datasets":
            kept[section][name] = {"match": _patterns(_section(values, (section, name)))}
        else:
            del kept[section][name]
    return kept


def _patterns(dataset: dict[str, Any]) -> list[str]:
    written = [dataset[key] for key in dataset if get_close_matches(key.lower(), ["match"])]
    patterns = (each for one in written for each in (one if isinstance(one, list) else [one]))
    return [each for each in patterns if isinstance(each, str)]


def _section(values: Any, part: KeyPath) -> dict[str, Any]:
    found = values[part[0]][part[1]]
    return found if isinstance(found, dict) else {}


def _effect(part: KeyPath) -> str:
    match part:
        case ("datasets", name):
            return f'The files of "{name}" wait'
        case ("sources", name):
            return f'The source "{name}" is stopped'
        case (str(key),):
            return NARROW_KEYS[key]
    return EVERYTHING
