"""Value types that several settings share."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field

SECONDS_PER_UNIT = {"s": 1, "m": 60, "h": 3600, "d": 86400}


def _to_seconds(value: object) -> object:
    if not isinstance(value, str):
        return value
    if found := re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*([smhd]?)\s*", value):
        return float(found[1]) * SECONDS_PER_UNIT[found[2] or "s"]
    raise ValueError("write a length of time as 30s, 15m, 2h or 1d")


def _to_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


Seconds = Annotated[float, BeforeValidator(_to_seconds), Field(ge=0)]
Share = Annotated[float, Field(ge=0, le=1)]
TextList = Annotated[list[str], BeforeValidator(_to_list)]
