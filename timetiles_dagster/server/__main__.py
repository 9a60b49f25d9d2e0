"""Dagster's web server with our addresses, behind a guard that keeps other sites' pages out."""

from timetiles_dagster.orchestration.internals import serve_ui
from timetiles_dagster.server.app import beside
from timetiles_dagster.server.ui_guard import UiGuard
from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.loading import sound_settings

if __name__ == "__main__":
    home = Home.from_environment()
    url = sound_settings(home.settings_file).ui.url
    serve_ui(lambda ui, instance: UiGuard(beside(ui, home, instance), url))
