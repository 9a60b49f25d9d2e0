"""What all of our sensors share."""

from collections.abc import Callable
from typing import Any

import dagster as dg

TICK_SECONDS = 20
"""Dagster gives a tick a minute."""


def running_sensor(
    *targets: Any, seconds: int
) -> Callable[[Callable[..., Any]], dg.SensorDefinition]:
    """On by default. Dagster does not take a sensor's docstring for its description."""
    return lambda tick: dg.sensor(
        jobs=targets or None,
        minimum_interval_seconds=seconds,
        default_status=dg.DefaultSensorStatus.RUNNING,
        description=tick.__doc__,
    )(tick)
