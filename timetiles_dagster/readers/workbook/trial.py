"""Opening an xls, xlsb or ods file in a child process first.

Calamine sizes its memory by what such a file claims, and a failed allocation ends the process.
"""

import json
import subprocess
import sys
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from timetiles_dagster.domain.files.file_options import Limits
from timetiles_dagster.domain.files.limits import past_limit
from timetiles_dagster.readers.file_version import FileVersion
from timetiles_dagster.readers.formats import damaged, is_zip
from timetiles_dagster.readers.workbook.sheets import Sheet, encrypted

_BYTES_A_CELL = 64
_BASE_BYTES = 500_000_000
_BASE_SECONDS = 20
_SLOWEST_BYTES_A_SECOND = 50_000
_CHILD = Path(__file__).with_name("trial_child.py")


# An archive's workbooks are all listed before the first is read.
@lru_cache(maxsize=1000)
def try_opening(workbook: FileVersion, limits: Limits) -> dict[Sheet, int]:
    """Each sheet, and how many cells it spans."""
    path, size = workbook.path, workbook.size
    # An encrypted xlsx file is wrapped in the container that xls uses.
    suffixes = [".xlsx", ".xls"]
    if is_zip(path):
        with ZipFile(path) as archive:
            suffixes = [".ods" if "content.xml" in archive.namelist() else ".xlsb"]
    memory = _BASE_BYTES + _BYTES_A_CELL * limits.sheet_cells
    try:
        with TemporaryDirectory() as folder:
            child = subprocess.run(
                [sys.executable, "-P", _CHILD, path, folder, str(memory), *suffixes],
                capture_output=True,
                timeout=_BASE_SECONDS + size / _SLOWEST_BYTES_A_SECOND,
            )
    except subprocess.TimeoutExpired:
        raise damaged("reading it does not end") from None
    if b"memory allocation" in child.stderr or b'{"error": "Cell limit' in child.stdout:
        raise past_limit(limits, "sheet_cells", "The workbook is damaged or spans too many cells")
    child.check_returncode()
    match json.loads(child.stdout):
        case {"encrypted": True}:
            raise encrypted()
        case {"error": cause}:
            raise damaged(cause)
        case sheets:
            return {Sheet(*facts): cells for *facts, cells in sheets}
