"""What RSS and Atom say of their entries: which they are, their ids, titles and dates."""

import hashlib
from collections import Counter
from collections.abc import Callable

import msgspec

from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.words import Meaning
from timetiles_dagster.readers.typed.signs import (
    holds_date,
    is_dated,
    names_bookkeeping,
    names_time,
)
from timetiles_dagster.readers.xml.fields import Fields
from timetiles_dagster.readers.xml.tree import Element, children, local

ENTRY_ID = "entry_id"
_IDS = ("guid", "id", "about")
_PUBLISHED = ("date", "pubDate", "pubdate", "published", "issued", "updated", "modified")
_PROSE = ("title", "description", "summary", "content", "encoded", "category", "source", *_IDS)


def entries_of(root: Element) -> list[Element] | None:
    """A feed's entries, or None if it is no feed."""
    channels = list(children(root, "channel"))
    if local(root.tag) in ("rss", "RDF") and channels:
        return [item for holder in (*channels, root) for item in children(holder, "item")]
    entries = list(children(root, "entry"))
    return entries if local(root.tag) == "feed" and (entries or "Atom" in str(root.tag)) else None


def has_next_page(root: Element) -> bool:
    holders = (root, *children(root, "channel"))
    return any(link.get("rel") == "next" for each in holders for link in children(each, "link"))


def add_ids(rows: list[Fields]) -> bool:
    """Give each row its id, if the feed has any. One that lacks or shares it gets a digest."""
    ids = [next(filter(None, map(row.get, _IDS)), "") for row in rows]
    counts = Counter(ids)
    for row, own in zip(rows, ids, strict=True) if any(ids) else ():
        content = msgspec.json.encode(row, order="sorted")
        row[ENTRY_ID] = (
            own if own and counts[own] == 1 else hashlib.sha256(content).hexdigest()[:32]
        )
    return any(ids)


def roles_of(rows: list[Fields], note: Callable[[str], None]) -> dict[str, list[str]]:
    """The columns of title and date. An event's own date goes before that of its announcement."""
    filled = Counter(name for row in rows for name, text in row.items() if text)
    dated = dict.fromkeys(name for row in rows for name, text in row.items() if _is_own(name, text))
    roles = {"title": ["title"]} if filled["title"] else {}
    starts = [name for name in dated if read_name(name).has(Meaning.START, Meaning.EVENT)]
    starts = [name for name in starts if not read_name(name).has(Meaning.END)]
    if len(starts) == 1:
        return roles | {"occurred_at": starts}
    if dated or not (published := [name for name in _PUBLISHED if filled[name]]):
        return roles
    name = next((each for each in published if filled[each] == len(rows)), published[0])
    note(f'The entries are dated by "{name}", which may be when they were published.')
    return roles | {"occurred_at": [name]}


def _is_own(name: str, text: str) -> bool:
    if name in _PUBLISHED or name.partition(".")[0] in _PROSE or names_bookkeeping(name):
        return False
    words = read_name(name)
    is_end = words.has(Meaning.END) and not words.has(Meaning.START)
    if words.has(Meaning.START, Meaning.DATE):
        return not is_end and is_dated(name, text)
    return not is_end and (names_time(name) or words.says_nothing) and holds_date(text)
