"""The files that `timetiles init` writes."""

import shutil
from pathlib import Path

from timetiles_dagster.settings.home import Home, private
from timetiles_dagster.settings.json_schema import SCHEMA_FILE

STARTER = Path(__file__).with_name("starter.yaml")
SCHEMA_LINE = f"# yaml-language-server: $schema={SCHEMA_FILE.name}"


def write_starter(home: Home) -> bool:
    """False if there are settings already, which stay as they are. The schema is always renewed."""
    home.create()
    shutil.copyfile(SCHEMA_FILE, home.root / SCHEMA_FILE.name)
    text = f"{SCHEMA_LINE}\n\n{STARTER.read_text()}"
    try:
        with open(home.settings_file, "x", opener=private) as settings:
            settings.write(text)
    except FileExistsError:
        return False
    return True


def names_a_schema(home: Home) -> bool:
    return b"yaml-language-server:" in home.settings_file.read_bytes()
