"""What `timetiles preview` says of a file's content."""

import tempfile
from contextlib import closing
from pathlib import Path

from timetiles_dagster.geocoders.gazetteer import Gazetteer
from timetiles_dagster.outputs.preview import Previewer
from timetiles_dagster.settings.model import Settings

UNDATED = {"occurred_at": "none"}


def preview(content, **settings):
    with tempfile.TemporaryDirectory() as folder, closing(Gazetteer()) as gazetteer:
        path = Path(folder, "things")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Previewer(Settings(), gazetteer, settings, 0, lambda _: None).preview(path, None)


def events(content, **settings):
    report = preview(content, **settings)
    assert report.status == "completed", report.message
    return report.sheets[0].events


def data(content, **settings):
    return [event["data"] for event in events(content, roles=UNDATED, **settings)]
