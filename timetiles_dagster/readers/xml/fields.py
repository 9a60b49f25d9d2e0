"""One element as a row: what is in it becomes columns with dotted names."""

from collections.abc import Collection

import msgspec

from timetiles_dagster.readers.xml.tree import Element, local, text_of

Fields = dict[str, str]

MORE = " (more)"
_OF_THE_SCHEMA = "{http://www.w3.org/2001/XMLSchema-instance}"
_NAMED_BY_ATTRIBUTE = {
    *("field", "column", "col", "cell", "property", "attribute", "attr", "param", "value", "data"),
    *("str", "int", "long", "float", "double", "bool", "date", "arr"),
    *("campo", "atributo", "champ", "feld", "veld"),
}
_LABELS = ("name", "Name", "key", "nombre", "nome", "nom", "naam")
_INLINE = {"p", "div", "br", "b", "i", "em", "strong", "span", "a", "ul"}
_WRAPPERS = {"properties", "fields"}


def name_of(element: Element) -> str:
    """`<field name="date">` is called date."""
    tag = local(element.tag)
    if tag.lower() in _NAMED_BY_ATTRIBUTE:
        return next(filter(None, map(element.get, _LABELS)), "").strip() or tag
    return tag


def by_name(element: Element) -> dict[str, list[Element]]:
    """Its children. `media:title` keeps its prefix beside a `title`."""
    groups: dict[str, list[Element]] = {}
    for child in sorted(element, key=lambda child: child.prefix != element.prefix):
        name = name_of(child)
        if name in groups and child.prefix and child.prefix != groups[name][0].prefix:
            name = f"{child.prefix}:{name}"
        groups.setdefault(name, []).append(child)
    return groups


def is_text(element: Element) -> bool:
    """Whether it has no parts, or only those of formatted text."""
    if not len(element) or element.get("type") == "xhtml":
        return True
    has_words = (element.text or "").strip() or (element[0].tail or "").strip()
    return local(element[0].tag) in (_INLINE if has_words else ("p", "div"))


def fields_of(record: Element, without: Collection[str] = ()) -> Fields:
    """A record's columns. The first of several like parts gives them; others are kept as JSON."""
    found = _fields(record, without)
    own = found.pop("", "")
    return found | {"text": own} if own and "text" not in found else found


def _fields(element: Element, without: Collection[str] = ()) -> Fields:
    """An element's attributes and parts by name, with its own text under the empty name."""
    if is_text(element):
        found, groups = {"": text_of(element)}, {}
    else:
        words = [element.text, *(child.tail for child in element)]
        found, groups = {"": " ".join(filter(None, words)).strip()}, by_name(element)
    for key, value in element.items():
        name = local(key)
        is_label = name in _LABELS and name_of(element) != local(element.tag)
        if not (is_label or key.startswith(_OF_THE_SCHEMA)):
            found[f"@{name}" if name in groups or name in found else name] = value.strip()
    for name, group in groups.items():
        if name not in without:
            for inner, text in _of_group(_preferred_first(group, groups)).items():
                is_bare = name in _WRAPPERS and inner[:1] == "." and inner[1:] not in found
                found[inner[1:] if is_bare and inner[1:] not in groups else name + inner] = text
    return found


def _of_group(group: list[Element]) -> Fields:
    """The fields of like elements, by what follows the group's name in a column's name."""
    first, *others = parts = [_with_value(_fields(each)) for each in group]
    if others and all(each.keys() == {""} for each in parts):
        return {"": "; ".join(filter(None, (each[""] for each in parts)))}
    found = {f".{k}" if k else "": text for k, text in first.items() if text or k or len(first) < 2}
    if others:
        rest = [{k or "text": text for k, text in each.items() if text} for each in others]
        found[MORE] = msgspec.json.encode(rest).decode()
    return found


def _with_value(fields: Fields) -> Fields:
    """`<time><value>…` and `<time value="…">` say what `<time>…` does."""
    if not fields[""] and "value" in fields:
        fields[""] = fields.pop("value")
    return fields


def _preferred_first(group: list[Element], siblings: dict[str, list[Element]]) -> list[Element]:
    """The group, led by the origin or the magnitude that QuakeML names as preferred."""
    if len(group) > 1 and group[0].get("publicID"):
        ids = {text_of(each[0]) for name, each in siblings.items() if name.startswith("preferred")}
        return sorted(group, key=lambda each: each.get("publicID") not in ids)
    return group
