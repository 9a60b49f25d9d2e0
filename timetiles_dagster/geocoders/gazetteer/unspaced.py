"""Finds the names in an address that runs from large to small, as in Japan, Korea and China."""

import re
import unicodedata

from timetiles_dagster.geocoders.gazetteer import vocabulary
from timetiles_dagster.geocoders.gazetteer.index import Index
from timetiles_dagster.geocoders.gazetteer.names import Found, Kind, Name
from timetiles_dagster.geocoders.gazetteer.spelling import key

_SIGN = "[\u3005\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af]"
_RUN = re.compile(f"{_SIGN}{{2,14}}")
_MOST_SIGNS = 80
_SMALLEST_WARD = 50_000


def _any_of(endings: str) -> str:
    return "|".join(sorted(endings.split(), key=len, reverse=True))


_KIND = re.compile(
    f"(?P<town>{_any_of(vocabulary.TOWN_ENDINGS)})|{_any_of(vocabulary.AREA_ENDINGS)}"
)
_LAST_KIND = re.compile(f"(?<=.)(?:{_KIND.pattern})$")
_STREET = re.compile(f".?(?:{_any_of(vocabulary.STREET_SIGNS)})")
_UNKNOWN_NAME = re.compile(f"{_SIGN}+?(?:{_KIND.pattern})|{_SIGN}+|.", re.DOTALL)


def is_unspaced(text: str) -> bool:
    return not text.isascii() and bool(_RUN.search(text))


def find_chain(index: Index, text: str) -> Found:
    """The names that each lie in the one before, so a street called 南京路 is not Nanjing."""
    text = unicodedata.normalize("NFKC", text)[:_MOST_SIGNS]
    chain: list[Name] = []
    at, has_rest = 0, False
    while at < len(text):
        name = _longest_name(index, text[at:], chain[-1] if chain else None)
        if name:
            chain.append(name)
            at += len(name.text)
            continue
        skipped = _UNKNOWN_NAME.match(text, at)
        assert skipped
        at, has_rest = skipped.end(), has_rest or bool(key(skipped[0]))
        if has_rest and chain and chain[-1].towns and chain[-1].kind != "area":
            if skipped[0].endswith(vocabulary.RURAL_ENDINGS) and len(skipped[0]) > 2:
                # A Chinese city holds whole counties, so one that is unknown may be far from it.
                chain.append(Name(skipped[0], [], [], "town"))
            break
    # 東京 is only attached to 東京ドーム, but stands by itself in 東京新宿区.
    chain[:-1] = [name._replace(is_attached=False) for name in chain[:-1]]
    return Found(chain[::-1], has_rest)


def _longest_name(index: Index, text: str, around: Name | None) -> Name | None:
    run = _RUN.match(text)
    heads = [text[:end] for end in range(run.end(), 1, -1)] if run else []
    known = index.known(set(map(key, heads)))
    for head in (head for head in heads if key(head) in known):
        # The 府 after 広島県 begins the next name.
        is_whole = _LAST_KIND.search(head) and index.areas(head)
        more = None if is_whole else _KIND.match(text, len(head))
        name = _name(index, head + (more[0] if more else ""))
        if not around and name.text.endswith(vocabulary.WARD_ENDINGS):
            # Most wards are not listed, and villages have their names.
            name = name._replace(towns=[t for t in name.towns if t.population >= _SMALLEST_WARD])
        if around:
            name = name._replace(
                towns=list(filter(around.surrounds, name.towns)),
                areas=list(filter(around.surrounds, name.areas)),
            )
        rest = text[len(name.text) :]
        runs_on = not name.kind and bool(re.match(_SIGN, rest))
        if (name.towns or name.areas) and not (runs_on and _STREET.match(rest)):
            return name._replace(is_attached=runs_on)
    return None


def _name(index: Index, text: str) -> Name:
    """A name's places, with its ending or without: GeoNames has 金沢市, but 白岡."""
    towns, areas = index.towns(text), index.areas(text)
    ending = _LAST_KIND.search(text)
    # 広州 and 대구 are whole names.
    if not ending or (ending.start() < 2 and not ending["town"]):
        return Name(text, towns, areas)
    kind: Kind = "town" if ending["town"] else "area"
    if len(stem := text[: ending.start()]) > 1:
        if kind == "area" and towns and not areas:
            return Name(text, towns, areas)
        bare = [t for t in index.towns(stem) if not areas or any(a.holds(t) for a in areas)]
        towns, areas = list(dict.fromkeys([*towns, *bare])), areas or index.areas(stem)
    return Name(text, towns, areas, kind)
