"""Cuts a text into the parts that may each name a street, a town, a region or a country."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from timetiles_dagster.geocoders.gazetteer import vocabulary
from timetiles_dagster.geocoders.gazetteer.spelling import key, words

_SEPARATOR = re.compile(r"[,;:|()\[\]\n，、（）،]|\s[-–—]\s")
_POSTAL_CODE = re.compile(
    r"""\b(
        [A-Z]{1,2}\d[A-Z\d]?\ ?\d[A-Z]{2}       # SW1A 2AA
      | [A-Z]\d[A-Z]\ ?\d[A-Z]\d                # M5V 2T6
      | [A-Z]\d\d\ (?![A-Z]{4})[A-Z\d]{4}       # D02 X285
      | \d{4}\ ?(?-i:(?!ST)[A-Z]{2})(?=\ +(?-i:[A-Z][a-z]))  # 1012 AB Amsterdam
      | (?:(?:[A-Z]{1,2}-)?\d{4,7}(?:-\d{3,4})? # 62701-1234, D-10115
      | \d{2,3}-\d{3,4} | \d{3}\ \d{2})         # 00-950, 114 55
    )\b(?:\ cedex(?:\ \d+)?)?""",
    re.VERBOSE | re.IGNORECASE,
)
_THAI_KIND = re.compile(r"(?<!\S)(จังหวัด|อำเภอ|เขต|ตำบล|แขวง|ถนน|(?=กรุงเทพ))")
"""Each opens a part of an address, and is written as one word with its name."""
_DIGIT = re.compile(r"\d")
_DISTANCE = re.compile(r"(?<![\d.,])(\d+)(?:[.,]\d+)?\s?(?:km|kilomet\w+|mi|miles)\b", re.I)
_FAR = 20
_MAY_HOLD_CODE = re.compile(r"\d{4}|\d[ -]\d|[A-Za-z]\d")
_YEAR = re.compile(r"(?:19|20)\d\d")
_ENDINGS = "|".join(sorted(vocabulary.STREET_ENDINGS))
_STREET_THEN_TOWN = re.compile(
    rf"(\d\S*\s.+?\s(?:{_ENDINGS})\b\.?(?:\s[NS]?[EW]?\b)?|\D+\s\d+[a-z]?)\s+(\D+)", re.IGNORECASE
)


class Part(NamedTuple):
    text: str
    postal_code: str = ""
    """The one beside it. It may also be the number of a house or a room."""
    follows_number: bool = False


def split(text: str) -> list[Part]:
    """The parts as written, from the smallest to the largest, with postal codes set aside."""
    parts: list[Part] = []
    for piece in _SEPARATOR.split(text if text.isascii() else _THAI_KIND.sub(r",\1 ", text)):
        for part in _split_piece(" ".join(piece.split())):
            if key(part.text):
                parts.append(part)
            elif parts and part.follows_number and not _YEAR.fullmatch(part.postal_code):
                # A code between commas goes with the name before it.
                parts[-1] = parts[-1]._replace(postal_code=part.postal_code)
    return parts


def sure_postal_codes(text: str) -> list[str]:
    """The codes that can be nothing else, as they have letters or stand alone between commas."""
    if not _MAY_HOLD_CODE.search(text):
        return []
    return [
        code[1]
        for piece in map(str.strip, _SEPARATOR.split(text))
        for code in _POSTAL_CODE.finditer(piece)
        if code[1][0].isalpha() or (code[0] == piece and not _YEAR.fullmatch(piece))
    ]


def is_postal_code(text: str) -> bool:
    """Whether all of it is one. A town is put after it, so that a Dutch code keeps its letters."""
    found = _POSTAL_CODE.match(f"{text.strip()} Town")
    return bool(found and found[0] == text.strip())


def is_street(text: str) -> bool:
    found = words(text)
    if not found:
        return False
    return (
        any(word.isdigit() for word in found)
        or found[-1].endswith(vocabulary.STREET_SUFFIXES)
        or (len(found) > 1 and found[-1] in vocabulary.STREET_ENDINGS)
        or (len(found) > 1 and found[0] in vocabulary.STREET_OPENINGS)
    )


def is_house(text: str) -> bool:
    """Whether it is a house, as "12 High Street" is, but not the town of 100 Mile House."""
    return text[0].isdigit() and key(text.rpartition(" ")[2]) in vocabulary.STREET_ENDINGS


def without_street(text: list[str]) -> list[str]:
    """Of a part's words, those before its street: the Berlin of "Berlin Hauptstr. 5"."""
    for position, word in enumerate(map(key, text)):
        is_whole = word in vocabulary.STREET_ENDINGS or word in vocabulary.STREET_SUFFIXES
        if (position and is_whole and word != "st") or (not position and word[0].isdigit()):
            return []
        if word in vocabulary.STREET_OPENINGS or word.endswith(vocabulary.STREET_SUFFIXES):
            return text[:position]
    return [] if text[1:] and key(text[-1]) == "st" else text


def is_far_off(text: str) -> bool:
    """Whether it only takes its bearings from a town, as "80 km N of Anchorage" does."""
    return any(int(number) >= _FAR for number in _DISTANCE.findall(text))


def is_venue(text: str) -> bool:
    return not vocabulary.VENUES.isdisjoint(words(text))


def is_numbered(text: str) -> bool:
    return bool(_DIGIT.search(text))


def _split_piece(piece: str) -> Iterator[Part]:
    if not is_numbered(piece):
        yield Part(piece)
        return
    # A long house number looks like a postal code, so the first word is not cut off as one yet.
    first, space, rest = piece.partition(" ")
    if first.isdigit() and _STREET_THEN_TOWN.match(piece):
        head, *tail = _POSTAL_CODE.split(rest)
        cut = [first + space + head, *tail]
    else:
        cut = _POSTAL_CODE.split(piece)
    texts, codes = cut[::2], ["", *cut[1::2], ""]
    for position, text in enumerate(map(str.strip, texts)):
        before, after = codes[position : position + 2]
        code = before or ("" if _YEAR.fullmatch(after) else after)
        both = _STREET_THEN_TOWN.fullmatch(text)
        if both and (text[0].isdigit() or is_street(both[1].rpartition(" ")[0])):
            yield from (Part(both[1]), Part(both[2], after))
        else:
            yield Part(text, code, follows_number=position == 1 and not texts[0])
