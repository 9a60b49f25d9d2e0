"""From links and people's decisions to groups, each of which is one real event."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from timetiles_dagster.domain.combining.verdicts import Doubt

LEAD = 0.03
"""By this much a link must beat a rival."""


class Link(NamedTuple):
    node: int
    other: int
    score: float
    doubt: str | None


class Ruling(NamedTuple):
    node: int
    other: int
    joins: bool | None
    """None takes the earlier ones on this pair back."""


def grouped(
    links: Sequence[Link], rulings: Iterable[Ruling], are_twins: Callable[[int, int], bool]
) -> dict[int, list[int]]:
    """The group of each node that is not alone. Give links best first, and rulings newest first."""
    groups, standing = _Groups(links, are_twins), dict[frozenset[int], Ruling]()
    for ruling in rulings:
        standing.setdefault(frozenset(ruling[:2]), ruling)
    for node, other, joins in standing.values():
        if joins is False:
            groups.part(node, other)
    for link in links:
        if link.doubt is None and groups.fit(link.node, link.other) and not groups.has_rival(link):
            groups.unite(link.node, link.other)
    # A join takes both groups whole, and yields only to a parting that is newer.
    groups.parted.clear()
    for node, other, joins in standing.values():
        if joins is False:
            groups.part(node, other)
        elif joins and not groups.are_parted(node, other):
            groups.unite(node, other)
    return groups.of_node


class _Groups:
    def __init__(self, links: Sequence[Link], are_twins: Callable[[int, int], bool]) -> None:
        self._are_twins = are_twins
        self._links: dict[int, dict[int, Link]] = defaultdict(dict)
        for link in links:
            self._links[link.node][link.other] = self._links[link.other][link.node] = link
        self.parted: dict[int, set[int]] = {}
        self.of_node: dict[int, list[int]] = {}

    def unite(self, node: int, other: int) -> None:
        if other not in self._of(node):
            group = self._of(node) + self._of(other)
            self.of_node |= dict.fromkeys(group, group)

    def part(self, node: int, other: int) -> None:
        self.parted.setdefault(node, set()).add(other)
        self.parted.setdefault(other, set()).add(node)

    def are_parted(self, node: int, other: int) -> bool:
        theirs = self._of(other)
        return any(not self.parted.get(each, set()).isdisjoint(theirs) for each in self._of(node))

    def fit(self, node: int, other: int) -> bool:
        """Each of one group must be linked to each of the other, so no chain joins unlike ends.

        Two events of one dataset have no link, and so stay two.
        """
        links = (self._links[a].get(b) for a in self._of(node) for b in self._of(other))
        return all(link and link.doubt is None for link in links) and not self.are_parted(
            node, other
        )

    def has_rival(self, link: Link) -> bool:
        """Whether one end could as well be another event, which the other end is not."""
        for node, other in (link[:2], link[1::-1]):
            for third, rival in self._links[node].items():
                is_close = third != other and rival.score > link.score - LEAD
                if is_close and self.fit(node, third) and self._differ(other, third):
                    return True
        return False

    def _differ(self, node: int, other: int) -> bool:
        if link := self._links[node].get(other):
            return link.doubt not in (None, Doubt.TITLE)
        return not self._are_twins(node, other)

    def _of(self, node: int) -> list[int]:
        return self.of_node.get(node) or [node]
