"""Dagster's web server, behind a guard that keeps other sites' pages out."""

from importlib import import_module
from typing import Any

from timetiles_dagster.orchestration.ui_guard import UiGuard
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.loading import sound_settings


def main() -> None:
    url = sound_settings(Home.from_environment().settings_file).ui.url
    # Dagster has no setting for this. Should it rename the function, the UI does not start.
    cli: Any = import_module("dagster_webserver.cli")
    create = cli.create_app_from_workspace_process_context

    def guarded(*args: Any, **options: Any) -> UiGuard:
        return UiGuard(create(*args, **options), url)

    cli.create_app_from_workspace_process_context = guarded
    cli.main()


if __name__ == "__main__":
    main()
