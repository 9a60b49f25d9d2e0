"""The child process for a command's Dagster runs. It reads the files' keys as a line of JSON."""

import json
import sys

from timetiles_dagster.cli.children import end_with_parent
from timetiles_dagster.definitions import defs
from timetiles_dagster.domain.errors import UsageError
from timetiles_dagster.orchestration.direct import run_files

if __name__ == "__main__":
    wanted = set(json.loads(sys.stdin.readline() or "[]"))
    end_with_parent()
    try:
        run_files(defs, wanted)
    except UsageError as problem:
        print(f"\0{problem}", file=sys.stderr)
        sys.exit(2)
