"""The settings of all transforms. This imports no table library, so settings load fast."""

from typing import Annotated

from pydantic import Field

from timetiles_dagster.domain.transforms.enrichment_options import Enrichment
from timetiles_dagster.domain.transforms.reshaping_options import Reshaping

Transform = Annotated[Reshaping | Enrichment, Field(discriminator="type")]
