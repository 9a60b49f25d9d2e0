"""The child process for a command's Dagster runs. It reads the files' keys as a line of JSON."""

import gc
import json
import os
import sys
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.runner.children import FIRST_START, end_with_parent


def main() -> int:
    # Imports make millions of objects and no garbage, so collecting meanwhile is wasted.
    gc.disable()
    from timetiles_dagster.stages.read.ahead import Ahead

    keys = ThreadPoolExecutor(1).submit(_read_keys)
    # A crash outside a run has no file to blame, so it must not happen twice.
    with Ahead.parsing(keys) if FIRST_START in sys.argv else nullcontext():
        return _run(keys)


def _read_keys() -> Sequence[str]:
    keys: list[str] = json.loads(sys.stdin.readline() or "[]")
    end_with_parent()
    return keys


def _run(keys: Future[Sequence[str]]) -> int:
    from timetiles_dagster.definitions import defs
    from timetiles_dagster.defs.ingest.in_process import run_files
    from timetiles_dagster.settings.home import Home
    from timetiles_dagster.store.connection.outages import in_words
    from timetiles_dagster.store.disk import is_full_disk

    gc.freeze()
    gc.enable()
    try:
        run_files(defs, set(keys.result()))
    except Exception as error:
        if not (isinstance(error, UsageError) or is_full_disk(error)):
            raise
        print(f"\0{in_words(error, Home.from_environment())}", file=sys.stderr, flush=True)
        return 2
    return 0


if __name__ == "__main__":
    # All is committed and closed by now, and tearing the modules down takes half a second.
    os._exit(main())
