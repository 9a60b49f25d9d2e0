"""The part of the world that a row's region and country leave open."""

from typing import NamedTuple

from timetiles_dagster.geocoders.gazetteer.records import Area, Naming, Town


class Scope(NamedTuple):
    readings: tuple[Area, ...] = ()
    """All that the narrowest name may stand for, as "CA" does for California and Canada."""

    def holds(self, place: Town | Area) -> bool:
        return not self.readings or any(area.holds(place) for area in self.readings)

    def narrowed(self, areas: list[Area]) -> "Scope | None":
        """None when none of these namesakes lies in the scope."""
        inside = [area for area in areas if self.holds(area)]
        # "Salem, Washington" speaks of the state, not of the Washington County in Indiana.
        with_state = {area.country for area in inside if area.level == 1}
        readings = tuple(a for a in inside if a.level < 2 or a.country not in with_state)
        return Scope(readings) if readings else None

    def has_region_of(self, town: Town) -> bool:
        return any(area.level > 0 and area.holds(town) for area in self.readings)

    def has_state_code_of(self, town: Town) -> bool:
        return any(
            area.level == 1 and area.naming is Naming.CODE and area.holds(town)
            for area in self.readings
        )


WORLD = Scope()
