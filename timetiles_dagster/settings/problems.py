"""Validation errors in plain words. They never quote a value, which may be a secret."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple, get_args, get_origin

from pydantic import BaseModel, ValidationError

KeyPath = Sequence[str | int]


class Problem(NamedTuple):
    path: KeyPath
    text: str


def problems(error: ValidationError, model: type[BaseModel]) -> Iterator[Problem]:
    for found in error.errors():
        path = found["loc"]
        key = ".".join(map(str, path))
        if found["type"] == "extra_forbidden":
            nearest = get_close_matches(str(path[-1]), _keys_at(model, path[:-1]), n=1, cutoff=0)
            hint = f' Did you mean "{nearest[0]}"?' if nearest else ""
            yield Problem(path, f'unknown key "{key}".{hint}')
        elif found["type"] in ("model_type", "dict_type"):
            yield Problem(path, f"{key or 'the file'} must hold keys with values.")
        else:
            yield Problem(path, f"{key}: {found['msg'].removeprefix('Value error, ').rstrip('.')}.")


def _keys_at(annotation: Any, path: KeyPath) -> list[str]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = {field.alias or name: field for name, field in annotation.model_fields.items()}
        if not path:
            return list(fields)
        field = fields.get(str(path[0]))
        return _keys_at(field.annotation, path[1:]) if field else []
    if get_origin(annotation) in (dict, list):
        return _keys_at(get_args(annotation)[-1], path[1:])
    return [key for option in get_args(annotation) for key in _keys_at(option, path)]
