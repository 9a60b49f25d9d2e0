"""Names that programs give to files that are not meant to be read."""

NAMES = frozenset({"thumbs.db", "desktop.ini", "__macosx"})
STARTS = (".", "~")
ENDS = (
    # Backups, and the locks of office programs.
    *("~", ".lock", ".lck", ".swp"),
    # Transfers that are under way.
    *(".part", ".partial", ".filepart", ".crdownload", ".download", ".opdownload"),
    *(".tmp", ".temp", ".uploading", ".inprogress", ".incomplete", "._copying_"),
)


def is_ignored(name: str) -> bool:
    folded = name.lower()
    is_autosave = name.startswith("#") and name.endswith("#", 1)
    return folded.startswith(STARTS) or folded.endswith(ENDS) or folded in NAMES or is_autosave
