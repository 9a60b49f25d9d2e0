"""The settings of a combined dataset."""

from typing import Annotated

from pydantic import AfterValidator, Field

from timetiles_dagster.domain.files.names import slug
from timetiles_dagster.domain.model import ONE_OR_MANY, Model
from timetiles_dagster.settings.kinds import Seconds

LONGEST_TIME_SECONDS = 86_400


def _distinct_slugs(names: list[str]) -> list[str]:
    if not names or any("," in name for name in names):
        raise ValueError("list the datasets, as in [listings, tickets]")
    if len(set(slugs := list(map(slug, names)))) < len(names):
        raise ValueError("name each dataset once")
    return slugs


def _at_most_a_day(seconds: float) -> float:
    if seconds > LONGEST_TIME_SECONDS:
        raise ValueError("give 1d at most")
    return seconds


Members = Annotated[list[str], ONE_OR_MANY, AfterValidator(_distinct_slugs)]


class Matching(Model):
    time: Annotated[Seconds, AfterValidator(_at_most_a_day)] = 3600
    """How far apart two times of day may be."""
    km: float = Field(default=0.5, ge=0, le=1000)
    """How far apart two exact places may be."""
    titles: bool = True
    """Whether titles must be alike. If not, time and distance alone decide."""
