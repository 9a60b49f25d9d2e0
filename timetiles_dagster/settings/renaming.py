"""Make timetiles.yaml follow a dataset's new name, and leave every other character as it is."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import yaml

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.domain.files.names import slug
from timetiles_dagster.settings.loading import sound_settings
from timetiles_dagster.settings.model import Settings

Edit = tuple[int, int, str]
"""Where a piece of the text starts and ends, and what takes its place."""


def renamed_settings(path: Path, settings: Settings, old: str, new: str) -> bytes | None:
    """The file with its section, its sources and each `combine` changed. None if it has none."""
    if settings.mistakes:
        # What has a mistake is left out of the settings, and may well name the dataset.
        raise UsageError(settings.mistakes[0].text)
    sources = [name for name, feeds in settings.fed().items() if feeds == old]
    moves = old in settings.datasets and new not in settings.datasets
    if not moves and settings.stated(old) not in ({}, settings.stated(new)):
        raise UsageError(
            f"timetiles.yaml has settings for both {old} and {new}. "
            f"Keep those that you want, under {new}, and then run this again."
        )
    combined = [name for name, each in settings.datasets.items() if old in each.combine]
    if not (moves or sources or combined):
        return None
    text = path.read_bytes().decode(errors="surrogateescape")
    try:
        root, name = yaml.compose(text), _as_yaml(new)
        edits = [*_edits(root, old if moves else None, sources, name)]
        edits += _member_edits(root, combined, old, name)
        for start, end, piece in sorted(set(edits), reverse=True):
            text = text[:start] + piece + text[end:]
    except (yaml.YAMLError, KeyError):
        raise _by_hand(path, "it is written in a way that cannot be changed safely") from None
    edited = text.encode(errors="surrogateescape")
    # An anchor, a merge or a variable may make an edit mean more or less than it should.
    after = _load_beside(path, edited)
    sections = {new if moves and n == old else n: s for n, s in settings.datasets.items()}
    for each in combined:
        members = [new if member == old else member for member in sections[each].combine]
        sections[each] = sections[each].model_copy(update={"combine": members})
    fed = settings.fed() | dict.fromkeys(sources, new)
    if after.mistakes or (after.datasets, after.fed()) != (sections, fed):
        raise _by_hand(path, "it is written in a way that cannot be changed safely")
    return edited


def write_settings(path: Path, content: bytes) -> None:
    """Whole or not at all, as running services read it all the time."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.draft")
    try:
        target.open("ab").close()
        shutil.copy(target, draft)
        draft.write_bytes(content)
        draft.replace(target)
    except OSError as error:
        raise _by_hand(path, f"it cannot be written: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)


def _edits(root: Any, section: str | None, sources: list[str], name: str) -> Iterator[Edit]:
    for key, _ in _entry(root, "datasets").value if section else ():
        if slug(key.value) == section:
            yield key.start_mark.index, key.end_mark.index, name
    for source in (_entry(_entry(root, "sources"), each) for each in sources):
        try:
            value = _entry(source, "dataset")
            yield value.start_mark.index, value.end_mark.index, name
        except KeyError:
            first = source.value[0][0].start_mark
            gap = ", " if source.flow_style else "\n" + " " * first.column
            yield first.index, first.index, f"dataset: {name}{gap}"


def _member_edits(root: Any, combined: list[str], old: str, name: str) -> Iterator[Edit]:
    for key, section in _entry(root, "datasets").value if combined else ():
        if slug(key.value) in combined:
            listed = _entry(section, "combine")
            for member in listed.value if isinstance(listed.value, list) else [listed]:
                if slug(member.value) == old:
                    yield member.start_mark.index, member.end_mark.index, name


def _entry(mapping: Any, key: str) -> Any:
    return {name.value: value for name, value in mapping.value}[key]


def _as_yaml(name: str) -> str:
    return name if name[0].isalpha() and yaml.safe_load(name) == name else json.dumps(name)


def _load_beside(path: Path, content: bytes) -> Settings:
    """Load this content from a file beside `path`, as the settings may name files there."""
    try:
        with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.") as draft:
            draft.write(content)
            draft.flush()
            return sound_settings(Path(draft.name))
    except OSError as error:
        raise _by_hand(path, f"it cannot be written: {error.strerror}") from None


def _by_hand(path: Path, cause: str) -> UsageError:
    return UsageError(
        f"{path} names the dataset, and {cause}. Put the new name there, under `datasets`, in "
        "`combine` and as the `dataset` of its sources, and then run this again."
    )
