"""Validation errors in plain words. They never quote a value, which may be a secret."""

from collections.abc import Iterator
from difflib import get_close_matches
from types import UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError

KeyPath = tuple[str | int, ...]


class Problem(NamedTuple):
    path: KeyPath
    text: str


def problems(error: ValidationError, model: type[BaseModel]) -> Iterator[Problem]:
    for found in error.errors():
        path, keys = _follow(model, found["loc"])
        key = ".".join(map(str, path))
        if found["type"] == "extra_forbidden":
            nearest = get_close_matches(str(path[-1]), keys, n=1, cutoff=0)
            hint = f' Did you mean "{nearest[0]}"?' if nearest else ""
            yield Problem(path, f'unknown key "{key}".{hint}')
        elif found["type"] in ("model_type", "dict_type", "model_attributes_type"):
            yield Problem(path, f"{key or 'the file'} must hold keys with values.")
        elif found["type"].startswith("union_tag"):
            yield Problem(path, f"{key} needs a `type`, one of: {', '.join(keys)}.")
        else:
            yield Problem(path, f"{key}: {found['msg'].removeprefix('Value error, ').rstrip('.')}.")


def _follow(annotation: Any, location: KeyPath) -> tuple[KeyPath, list[str]]:
    """The keys as the user wrote them, and the keys or types that are known at the end.

    Pydantic puts the `type` of a source or a transform into a location, as if it were a key.
    """
    options = _options(annotation)
    models = [each for each in options if isinstance(each, type) and issubclass(each, BaseModel)]
    if len(models) > 1:
        by_type = {get_args(each.model_fields["type"].annotation)[0]: each for each in models}
        if location and location[0] in by_type:
            return _follow(by_type[location[0]], location[1:])
        return location, list(by_type)
    if not location:
        return (), []
    if models:
        fields = {field.alias or name: field for name, field in models[0].model_fields.items()}
        if location[0] not in fields:
            return location, list(fields)
        inner = fields[str(location[0])].annotation
    else:
        containers = (each for each in options if get_origin(each) in (dict, list))
        inner = next((get_args(each)[-1] for each in containers), None)
    path, keys = _follow(inner, location[1:])
    return (location[0], *(part for part in path if part != "[key]")), keys


def _options(annotation: Any) -> list[Any]:
    if get_origin(annotation) is Annotated:
        return _options(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [option for each in get_args(annotation) for option in _options(each)]
    return [annotation]
