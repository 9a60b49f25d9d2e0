"""Holding a webhook's payloads against its JSON Schema."""

from collections.abc import Callable
from typing import Any

from timetiles_dagster.domain.errors import BadInputError


def misfit_finder(source: str, schema: dict[str, Any]) -> Callable[[Any], str | None]:
    """A function that says where a payload breaks the schema, if it does."""
    import jsonschema
    import referencing
    from referencing.exceptions import Unresolvable

    def unusable(cause: str) -> BadInputError:
        return BadInputError("wrong_settings", f'The schema of "{source}" is wrong: {cause}.')

    kind = jsonschema.validators.validator_for(schema)
    try:
        kind.check_schema(schema)
    except jsonschema.SchemaError as error:
        raise unusable(error.message) from None
    # An empty registry, so that a reference is never fetched.
    validator = kind(schema, registry=referencing.Registry())

    def misfit(record: Any) -> str | None:
        try:
            error = next(validator.iter_errors(record), None)
        except Unresolvable as missing:
            raise unusable(f"it refers to {missing.ref}, outside itself") from None
        return f"{error.json_path}: {error.message}"[:300] if error else None

    return misfit
