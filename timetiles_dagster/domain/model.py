"""The base of every value that is validated or stored as JSON."""

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    # Building validators on first use keeps commands quick to start.
    model_config = ConfigDict(
        extra="forbid", frozen=True, defer_build=True, use_attribute_docstrings=True
    )
