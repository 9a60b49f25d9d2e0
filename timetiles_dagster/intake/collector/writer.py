"""Group commit: the deliveries that come while the disk is busy share its next sync."""

import asyncio

from timetiles_dagster.sources.spool import DeliverySpool


class Writer:
    def __init__(self, spool: DeliverySpool, seal_bytes: int) -> None:
        self._spool, self._seal_bytes = spool, seal_bytes
        self._waiting: list[tuple[bytes, asyncio.Future[bool]]] = []
        self._task: asyncio.Task[None] | None = None

    async def write(self, line: bytes) -> bool:
        """Whether the line is safely on disk."""
        written: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((line, written))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return await asyncio.shield(written)

    async def _drain(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            lines = b"".join(line for line, _ in group)
            try:
                await asyncio.to_thread(self._spool.append, lines, self._seal_bytes)
                is_safe = True
            except OSError:
                is_safe = False
            for _, written in group:
                written.set_result(is_safe)
