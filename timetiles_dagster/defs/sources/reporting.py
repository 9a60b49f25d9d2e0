"""Tell a source's asset of the files that it brought outside its own runs."""

from collections import defaultdict
from collections.abc import Iterable

import dagster as dg

from timetiles_dagster.defs.metadata import version_tags
from timetiles_dagster.defs.sources.assets import VERSION, fetch_metadata, source_key
from timetiles_dagster.project import Project
from timetiles_dagster.settings.sources import UPLOADS
from timetiles_dagster.store.files import File


def fetched(source: str, files: list[File]) -> dg.AssetMaterialization:
    return dg.AssetMaterialization(
        source_key(source), metadata=fetch_metadata(files), tags=version_tags(VERSION.value)
    )


def report_sources(project: Project, instance: dg.DagsterInstance, files: Iterable[File]) -> None:
    """Of those files that are newer than their source's last materialization."""
    brought = defaultdict[str, list[File]](list)
    for file in files:
        brought[file.source].append(file)
    for source in brought.keys() & {UPLOADS, *project.sound_settings.sources}:
        last = instance.get_latest_materialization_event(source_key(source))
        told = last.timestamp if last else 0
        if new := [f for f in brought[source] if f.received_at.timestamp() > told]:
            instance.report_runless_asset_event(fetched(source, new))
