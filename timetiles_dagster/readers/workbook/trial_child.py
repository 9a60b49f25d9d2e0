"""The script that `trial` runs. It imports nothing of this package, so that it starts quickly."""

import json
import shutil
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


def report(path: str, folder: str, suffixes: list[str]) -> object:
    for suffix in suffixes:
        # Calamine says what is wrong only with a file whose name gives its format.
        copy = shutil.copyfile(path, f"{folder}/workbook{suffix}")
        try:
            return describe(copy)
        except PasswordError:
            return {"encrypted": True}
        except BaseException as error:  # A panic in Rust is no Exception.
            cause = str(error)
    return {"error": cause}


if __name__ == "__main__":
    cap_memory(int(sys.argv[3]))
    print(json.dumps(report(sys.argv[1], sys.argv[2], sys.argv[4:])))
