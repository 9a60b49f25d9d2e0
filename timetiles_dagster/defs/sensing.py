"""What all of our sensors share."""

from collections.abc import Callable
from typing import Any

import dagster as dg

TICK_SECONDS = 3
"""For a tick's own work. What is left then waits for the next."""
CATCH_UP_SECONDS = 20
"""For the same work at the end of a command or a form's job, after which no tick may come."""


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
