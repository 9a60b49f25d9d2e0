"""Reports and workbooks, each made once for as long as it is current."""

import asyncio
import hashlib
import sys
from enum import StrEnum
from functools import lru_cache
from typing import Any

from pydantic_core import to_json
from starlette.exceptions import HTTPException

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.project import Project
from timetiles_dagster.settings.home import Home

MAKER = "timetiles_dagster.server.making"
MOST_AT_ONCE = 2
MOST_KEPT = 8
REFUSED, OUTAGE = 2, 3
"""The maker's exit statuses, with which it writes a message in place of the document."""


class Kind(StrEnum):
    REPORT = "report"
    REJECTED_ROWS = "rejected-rows"


def version_of(kind: Kind, name: str, project: Project) -> bytes:
    """A digest of all that the document rests on."""
    try:
        facts = _of_dataset(project, name) if kind is Kind.REPORT else project.files.by_key(name)
    except UsageError as error:
        raise HTTPException(404, str(error)) from None
    settings = project.home.settings_file
    stamp = settings.stat().st_ctime_ns if settings.exists() else None
    return hashlib.sha256(to_json([facts, stamp])).digest()


def _of_dataset(project: Project, name: str) -> list[Any]:
    dataset = project.datasets.by_name(name)
    members = [*dataset.combining.combine, *dataset.members] if dataset.combining else []
    shown = [dataset, *filter(None, map(project.datasets.named, members))]
    schema = project.schemas.in_force(dataset.id)
    return [shown, schema, [project.files.sign_of_change(each.id, each.name) for each in shown]]


class Documents:
    """Each is made by a process of its own, whose memory, time and crashes are not the UI's."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._turns = asyncio.Semaphore(MOST_AT_ONCE)
        self._task = lru_cache(MOST_KEPT)(self._start)

    async def get(self, kind: Kind, name: str, version: bytes) -> bytes:
        try:
            # Others may be waiting for it, should this request be given up.
            return await asyncio.shield(self._task(kind, name, version))
        except Exception:
            # The next try may go better.
            self._task.cache_clear()
            raise

    def _start(self, kind: Kind, name: str, _version: bytes) -> asyncio.Task[bytes]:
        return asyncio.create_task(self._make(kind, name))

    async def _make(self, kind: Kind, name: str) -> bytes:
        async with self._turns:
            maker = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", MAKER, kind, name),
                stdin=asyncio.subprocess.DEVNULL,
                stdout=asyncio.subprocess.PIPE,
                env=self._home.environment(),
            )
            content, _ = await maker.communicate()
        if maker.returncode in (REFUSED, OUTAGE):
            raise HTTPException(409 if maker.returncode == REFUSED else 503, content.decode())
        if maker.returncode:
            raise RuntimeError(f"Making the {kind} of {name} ended with {maker.returncode}.")
        return content
