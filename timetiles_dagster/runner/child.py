"""The child process for a command's Dagster runs. It reads the files' keys as a line of JSON."""

import gc
import json
import os
import sys

from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.runner.children import end_with_parent


def main() -> int:
    # Imports make millions of objects and no garbage, so collecting meanwhile is wasted.
    gc.disable()
    from timetiles_dagster.definitions import defs
    from timetiles_dagster.defs.ingest.in_process import run_files
    from timetiles_dagster.settings.home import Home
    from timetiles_dagster.store.connection.outages import in_words
    from timetiles_dagster.store.disk import is_full_disk

    gc.freeze()
    gc.enable()
    keys = set(json.loads(sys.stdin.readline() or "[]"))
    end_with_parent()
    try:
        run_files(defs, keys)
    except Exception as error:
        if not (isinstance(error, UsageError) or is_full_disk(error)):
            raise
        print(f"\0{in_words(error, Home.from_environment())}", file=sys.stderr, flush=True)
        return 2
    return 0


if __name__ == "__main__":
    # All is committed and closed by now, and tearing the modules down takes half a second.
    os._exit(main())
