"""Giving every column a name of its own."""


def unique_names(written: dict[int, str], positions: list[int]) -> tuple[list[str], list[str]]:
    """A name for each position, and notes on those that the file does not give."""
    taken = set(written.values())
    given: set[str] = set()
    suffixes: dict[str, int] = {}
    names: list[str] = []
    notes: list[str] = []
    for at in positions:
        name = stem = written.get(at, f"column_{at + 1}")
        if at not in written or stem in given:
            while name in taken:
                suffixes[stem] = suffixes.get(stem, 1) + 1
                name = f"{stem}_{suffixes[stem]}"
        given.add(name)
        if written and name != written.get(at):
            fault = f"repeats the name {stem!r}" if at in written else "has no name"
            notes.append(f"Column {at + 1} {fault}, and is called {name!r}.")
        taken.add(name)
        names.append(name)
    return names, notes
