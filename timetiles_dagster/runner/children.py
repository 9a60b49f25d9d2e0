"""Child processes that end with their parent, even if that is killed."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import IO

FIRST_START = "--first-start"


def start_child(
    module: str, *args: str, output: IO[bytes], env: Mapping[str, str] | None = None
) -> subprocess.Popen[bytes]:
    # -P keeps the current folder off the import path.
    command = [sys.executable, "-P", "-m", module, *args]
    # Or else glibc keeps a heap for each thread, which costs a large load 50 MB.
    env = {"MALLOC_ARENA_MAX": "2", **(os.environ if env is None else env)}
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, stderr=output, env=env)


def end_with_parent() -> None:
    """The parent holds the other end of standard input for as long as it lives."""

    def watch() -> None:
        while os.read(0, 1024):
            pass
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()


def stop_child(child: subprocess.Popen[bytes], patience: float) -> None:
    child.terminate()
    try:
        child.wait(patience)
    except subprocess.TimeoutExpired:
        child.kill()
        child.wait()
    if child.stdin:
        with suppress(BrokenPipeError):
            child.stdin.close()
