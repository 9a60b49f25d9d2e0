"""Which settings are secrets."""

import base64
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from pydantic import SecretStr

from timetiles_dagster.domain.model import Model

SECRET_NAME = re.compile(
    r"key|token|secret|pass|pwd|auth|sig|credential|app_?id|cookie", re.IGNORECASE
)
KEY_NAME = re.compile(
    r"(x|api|app|access|auth|client|secret|subscription|[\W_])*"
    r"(key|token|secret|password|authorization|appid)",
    re.IGNORECASE,
)
"""Names that can mean nothing else, as `keyword` and `author` do."""
KEY_VARIABLE = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)$", re.IGNORECASE)
_ORDINARY = re.compile(r"[A-Z]?[a-z_ -]{0,19}|[\d.:/ -]{0,11}|.{0,5}")


def values_to_hide(model: Model) -> list[str]:
    """All that a source's own errors and error replies must not show."""
    plain = [
        each.get_secret_value()
        for name in ("env", "headers")
        for each in getattr(model, name, {}).values()
    ]
    return [*credentials_in(model), *plain]


def credentials_in(
    model: Model, names: Callable[[str], object] = SECRET_NAME.search
) -> Iterator[str]:
    """The parameters, headers, variables and command options whose name says they are secret."""
    for name, value in _named_values(model):
        if names(name):
            yield value
            # Without its scheme, as in `Bearer …`.
            yield value.rpartition(" ")[2]


def is_unmistakable(secret: str) -> bool:
    """Masking a word or a date in every message would spoil those that have nothing to hide."""
    return not _ORDINARY.fullmatch(secret)


def tokens_in_url(model: Model) -> list[str]:
    """A private address is itself the secret, whatever its parts are called."""
    url = getattr(model, "url", None)
    parts = re.split("[/?&=.]", url.get_secret_value().split("/", 3)[-1]) if url else []
    return [part for part in parts if len(part) >= 16 and is_token(part)]


def is_token(value: str) -> bool:
    return bool(re.fullmatch(r"(?=.*\d)(?=.*[A-Za-z])[^\s,]{8,}", value))


def _named_values(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, Model):
        for field, each in value:
            if isinstance(each, Model | SecretStr | dict | list) and field != "payload_schema":
                yield from _named_values(each, field)
        if (user := getattr(value, "username", None)) and (
            word := getattr(value, "password", None)
        ):
            yield "password", basic_pair(user, word.get_secret_value())
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from _named_values(each, key)
    elif name == "command" and isinstance(value, list):
        words = [word for each in value for word in each.get_secret_value().split("=", 1)]
        yield from ((flag, word) for flag, word in pairwise(words) if flag.startswith("-"))
        for each in value:
            yield from _in_url(each.get_secret_value())
    elif isinstance(value, list):
        for each in value:
            yield from _named_values(each, name)
    elif isinstance(value, SecretStr | str):
        text = value if isinstance(value, str) else value.get_secret_value()
        yield name, text
        yield from _in_url(text)


def _in_url(text: str) -> Iterator[tuple[str, str]]:
    with suppress(ValueError):
        url = urlsplit(text)
        yield from parse_qsl(url.query)
        if url.password:
            yield "password", unquote(url.password)
            yield "password", basic_pair(unquote(url.username or ""), unquote(url.password))


def basic_pair(username: str, password: str) -> str:
    """A name and password as a basic `Authorization` header spells them."""
    return base64.b64encode(f"{username}:{password}".encode(errors="replace")).decode()
