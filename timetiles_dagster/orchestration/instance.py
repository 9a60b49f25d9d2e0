"""The Dagster instance of a home folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import dagster as dg
import yaml

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.project import Project
from timetiles_dagster.settings.home import PRIVATE_FOLDER, Home
from timetiles_dagster.store.connection.url import POSTGRESQL, database_url

CONFIG = "dagster.yaml"
TEMPLATE = Path(__file__).with_name(CONFIG)
WORKSPACE = Path(__file__).with_name("workspace.yaml")
OWNED = "# Written by timetiles on each start. Remove this line to keep your own changes.\n"
# The address holds a password, so it stays in the environment.
URL_VARIABLE = "TIMETILES_DAGSTER_DATABASE_URL"
STORAGES = "timetiles_dagster.orchestration.storage"
LAUNCHER = {"module": "timetiles_dagster.orchestration.routing", "class": "RoutingLauncher"}
# A run may wait any time for a worker, and `fail_orphans` ends those that will never start.
# With 0, Dagster's monitor would log an error for each waiting run.
NEVER_SECONDS = 10**9


def open_instance(project: Project) -> dg.DagsterInstance:
    """The home's own, or else that of DAGSTER_HOME as its owner has set it up."""
    home = project.home
    # Dagster creates its tables on first use, which two processes must not do at once.
    with project.locks.held("dagster instance"):
        with _plain_faults(home):
            home.dagster.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
            if _is_ours(home, path := home.dagster / CONFIG):
                _write_config(project, path)
        instance = existing_instance(home)
        _ = instance.run_storage, instance.event_log_storage, instance.schedule_storage
    return instance


def existing_instance(home: Home) -> dg.DagsterInstance:
    """As its dagster.yaml stands."""
    path, overrides = home.dagster / CONFIG, {}
    with _plain_faults(home):
        # This process may lack the variables that a written file names.
        text = path.read_text() if path.exists() else ""
        if URL_VARIABLE in text and (url := dagster_environment(home).get(URL_VARIABLE)):
            overrides = {"storage": _postgresql(url)}
        elif f"{STORAGES}.sqlite" in text:
            overrides = {"storage": _sqlite(str(home.dagster))}
        return dg.DagsterInstance.local_temp(str(home.dagster), overrides)


def dagster_environment(home: Home) -> dict[str, str]:
    """For a process of Dagster's, so that it finds the same home and instance."""
    own = {"DAGSTER_HOME": str(home.dagster), "DAGSTER_DISABLE_TELEMETRY": "1"}
    if (url := database_url(home)).drivername == POSTGRESQL:
        own[URL_VARIABLE] = url.render_as_string(hide_password=False)
    return home.environment() | own


@contextmanager
def _plain_faults(home: Home) -> Iterator[None]:
    try:
        yield
    except (OSError, yaml.YAMLError, dg.DagsterInvalidConfigError) as error:
        raise UsageError(f"Cannot use the Dagster instance in {home.dagster}: {error}") from error


def _is_ours(home: Home, config: Path) -> bool:
    return (
        config.read_text().startswith(OWNED)
        if config.exists()
        else config.parent.parent == home.root
    )


def _sqlite(folder: object) -> dict[str, object]:
    named = {"module": f"{STORAGES}.sqlite", "class": "SqliteStorage"}
    return {"custom": {**named, "config": {"base_dir": folder}}}


def _postgresql(url: object) -> dict[str, object]:
    named = {"module": f"{STORAGES}.postgresql", "class": "PostgresStorage"}
    return {"custom": {**named, "config": {"postgres_url": url}}}


def _write_config(project: Project, path: Path) -> None:
    config = yaml.safe_load(TEMPLATE.read_text())
    for lane in config["concurrency"]["runs"]["tag_concurrency_limits"]:
        if lane.get("value") == "new":
            lane["limit"] = project.settings.concurrent_runs
    if project.db.is_postgresql:
        config["storage"] = _postgresql({"env": URL_VARIABLE})
    else:
        config["storage"] = _sqlite({"env": "DAGSTER_HOME"})
    if project.settings.workers:
        config["run_launcher"] = LAUNCHER
        config["run_monitoring"]["start_timeout_seconds"] = NEVER_SECONDS
    text = OWNED + yaml.safe_dump(config, sort_keys=False)
    if not path.exists() or path.read_text() != text:
        draft = path.with_suffix(".draft")
        draft.write_text(text)
        draft.replace(path)
