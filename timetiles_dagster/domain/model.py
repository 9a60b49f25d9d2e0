"""The base of every value that is validated or stored as JSON."""

from pydantic import BaseModel, BeforeValidator, ConfigDict


class Model(BaseModel):
    # Building validators on first use keeps commands quick to start.
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


ONE_OR_MANY = BeforeValidator(
    lambda value: [value] if isinstance(value, str) else value,
    json_schema_input_type=str | list[str],
)
"""Lets one name stand for a list of one."""
