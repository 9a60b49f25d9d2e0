"""A program of the user's, whose standard output is the file."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from typing import BinaryIO

from timetiles_dagster.domain.errors import PassingSourceError, SourceError
from timetiles_dagster.settings.sources import CommandSource

ERROR_TAIL_BYTES = 100_000


def find_program(source: CommandSource) -> str:
    if not source.cwd.is_dir():
        raise SourceError(f"There is no folder {source.cwd}. Check `cwd`.")
    program, own_path = source.command[0].get_secret_value(), source.env.get("PATH")
    if "/" in program:
        found = shutil.which(source.cwd / program)
        advice = f"Check its path, which starts at {source.cwd}, and that it is executable."
    else:
        found = shutil.which(program, path=own_path.get_secret_value() if own_path else None)
        advice = "It is not on the PATH. Install it, or give its full path in `command`."
    if found is None:
        raise SourceError(f"Cannot run {program}. {advice}")
    return str(found)


def run_command(source: CommandSource, target: BinaryIO, most_bytes: int) -> None:
    target.seek(0)
    target.truncate()
    arguments = [part.get_secret_value() for part in source.command[1:]]
    env = {name: value.get_secret_value() for name, value in source.env.items()}
    with tempfile.TemporaryFile() as complaints:
        try:
            process = subprocess.Popen(
                [find_program(source), *arguments],
                stdin=subprocess.DEVNULL,
                stdout=target,
                stderr=complaints,
                env=env,
                cwd=source.cwd,
                start_new_session=True,
            )
        except OSError as error:
            raise SourceError(f"Cannot run {error.filename}: {error.strerror}.") from None
        try:
            _wait(process, source.timeout, target, most_bytes)
        finally:
            # Its own children go too, or they could write on after the file has been stored.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        if process.returncode:
            complaints.seek(max(0, complaints.seek(0, os.SEEK_END) - ERROR_TAIL_BYTES))
            last_line = complaints.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise PassingSourceError(f"It ended with status {process.returncode}. {last_line}")


def _wait(process: subprocess.Popen[bytes], seconds: float, output: BinaryIO, most: int) -> None:
    deadline = time.monotonic() + seconds
    while process.poll() is None:
        if time.monotonic() > deadline:
            raise PassingSourceError(f"It did not end within {seconds:g} s (`timeout`).")
        if os.fstat(output.fileno()).st_size > most:
            raise SourceError(f"It wrote more than {most:,} bytes (`limits.file_bytes`).")
        time.sleep(0.05)
