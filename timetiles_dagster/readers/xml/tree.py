"""XML as a tree. No entity reaches the parser, and it opens nothing."""

import re
from collections.abc import Iterator
from html.entities import html5

from lxml import etree

from timetiles_dagster.domain.files.file_options import Limits
from timetiles_dagster.domain.files.limits import past_limit
from timetiles_dagster.readers.formats import damaged

Element = etree._Element

_CONTROL = r"#(?:x0*(?:[0-8bcefBCEF]|1[\da-fA-F])|0*(?:[0-8]|1[124-9]|2\d|3[01]));"
_KNOWN = rf"(?!{_CONTROL})(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);"
_AMPERSAND = re.compile(rf"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!{_KNOWN})(\w{{1,32}};)?", re.DOTALL)


def parse(text: str, limits: Limits) -> Element:
    # It recovers from a prefix that was never declared, which loses nothing.
    parser = etree.XMLParser(
        encoding="utf-8",
        recover=True,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(_AMPERSAND.sub(_as_text, text).encode(), parser)
    except etree.XMLSyntaxError as error:
        raise damaged(error) from error
    if root is not None and root.xpath(f"boolean({'/*' * (limits.nesting + 1)})"):
        raise past_limit(limits, "nesting", "The XML is nested very deeply")
    if root is not None and root.xpath(f"boolean(//*/@*[{limits.columns + 1}])"):
        raise past_limit(limits, "columns", "An element has very many attributes")
    for fault in parser.error_log.filter_from_fatals():
        raise damaged(f"line {fault.line}: {fault.message}")
    if root is None:
        raise damaged("it holds no element")
    return root


def local(name: object) -> str:
    """The name of a tag or an attribute, without its namespace or prefix."""
    return str(name).rpartition("}")[2].rpartition(":")[2]


def children(element: Element, *names: str) -> Iterator[Element]:
    return (child for child in element if local(child.tag) in names)


def text_of(element: Element) -> str:
    return ("".join(element.itertext()) if len(element) else element.text or "").strip()


def _as_text(found: re.Match[str]) -> str:
    """A bare & or an HTML entity as valid XML. Any other entity stays as written."""
    if found[0].startswith("<"):
        return found[0]
    if letters := html5.get(found[1]):
        return "".join(f"&#{ord(letter)};" for letter in letters)
    return "&amp;" + found[0][1:]
