"""A combined dataset's index, kept beside the row keys. Like them, it can be worked out again."""

from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

import polars as pl

from timetiles_dagster.domain.combining.matching import Index
from timetiles_dagster.project import Project
from timetiles_dagster.stages.digests import file_digest


def load_index(project: Project, dataset_id: int, digests: Sequence[str]) -> Index | None:
    """The stored index. None unless its files have these very digests."""
    found = list(filter(None, map(project.blobs.row_keys, _names(dataset_id))))
    if not digests or list(map(file_digest, found)) != list(digests):
        return None
    return Index(*(pl.read_parquet(path, glob=False, hive_partitioning=False) for path in found))


def save_index(project: Project, dataset_id: int, index: Index, scratch: Path) -> list[str]:
    scratch.mkdir(parents=True, exist_ok=True)
    digests = []
    for name, frame in zip(_names(dataset_id), vars(index).values(), strict=True):
        frame.write_parquet(draft := scratch / name, compression="lz4", statistics=False)
        digests.append(file_digest(draft))
        project.blobs.put_row_keys(name, draft)
    return digests


def delete_index(project: Project, dataset_id: int) -> None:
    for name in _names(dataset_id):
        project.blobs.delete_row_keys(name)


def _names(dataset_id: int) -> list[str]:
    return [f"combined-{dataset_id}-{part.name}" for part in fields(Index)]
