"""Names that programs give to files that are not meant to be read."""

from fnmatch import fnmatchcase

IGNORED = (
    # Hidden files, and the locks of office programs.
    *(".*", "~*", "*~", "#*#", "*.lock", "*.lck", "*.swp", "thumbs.db", "desktop.ini", "__macosx"),
    # Transfers that are under way.
    *("*.part", "*.partial", "*.filepart", "*.crdownload", "*.download", "*.opdownload"),
    *("*.tmp", "*.temp", "*.uploading", "*.inprogress", "*.incomplete", "*._copying_"),
)


def is_ignored(name: str) -> bool:
    folded = name.lower()
    return any(fnmatchcase(folded, pattern) for pattern in IGNORED)
