"""Events out of the database, in flat memory."""

from typing import BinaryIO

from timetiles_dagster.domain.event import json_lines
from timetiles_dagster.pipeline.project import Project
from timetiles_dagster.store.events import Events


def export_json_lines(project: Project, dataset_id: int, output: BinaryIO, *, earlier: bool) -> int:
    count = 0
    for frame in Events(project.db, dataset_id, earlier=earlier).read():
        output.write((json_lines(frame).str.join("\n").item() + "\n").encode())
        count += frame.height
    return count
