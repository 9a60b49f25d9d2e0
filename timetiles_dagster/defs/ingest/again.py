"""The job that brings back a file which was undone or left out."""

from timetiles_dagster.defs.action import action
from timetiles_dagster.defs.review.forms import OfFiles
from timetiles_dagster.intake.receive import receive_again
from timetiles_dagster.project import Project


@action(OfFiles)
def ingest_again(project: Project, form: OfFiles) -> list[str]:
    """Brings back a file that was undone or left out, as the newest file of its dataset."""
    lines = []
    for key in form.file_key.split() or [""]:
        file, is_new = receive_again(project, key, "ui")
        project.files.make_due([file.key])
        lines.append(f"Received {file.key}." if is_new else f"It is there already, as {file.key}.")
    return lines
