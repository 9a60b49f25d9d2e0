"""The settings of the transforms that need nothing but the table."""

from typing import Literal

from timetiles_dagster.domain.model import Model


class Drop(Model):
    type: Literal["drop"]
    columns: list[str]


Reshaping = Drop
