"""Where a command's output goes: standard output, or a file that appears whole or not at all."""

import os
import secrets
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from timetiles_dagster.domain.errors import DiskFullError, UsageError

OPEN_STREAMS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/")
"""These may lead to a plain file that the shell has opened, which must not be replaced."""


@contextmanager
def destination(path: Path | None) -> Iterator[BinaryIO]:
    """A reader that has seen enough, such as `head`, is no fault."""
    from timetiles_dagster.settings.home import Home
    from timetiles_dagster.store.disk import full_disk_in_words, is_full_disk

    try:
        with suppress(BrokenPipeError), _open(path) as output:
            yield output
    except Exception as error:
        if not is_full_disk(error):
            raise
        folders = path.absolute().parent if path else Path.cwd(), Home.from_environment().root
        raise DiskFullError(full_disk_in_words(*folders)) from None


def _open(path: Path | None) -> AbstractContextManager[BinaryIO]:
    if path is None or path == Path("-"):
        # With a buffer of its own, nothing is left for Python to flush at exit.
        return open(sys.stdout.fileno(), "wb", closefd=False)
    if path.is_dir():
        raise UsageError(f"{path} is a folder. Name a file in it.")
    if str(path).startswith(OPEN_STREAMS) or (path.exists() and not path.is_file()):
        return path.open("ab")
    return _replacing(path)


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    # A link keeps pointing at its file.
    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise UsageError(f"Cannot write {path}: it is read-only.")
    draft = target.with_name(f".timetiles-{secrets.token_hex(4)}.part")
    try:
        output = draft.open("xb")
    except OSError as error:
        raise UsageError(f"Cannot write in {target.parent}: {error.strerror}.") from None
    # Being told to end must take the draft away too.
    usual = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        with output:
            if target.exists():
                shutil.copymode(target, draft)
            yield output
            output.flush()
            os.fsync(output.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
        signal.signal(signal.SIGTERM, usual)
