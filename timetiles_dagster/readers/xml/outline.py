"""The kinds of element in a document, each judged from its first few."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from timetiles_dagster.readers.typed.signs import holds_date, is_dated, names_bookkeeping
from timetiles_dagster.readers.xml.fields import is_text, name_of
from timetiles_dagster.readers.xml.tree import Element, local, text_of

_SAMPLE = 30


@dataclass(eq=False)
class Kind:
    """The elements that have the same path."""

    path: tuple[str, ...]
    elements: list[Element]
    is_repeated: bool = False

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def dotted(self) -> str:
        return ".".join(self.path)

    @cached_property
    def parts(self) -> list["Kind"]:
        kinds: dict[str, Kind] = {}
        for parent in self.elements:
            seen = set()
            for child in () if is_text(parent) else parent:
                # Programs write a list as <event0>, <event1> and so on.
                name = (len(child) and name_of(child).rstrip("0123456789_")) or name_of(child)
                kind = kinds.get(name) or kinds.setdefault(name, Kind((*self.path, name), []))
                kind.elements.append(child)
                kind.is_repeated |= name in seen
                seen.add(name)
        return list(kinds.values())

    @cached_property
    def is_record_like(self) -> bool:
        sample = self.elements[:_SAMPLE]
        return any(not is_text(e) or (len(e.attrib) > 1 and not e.text) for e in sample) or (
            len(self.path) > 1 and any(len(e.attrib) > 2 or _has_date_attribute(e) for e in sample)
        )

    @cached_property
    def values(self) -> dict[str, list[str]]:
        """Some of each of its fields that is in no list of records."""
        found: dict[str, list[str]] = {}
        for element in self.elements[:_SAMPLE]:
            for key, value in element.items():
                found.setdefault(local(key), []).append(value)
            if is_text(element):
                found.setdefault("", []).append(text_of(element))
        for part in self.parts:
            if not (part.is_repeated and part.is_record_like):
                found |= {f"{part.name}.{k}".rstrip("."): v for k, v in part.values.items()}
        return found

    @cached_property
    def dates(self) -> list[str]:
        fields = self.values.items()
        return [name for name, texts in fields if any(is_dated(name, text) for text in texts)]

    @property
    def has_event_dates(self) -> bool:
        return not all(map(names_bookkeeping, self.dates))

    def is_like(self, other: "Kind") -> bool:
        shared = self.values.keys() & other.values.keys()
        return 2 * len(shared) > max(len(self.values), len(other.values))

    def below(self) -> Iterator["Kind"]:
        for part in self.parts:
            yield part
            yield from part.below()


def _has_date_attribute(element: Element) -> bool:
    return any(map(holds_date, element.values()))
