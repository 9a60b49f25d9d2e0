"""Which of a source's settings must reach no message."""

import re
from collections.abc import Iterable
from itertools import pairwise

from pydantic import SecretStr

from timetiles_dagster.domain.model import Model

SECRET_NAME = re.compile(r"key|token|secret|pass|auth|sig|credential|appid", re.IGNORECASE)
SHORTEST_SECRET = 4


def secrets_in(model: Model) -> list[str]:
    """Of a command's arguments and a URL's parameters, those count whose name says so."""
    found = []
    for name, value in model:
        if isinstance(value, Model):
            found += secrets_in(value)
        elif isinstance(value, SecretStr):
            found.append(value.get_secret_value())
        elif name == "params":
            found += [
                each.get_secret_value() for key, each in value.items() if SECRET_NAME.search(key)
            ]
        elif name == "command":
            words = [word for each in value for word in each.get_secret_value().split("=", 1)]
            found += [
                word
                for flag, word in pairwise(words)
                if flag.startswith("-") and SECRET_NAME.search(flag)
            ]
        elif name in ("env", "headers"):
            found += [each.get_secret_value() for each in value.values()]
    return found


def redacted(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, "***") if len(secret) >= SHORTEST_SECRET else text
    return text.replace("\0", "")
