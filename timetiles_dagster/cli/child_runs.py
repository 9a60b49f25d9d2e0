"""The child process for a command's Dagster runs. It reads the files' keys as a line of JSON."""

import gc
import json
import os
import sys

from timetiles_dagster.cli.children import end_with_parent
from timetiles_dagster.domain.errors import UsageError


def main() -> int:
    # Imports make millions of objects and no garbage, so collecting meanwhile is wasted.
    gc.disable()
    from timetiles_dagster.definitions import defs
    from timetiles_dagster.orchestration.direct import run_files

    gc.freeze()
    gc.enable()
    keys = set(json.loads(sys.stdin.readline() or "[]"))
    end_with_parent()
    try:
        run_files(defs, keys)
    except UsageError as problem:
        print(f"\0{problem}", file=sys.stderr, flush=True)
        return 2
    return 0


if __name__ == "__main__":
    # All is committed and closed by now, and tearing the modules down takes half a second.
    os._exit(main())
