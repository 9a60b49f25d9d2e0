"""KML: a row for each placemark or each point of a gx:Track, and a layer for each folder."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from lxml import html

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.file_options import Limits
from timetiles_dagster.readers.gis.features import Features, Values, leaves, text_at
from timetiles_dagster.readers.gis.kml_shapes import shape_of, track_points
from timetiles_dagster.readers.gis.layer import Layers
from timetiles_dagster.readers.xml.tree import Element, local, text_of

MOST_LAYERS = 20
"""More folders than this are days or single events, and make one layer."""

_UNNAMED = "placemarks"
_TEXTS = ("name", "description", "address", "phoneNumber", "Snippet", "snippet")
_TIMES = {
    "{*}TimeStamp/{*}when": "start",
    "{*}TimeSpan/{*}begin": "start",
    "{*}TimeSpan/{*}end": "end",
}
_LINE_END = re.compile(r"(?i)<br\b[^<>]*>|</(?:p|div|li)>")
_FIELD = re.compile(r"([^\W\d][\w -]{0,29})(?::(?:\s|$)|：)(.*)")
_NO_EVENTS = ("NetworkLink", "GroundOverlay", "ScreenOverlay", "PhotoOverlay")


def read_layers(root: Element, limits: Limits) -> tuple[Layers, list[str]]:
    whole, skipped = Features(limits), Counter[str]()
    names: list[str] = []
    leads_away = False
    about = cache(lambda folder: (text_at(folder, "{*}name"), _times(folder)))
    for element in root.iter("{*}Placemark", *(f"{{*}}{kind}" for kind in _NO_EVENTS)):
        if (kind := local(element.tag)) in _NO_EVENTS:
            skipped[kind] += 1
            leads_away |= kind == "NetworkLink" and "://" in text_at(element, ".//{*}href")
            continue
        around = list(map(about, element.iterancestors("{*}Folder", "{*}Document")))
        folders = (about(each)[0] for each in element.iterancestors("{*}Folder"))
        own: Values = {name: text_at(element, f"{{*}}{name}") for name in _TEXTS}
        own |= _times(element) or next((times for _, times in around if times), {})
        own["folder"] = next(filter(None, folders), None)
        _add(element, own, whole)
        layer = own["folder"] or next((name for name, _ in around if name), _UNNAMED)
        names += [" ".join(layer.split())[:200]] * (whole.rows - len(names))
    if leads_away and not whole.rows:
        raise BadInputError(
            "no_table",
            "The file only links to another (NetworkLink), and links are not followed. Export the "
            "placemarks themselves, or make the link's address a URL source.",
        )
    listed = ", ".join(f"{count:,} {kind}" for kind, count in skipped.items() if count)
    # The first file of a KMZ may only list the others, which are read as its members.
    layers = _split(whole, names) if whole.rows or not skipped else {}
    return layers, [f"Skipped the links and pictures: {listed}."] * bool(listed)


def _times(feature: Element) -> Values:
    return {name: text for at, name in _TIMES.items() if (text := text_at(feature, at))}


def _add(placemark: Element, own: Values, layer: Features) -> None:
    added = dict(_extended_data(placemark)) or _fields_in(own["description"] or "")
    points = list(track_points(placemark))
    for time, readings, point in points:
        layer.add(own | {"start": time, "end": None}, added | readings, point)
    if not points:
        try:
            shape = shape_of(placemark)
        except ValueError:
            shape = None
            layer.broken += 1
        layer.add(own, added, shape)


def _extended_data(placemark: Element) -> Iterator[tuple[str, str | None]]:
    for holder in placemark.iterfind("{*}ExtendedData"):
        for each in holder.iter("{*}Data", "{*}SimpleData"):
            name = each.get("name", "").strip() or text_at(each, "{*}displayName") or "data"
            yield name, text_at(each, "{*}value" if local(each.tag) == "Data" else ".")
        for each in holder.iterchildren("*"):
            if local(each.tag) not in ("Data", "SchemaData"):
                yield from leaves(each).items()


def _fields_in(description: str) -> Values:
    """The fields that a description lists, as a table or as lines such as `Date: 1 May`."""
    if not description:
        return {}
    page = html.document_fromstring("<body>" + _LINE_END.sub("\n\\g<0>", description))
    rows = (list(map(text_of, row.iterchildren("td", "th"))) for row in page.iter("tr"))
    pairs = [(row[0].rstrip(": "), row[1]) for row in rows if len(row) == 2]
    if not pairs:
        lines = filter(None, map(str.strip, page.text_content().splitlines()))
        found = list(map(_FIELD.fullmatch, lines))
        if 2 * sum(map(bool, found)) > len(found):
            pairs = [(each[1].strip(), each[2].strip()) for each in found if each]
    return {name: None if text == "<Null>" else text for name, text in pairs if 0 < len(name) < 80}


def _split(whole: Features, names: list[str]) -> Layers:
    if not 1 < len(set(names)) <= MOST_LAYERS:
        return {names[0] if len(set(names)) == 1 else _UNNAMED: whole}
    layers = {name: Features(whole.limits, own=whole.own) for name in names}
    for name, feature in zip(names, whole.features, strict=True):
        layers[name].features.append(feature)
        layers[name].added |= dict.fromkeys(feature.added)
    next(iter(layers.values())).broken = whole.broken
    for layer in layers.values():
        # An empty value is left out, so a layer may lack columns that others of its kind have.
        wider = (each.added for each in layers.values() if layer.added.keys() <= each.added.keys())
        layer.added = max(wider, key=len)
    return {**layers}
