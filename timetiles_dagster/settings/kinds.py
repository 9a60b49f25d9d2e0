"""Value types that several settings share."""

import re
from datetime import datetime
from pathlib import Path
from typing import Annotated

from cronsim import CronSim, CronSimError
from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, WithJsonSchema

from timetiles_dagster.domain.files.reading_options import zone_named
from timetiles_dagster.domain.model import ONE_OR_MANY

SECONDS_PER_UNIT = {"s": 1, "m": 60, "h": 3600, "d": 86400}
DURATION = r"^\s*(\d+(?:\.\d+)?)\s*([smhd]?)\s*$"
DURATION_ADVICE = "write a length of time as 30s, 15m, 2h or 1d"


def _to_seconds(value: object) -> object:
    if not isinstance(value, str):
        return value
    if found := re.match(DURATION, value):
        return float(found[1]) * SECONDS_PER_UNIT[found[2] or "s"]
    raise ValueError(DURATION_ADVICE)


Seconds = Annotated[
    float,
    Field(ge=0),
    BeforeValidator(_to_seconds),
    WithJsonSchema(
        {
            "type": "number",
            "minimum": 0,
            "pattern": DURATION,
            "patternErrorMessage": f"{DURATION_ADVICE.capitalize()}.",
        }
    ),
]
Share = Annotated[float, Field(ge=0, le=1)]
TextList = Annotated[list[str], ONE_OR_MANY]


def _check_cron(cron: str) -> str:
    try:
        if len(cron.split()) == 5 and next(CronSim(cron, datetime.now()), None):
            return cron
    except CronSimError:
        pass
    raise ValueError(
        'write five cron fields for a time that exists, such as "0 2 * * *" for 02:00 each day'
    )


def _check_schedule(cron: str) -> str:
    """Dagster runs the schedules. It takes fewer lines than crontab, and reads some otherwise."""
    _, _, day, month, weekday = cron.upper().split()
    if "W" in day or "L" in weekday or ("#" in weekday and ("," in weekday or day != "*")):
        raise ValueError("Dagster takes no 5L or LW, and a weekday such as 5#2 only by itself")
    if "*" not in (day, weekday) and "*" in day + weekday:
        raise ValueError(
            "crontab wants both the day and the weekday to fit, and Dagster either. "
            "Write * for one of them, or both without *"
        )
    _check_cron(f"0 0 {day} {month} *")
    return cron


def from_home(path: Path, info: ValidationInfo) -> Path:
    return Path((info.context or {}).get("home", ""), path.expanduser())


Cron = Annotated[str, AfterValidator(_check_cron)]
Schedule = Annotated[Cron, AfterValidator(_check_schedule)]
Zone = Annotated[str, AfterValidator(zone_named)]
HomePath = Annotated[Path, AfterValidator(from_home)]
"""A relative path starts at the home folder."""
