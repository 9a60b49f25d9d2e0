"""The script that `trial` runs. It imports nothing of this package, so that it starts quickly."""

import json
import sys
from contextlib import suppress

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum


def cap_memory(size: int) -> None:
    # Windows has no such cap, macOS refuses it, and a lower one may be in force.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (size, size))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def describe(path: str) -> list[tuple[str, bool, bool, int]]:
    sheets = []
    workbook = CalamineWorkbook.from_path(path)
    for sheet in workbook.sheets_metadata:
        has_cells = sheet.typ == SheetTypeEnum.WorkSheet
        end = workbook.get_sheet_by_name(sheet.name).end if has_cells else None
        cells = (end[0] + 1) * (end[1] + 1) if end else 0
        sheets.append((sheet.name, sheet.visible != SheetVisibleEnum.Visible, has_cells, cells))
    return sheets


if __name__ == "__main__":
    cap_memory(int(sys.argv[2]))
    try:
        print(json.dumps(describe(sys.argv[1])))
    except BaseException as error:  # A panic in Rust is no Exception.
        print(json.dumps({"error": str(error), "encrypted": isinstance(error, PasswordError)}))
