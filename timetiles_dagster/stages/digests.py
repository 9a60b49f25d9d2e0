"""Digests that tell whether a stored result still holds. None depends on a library's version."""

import hashlib
import json
from functools import cache
from pathlib import Path

import xxhash

PACKAGE = Path(__file__).parents[1]
WORKING_CODE = ("domain", "geocoders", "pictures", "readers", "stages")
_CODE_AND_WORDS = (".py", ".toml", ".json")


def digest(*parts: object) -> str:
    text = json.dumps(parts, sort_keys=True, default=str)
    return xxhash.xxh3_128_hexdigest(text.encode())


def file_digest(path: Path) -> str:
    with path.open("rb") as content:
        return hashlib.file_digest(content, xxhash.xxh3_128).hexdigest()


@cache
def stages_version() -> str:
    """A digest of the code itself, so that nobody can forget to raise a version."""
    paths = (path for name in WORKING_CODE for path in sorted((PACKAGE / name).rglob("*")))
    return digest(*(file_digest(path) for path in paths if path.suffix in _CODE_AND_WORDS))
