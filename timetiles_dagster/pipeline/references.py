"""Reads the tables that transforms consult."""

from timetiles_dagster.settings.home import Home
from timetiles_dagster.settings.model import Settings


class HomeReferences:
    def __init__(self, home: Home, settings: Settings, *, offline: bool) -> None:
        self._home, self._settings, self._offline = home, settings, offline
