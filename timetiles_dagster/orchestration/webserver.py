"""Dagster's web server, behind a guard that keeps other sites' pages out."""

from timetiles_dagster.orchestration.internals import serve_ui
from timetiles_dagster.orchestration.ui_guard import UiGuard
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.loading import sound_settings


def main() -> None:
    url = sound_settings(Home.from_environment().settings_file).ui.url
    serve_ui(lambda app: UiGuard(app, url))


if __name__ == "__main__":
    main()
