"""The settings of the transforms that consult something outside the table."""

from typing import Literal

from timetiles_dagster.domain.model import Model


class Reproject(Model):
    type: Literal["reproject"]


Enrichment = Reproject
