"""Whether a daemon is at work for us, by its heartbeats and our sensors' ticks."""

import time
from typing import TypeAlias

import dagster as dg

from timetiles_dagster.orchestration.daemon_mark import Fate, fate_of_daemon
from timetiles_dagster.settings.home import Home

Instance: TypeAlias = dg.DagsterInstance

SENSORS = ("uploads", "pending_files")
"""Those without which no file lands."""
SILENCE_SECONDS = 180
"""The slowest part beats once a minute. Dagster's own verdict takes half an hour."""


def trouble_of_up(home: Home, instance: Instance) -> str | None:
    if fate_of_daemon(home) is not Fate.RUNNING:
        return f"The daemon is not running. See {home.service_log}"
    return trouble_in(instance)


def trouble_in(instance: Instance) -> str | None:
    """None while every part of the daemon beats, and our sensors look for files."""
    since = time.time() - SILENCE_SECONDS
    beating = {
        part for part, beat in instance.get_daemon_heartbeats().items() if beat.timestamp > since
    }
    if silent := sorted(set(instance.get_required_daemon_types()) - beating):
        parts = f" from {', '.join(silent)}" if beating else ""
        return f"The daemon has sent no heartbeat{parts} in the last {SILENCE_SECONDS} s."
    ticks = _last_ticks(instance)
    for name in SENSORS:
        if (tick := ticks.get(name, 0)) is None:
            return f"The sensor {name} is switched off. Switch it on under Automation in the UI."
        if tick <= since:
            return (
                f"The sensor {name} has not run in the last {SILENCE_SECONDS} s. Unless the daemon "
                "has just started, look under Deployment in the UI for why TimeTiles does not load."
            )
    return None


def has_served_us(instance: Instance) -> bool:
    return SENSORS[-1] in _last_ticks(instance)


def _last_ticks(instance: Instance) -> dict[str, float | None]:
    """When each of our sensors last ran, or None for one that is switched off."""
    found = [
        (getattr(state.instigator_data, "last_tick_timestamp", None) or 0, state)
        for state in instance.all_instigator_state()
        if state.name in SENSORS
    ]
    # A code location that was renamed leaves its sensors' states behind, so the latest counts.
    found.sort(key=lambda each: each[0])
    return {state.name: tick if state.is_running else None for tick, state in found}
