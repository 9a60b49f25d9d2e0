"""The text that a browser shows for an element."""

import re

from lxml import etree

from timetiles_dagster.readers.xml.tree import Element

_BLOCKS = {"br", "p", "div", "li", "tr", "td", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6"}
_UNSEEN = {"script", "style", "template", "svg", "select"}
_UNSEEN_CLASSES = {
    *("sr-only", "visually-hidden", "screen-reader-text"),
    # Wikipedia's
    *("reference", "sortkey", "geo-nondefault", "geo-multi-punct"),
}
_HIDING = re.compile(r"(?i)display\s*:\s*none")
_BREAK = "\0"


def shown_text(element: Element) -> str:
    """Its text, with a line for each block, and without footnote marks and keys for sorting."""
    if not len(element):
        return " ".join((element.text or "").split())
    pieces = []
    walk = etree.iterwalk(element, events=("start", "end"))
    for event, each in walk:
        pieces.append(_BREAK * (each.tag in _BLOCKS))
        if event == "end":
            pieces.append("" if each is element else each.tail or "")
        elif each is not element and _is_unseen(each):
            walk.skip_subtree()
        else:
            pieces.append(each.text or "")
    lines = (" ".join(line.split()) for line in "".join(pieces).split(_BREAK))
    return "\n".join(filter(None, lines))


def _is_unseen(element: Element) -> bool:
    if element.tag == "button":
        # A heading is often a button that sorts by its column.
        return next(element.iterancestors("th"), None) is None
    is_hidden = "hidden" in element.attrib or _HIDING.search(element.get("style", ""))
    classes = element.get("class", "").split()
    return element.tag in _UNSEEN or bool(is_hidden) or not _UNSEEN_CLASSES.isdisjoint(classes)
