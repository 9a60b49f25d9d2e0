"""The schema.org events of a page, from JSON-LD and from microdata."""

import html
import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Raw

from timetiles_dagster.domain.files.file_options import Limits
from timetiles_dagster.domain.files.json_cells import decode_record
from timetiles_dagster.domain.files.limits import check_limit, past_limit
from timetiles_dagster.readers.json.pages import Unreadable
from timetiles_dagster.readers.json.schema_org import events_in, is_schema_event
from timetiles_dagster.readers.json.text import mended, strict_json
from timetiles_dagster.readers.typed.json_texts import as_json
from timetiles_dagster.readers.web_page.shown import shown_text
from timetiles_dagster.readers.xml.tree import Element

_WRAPPING = re.compile(r"(?:/[/*] ?)?(?:<!\[CDATA\[|\]\]>)(?: ?\*/)?|^\s*<!--|-->\s*$")
_ENTITY = re.compile(r"&#?\w{1,32};")
_OF_EVENT = re.compile(r'startDate|"@type"\s*:\s*"[^"]{0,50}(?:Event|Festival)"')
_LINKS = {"a": "href", "link": "href", "img": "src", "data": "value", "meter": "value"}


def events_of(root: Element, unclosed: list[Element], limits: Limits) -> list[Raw | Unreadable]:
    """The events in the notation that has more, as a page that has both says the same twice.

    An event among the `unclosed` elements is cut off, and any of its values may be wrong.
    """
    documents, broken = [], []
    try:
        for script in root.iter("script"):
            if "ld+json" in script.get("type", "").lower():
                # Templates leave line ends inside strings.
                text = re.sub(r"[\t\r\n]", " ", _WRAPPING.sub("", script.text or ""))
                text = _ENTITY.sub(_unescaped, text.strip().removesuffix(";"))
                try:
                    documents.append(msgspec.json.decode(mended(strict_json(text, {})), type=Raw))
                except msgspec.DecodeError as error:
                    fault = f"The page's JSON-LD is broken ({error}): {text[:200]}"
                    broken += [Unreadable(fault.encode())] * bool(_OF_EVENT.search(text))
        linked = _dated(events_in(documents))
    except RecursionError:
        raise past_limit(limits, "nesting", "The JSON-LD is nested very deeply") from None
    cut = []
    for half in [each for each in unclosed if _is_event(each)][:1]:
        fault = f"The page ends in the middle of an event: {shown_text(half)[:200]}"
        cut.append(Unreadable(fault.encode()))
        half.clear()
    tops = (e for e in root.iter() if "itemscope" in e.attrib and _is_top(e))
    marked = _dated(events_in([as_json(_item(element, limits, 1)) for element in tops]))
    return [*marked, *cut] if len(marked) + len(cut) > len(linked) else [*linked, *broken]


def _unescaped(entity: re.Match[str]) -> str:
    """An HTML entity as JSON text. Templates write `&amp;` here as in the rest of the page."""
    return msgspec.json.encode(html.unescape(entity[0])).decode()[1:-1]


def _dated(events: list[Raw]) -> list[Raw]:
    """The events, unless none has a date, as those of a review or a ticket shop's template."""
    return events if any("startDate" in decode_record(event) for event in events) else []


def _kind(element: Element) -> str:
    return element.get("itemtype", "").strip().rstrip("/").rpartition("/")[2]


def _is_event(element: Element) -> bool:
    return is_schema_event({"@type": as_json(_kind(element))})


def _is_top(element: Element) -> bool:
    is_inside = any("itemscope" in outer.attrib for outer in element.iterancestors())
    return not (is_inside and element.get("itemprop"))


def _item(element: Element, limits: Limits, depth: int) -> dict[str, Any]:
    check_limit(limits, "nesting", depth)
    values: dict[str, list[Any]] = {}
    for each in _properties(element):
        value = _item(each, limits, depth + 1) if "itemscope" in each.attrib else _value(each)
        # Under several names, items inside one another would multiply.
        for name in each.get("itemprop", "").split()[: 1 if isinstance(value, dict) else 3]:
            values.setdefault(name, []).append(value)
    # Where the name or a date is marked twice, the first is the event's own.
    return {"@type": _kind(element)} | {
        name: found[0] if len(found) == 1 or name in ("name", "startDate", "endDate") else found
        for name, found in values.items()
    }


def _properties(item: Element) -> Iterator[Element]:
    waiting = list(reversed(item))
    while waiting:
        element = waiting.pop()
        if element.get("itemprop"):
            yield element
        if "itemscope" not in element.attrib:
            waiting += reversed(element)


def _value(element: Element) -> str:
    is_name = element.tag == "a" and "name" in element.get("itemprop", "").split()
    link = None if is_name else element.get(_LINKS.get(str(element.tag), "content"))
    return (
        element.get("content") or element.get("datetime") or link or shown_text(element)
    ).strip()
