"""Gauges for Prometheus. The number of queries does not grow with that of datasets."""

from prometheus_client import CollectorRegistry, Gauge, generate_latest

from timetiles_dagster.intake.upload_folder import untaken_uploads
from timetiles_dagster.orchestration.liveness import Instance, trouble_of_up
from timetiles_dagster.project import Project
from timetiles_dagster.store.tables import now


def metrics(project: Project, instance: Instance) -> bytes:
    registry, backlog = CollectorRegistry(), project.files.backlog()
    for name, meaning, value in (
        (
            "daemon_up",
            "1 if the daemon beats and its sensors look for files, or else 0.",
            trouble_of_up(project.home, instance) is None,
        ),
        (
            "files_waiting",
            "Files in uploads/ that are not yet taken, and received ones with work left.",
            untaken_uploads(project.home, project.db) + backlog.pending_files,
        ),
        ("sheets_waiting_for_review", "Sheets that wait for an answer.", backlog.paused_sheets),
        ("open_dead_letters", "Files, sheets and rows that are set aside.", backlog.open_letters),
    ):
        Gauge(f"timetiles_{name}", meaning, registry=registry).set(value)
    ages = Gauge(
        "timetiles_newest_file_age_seconds",
        "Since the newest file that has landed in the dataset was received.",
        ["dataset"],
        registry=registry,
    )
    for dataset, received_at in project.datasets.newest_files().items():
        ages.labels(dataset).set(round((now() - received_at).total_seconds()))
    return generate_latest(registry)
