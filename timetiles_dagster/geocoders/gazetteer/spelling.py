"""One key for all the ways in which a name is typed. The index and its look-ups share it."""

import re
import unicodedata
from functools import lru_cache

SHORT_FORMS = {
    "saint": "st",
    "sankt": "st",
    "sint": "st",
    "sainte": "ste",
    "santa": "sta",
    "santo": "sto",
    "mount": "mt",
    "fort": "ft",
    "point": "pt",
    "port": "pt",
    "heights": "hts",
    "springs": "spgs",
    "junction": "jct",
    "township": "twp",
    "north": "n",
    "south": "s",
    "east": "e",
    "west": "w",
    "and": "",
    "the": "",
}

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ħ": "h"}
    | dict.fromkeys("ʻʼʽʾʿ", "")
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")
)
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe"})
_WORD = re.compile(r"[^\W_]+")


@lru_cache(64)
def words(name: str) -> list[str]:
    """In lower case, without accents or punctuation."""
    name = name.casefold()
    if not name.isascii():
        name = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS)
    return _WORD.findall(name)


@lru_cache(4096)  # One look-up asks for the same few keys many times.
def key(name: str) -> str:
    """Spaces are dropped too, as people write both "La Grange" and "LaGrange"."""
    parts = words(name)
    if len(parts) == 1:
        return parts[0]
    return "".join([SHORT_FORMS.get(part, part) for part in parts])


def keys(name: str) -> set[str]:
    """The keys under which a name is filed: München is typed as Munchen and as Muenchen."""
    if name.isascii():
        return {key(name)}
    return {key(spelling) for spelling in {name.lower(), name.lower().translate(_SPELLED_OUT)}}
