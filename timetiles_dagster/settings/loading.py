"""Validate timetiles.yaml, and name the line of whatever is wrong in it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.secrets import keep_secret
from timetiles_dagster.settings.document import Document
from timetiles_dagster.settings.incremental import WITH_SNAPSHOT
from timetiles_dagster.settings.mistakes import Mistake, part_of, stopped_by, without
from timetiles_dagster.settings.model import Settings
from timetiles_dagster.settings.problems import KeyPath, Problem, problems
from timetiles_dagster.settings.secrets import SECRET_NAME, credentials_in, is_unmistakable
from timetiles_dagster.settings.sources import UrlSource

SHAPING_KEYS = ("type", "dataset")
"""Other work depends on these keys of a source, so their variables must be set."""


def load_settings(path: Path) -> Settings:
    """Raises only for a mistake that concerns all files."""
    settings = sound_settings(path)
    settings.check()
    return settings


def sound_settings(path: Path) -> Settings:
    """All that holds no mistake. The rest is in its `mistakes`."""
    try:
        document = Document(path)
    except UsageError as error:
        settings = Settings()
        # People are to be told of this mistake too.
        with suppress(UsageError):
            settings, _ = _validate(Document(path, only="alerts"), path.parent)
        settings.note_mistakes([Mistake((), str(error), [()])])
        return settings
    settings, faults = _validate(document, path.parent)
    lines = defaultdict(list)
    for fault in faults:
        lines[part_of(fault.path)].append(document.located(fault))
    keys = list(Settings.model_fields)
    settings.note_mistakes(
        Mistake(part, "\n".join(causes), stopped_by(part, document.values, keys))
        for part, causes in lines.items()
    )
    _note_variables(settings, document)
    _keep_secrets(settings, document)
    return settings


def _validate(document: Document, home: Path) -> tuple[Settings, list[Problem]]:
    faults = [unset for unset in document.unset if not _stops_one_source_alone(unset.path)]
    unset_at = {unset.path: unset for unset in document.unset}
    values, left_out = document.values, list[KeyPath]()
    while True:
        try:
            settings = Settings.model_validate(values, context={"home": home})
            faults += _watermarks_on_snapshots(settings)
        except ValidationError as error:
            # That `${PORT}` is no number is not the news.
            found = [unset_at.get(each.path, each) for each in problems(error, Settings)]
            settings, faults = Settings(), list(dict.fromkeys(faults + found))
        parts = list(dict.fromkeys(part_of(fault.path) for fault in faults))
        if parts == left_out:
            return settings, faults
        values, left_out = without(document.values, parts), parts


def _watermarks_on_snapshots(settings: Settings) -> Iterator[Problem]:
    for name, source in settings.sources.items():
        dataset = source.feeds(name)
        is_snapshot = settings.stated(dataset).get("snapshot", settings.defaults.snapshot)
        if is_snapshot and isinstance(source, UrlSource) and source.watermark:
            text = f"sources.{name}.watermark: {WITH_SNAPSHOT.format(dataset)}."
            yield Problem(("sources", name, "watermark"), text)


def _source_of(path: KeyPath) -> str | None:
    return str(path[1]) if len(path) > 2 and path[0] == "sources" else None


def _stops_one_source_alone(path: KeyPath) -> bool:
    return _source_of(path) is not None and path[2] not in SHAPING_KEYS


def _note_variables(settings: Settings, document: Document) -> None:
    taken, lacking = defaultdict[str, dict[str, str]](dict), defaultdict[str, list[Problem]](list)
    for path, name, value in document.variables:
        if source := _source_of(path):
            taken[source][name] = value
    for unset in document.unset:
        if source := _source_of(unset.path):
            lacking[source].append(unset)
    told = {name: "\n".join(map(document.located, each)) for name, each in lacking.items()}
    settings.note_variables(dict(taken), told)


def _keep_secrets(settings: Settings, document: Document) -> None:
    secrets = [
        value
        for _, name, value in document.variables
        if SECRET_NAME.search(name) and not value.startswith(("/", "~"))
    ]
    for section in (*settings.sources.values(), *settings.geocoding.providers):
        secrets += credentials_in(section)
    keep_secret(filter(is_unmistakable, secrets))
