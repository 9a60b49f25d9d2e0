"""Which elements of a document are its records."""

import re

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.secrets import masked
from timetiles_dagster.readers.formats import unsupported
from timetiles_dagster.readers.json.envelope import (
    WHOLE_DOCUMENT,
    ambiguous_records,
    records_not_found,
)
from timetiles_dagster.readers.typed.signs import names_bookkeeping, names_time, names_title
from timetiles_dagster.readers.xml.outline import Kind

_EVENTS = {"event", "vevent"}
_RECORDS = {*_EVENTS, "item", "entry", "record", "row"}
_ERROR = re.compile(r"(?i)\w*(?:error(?:s|_?response|_?message)?|exception(?:report)?)|fault")
_WIDEST_GROUP = 3
_OTHER_DOCUMENTS = {
    "Workbook": "a spreadsheet in Excel's old XML format",
    "svg": "a picture",
    **dict.fromkeys(("urlset", "sitemapindex"), "a sitemap"),
    **dict.fromkeys(
        ("metadata", "MD_Metadata", "MI_Metadata", "eml", "schema", "qgis", "PAMDataset"),
        "a description of data",
    ),
}


def find_kinds(root: Kind, records_path: str | None) -> list[Kind]:
    """The kinds of element that are records. Empty for a list with nothing in it."""
    if records_path:
        return _at_path(root, records_path)
    if root.name in _OTHER_DOCUMENTS:
        raise unsupported(_OTHER_DOCUMENTS[root.name])
    if lists := _dated_lists(root):
        return _likeliest(lists, root)
    _refuse_error(root)
    if root.has_event_dates and (found := _unrepeated(root)):
        return found
    undated = [kind for kind in root.below() if kind.is_repeated and kind.is_record_like]
    if undated:
        return [max(undated, key=lambda kind: len(kind.elements) * len(kind.values))]
    if any(_is_empty_list(kind) for kind in (root, *root.parts)):
        return []
    raise BadInputError(
        "not_a_table",
        "The XML holds no list of records, such as <event>…</event> repeated. "
        "If it has one, set the dataset's records_path to the name of its elements.",
    )


def _dated_lists(kind: Kind) -> list[Kind]:
    """The outermost dated lists at or below it, but no day or venue that only groups others."""
    is_inner = len(kind.path) > 1 and kind.is_record_like
    lists = [each for part in kind.parts for each in _dated_lists(part)]
    if is_inner and kind.name.lower() in _EVENTS:
        # A lone festival stands for its programme, but a lone quake not for its origins.
        is_programme = len(kind.elements) == 1 and "publicID" not in kind.values
        return lists if is_programme and lists else [kind]
    is_listed = kind.is_repeated or kind.name.lower() in _RECORDS
    if not (is_inner and is_listed and kind.dates):
        return lists
    return lists if any(_groups(kind, each) for each in lists) else [_unwrapped(kind)]


def _groups(outer: Kind, inner: Kind) -> bool:
    """Whether it says too little to be an event that has a list of its own."""
    way = ".".join(inner.path[len(outer.path) :]) + "."
    own = [name for name in outer.values if not f"{name}.".startswith(way)]
    if not any(name in outer.dates and not names_bookkeeping(name) for name in own):
        return inner.has_event_dates or inner.name.lower() in _EVENTS
    if any(map(names_title, own)):
        return False
    is_slight = len(own) <= _WIDEST_GROUP
    if inner.name.lower() in _EVENTS or names_time(outer.name):
        return is_slight or any(map(names_title, inner.values))
    return is_slight and inner.has_event_dates and len(inner.values) > len(own)


def _unwrapped(kind: Kind) -> Kind:
    """The kind inside a mere wrapper: `<member><fair>…</fair></member>` is a fair."""
    is_wrapper = len(kind.parts) == 1 and not any(each.attrib for each in kind.elements)
    return kind.parts[0] if is_wrapper and kind.parts[0].is_record_like else kind


def _likeliest(lists: list[Kind], root: Kind) -> list[Kind]:
    events = [each for each in lists if each.name.lower() in _EVENTS]
    lists = events if sum(len(each.elements) for each in events) > 1 else lists
    lists = [each for each in lists if each.has_event_dates] or lists
    first = max(lists, key=lambda kind: len(kind.elements))
    if not all(each.name == first.name or each.is_like(first) for each in lists):
        raise ambiguous_records([each.dotted for each in lists])
    # One of its kind is not repeated, and is a record all the same.
    peers = (kind for kind in root.below() if len(kind.path) == len(first.path))
    return lists + [
        kind
        for kind in peers
        if kind not in lists and kind.dates and (kind.name == first.name or kind.is_like(first))
    ]


def _unrepeated(kind: Kind) -> list[Kind]:
    """The only record, or several like ones that each have a name of their own."""
    dated = [part for part in kind.parts if part.has_event_dates and len(part.values) > 1]
    names = {part.name for part in dated}
    rest = [name for name in kind.values if name.partition(".")[0] not in names]
    is_titled = any(map(names_title, rest))
    if dated and not is_titled and 2 * len(rest) < len(kind.values):
        if len(dated) == 1:
            return _unrepeated(dated[0])
        if all(part.is_like(dated[0]) for part in dated):
            return dated
    is_envelope = any(map(_is_empty_list, kind.parts)) and not is_titled
    return [kind] if len(kind.values) > 1 and not is_envelope else []


def _is_empty_list(kind: Kind) -> bool:
    is_named = re.fullmatch(r"(?i)(?:event|item|record|result|row)s|eventParameters", kind.name)
    is_bare = not kind.parts and not any(kind.values.get("", ()))
    return is_bare and bool(is_named or len(kind.path) == 1)


def _refuse_error(root: Kind) -> None:
    for kind in (root, *root.below()):
        said = " ".join(" ".join(kind.elements[0].itertext()).split()) if _is_error(kind) else ""
        if said not in ("", "0", "false") or (kind is root and _is_error(root)):
            raise BadInputError(
                "error_response",
                f"The file holds a server's error, and no records: {masked(said)[:200]} "
                "Fetch it again.",
            )


def _is_error(kind: Kind) -> bool:
    is_near_top = len(kind.path) <= 2 or kind.path[1:] == ("Body", "Fault")
    return is_near_top and _ERROR.fullmatch(kind.name) is not None


def _at_path(root: Kind, path: str) -> list[Kind]:
    if path == WHOLE_DOCUMENT:
        return [root]
    end = "." + path.strip("/").replace("/", ".")
    if found := [kind for kind in (root, *root.below()) if f".{kind.dotted}".endswith(end)]:
        return found
    if any(map(_is_empty_list, (root, *root.parts))):
        _refuse_error(root)
        return []
    lists = [kind for kind in root.below() if kind.is_repeated and kind.is_record_like]
    raise records_not_found(path, [each.dotted for each in lists])
