"""Words that settle what a column of places is. Lower case, with no accents."""

_NOT_PLACES = """
    north south east west central northeast northwest southeast southwest nord sud ost est ouest
    mitte norte sur este oeste centro ovest noord zuid oost sul leste emea apac latam amer
    global worldwide national all other various multiple online virtual remote tba tbc tbd
"""
NOT_PLACES = frozenset(_NOT_PLACES.split())
"""Values of place columns that name no place, though some town or province is called so."""

COUNTRY_FIRST = frozenset({"land", "staat", "stato"})
REGION_FIRST = frozenset({"state", "etat", "estado"})
"""Words for both a country and a region, by which of the two they mean if the values fit both."""

MAILING_ADDRESSES = frozenset({("mailing", "address"), ("mailing", "addr")})
"""Names that are of the event's place only where no other column is."""

LESSER_DIVISIONS = frozenset({"county", "district"})

STATUS_CODES = frozenset({"ok", "ko", "no", "on", "off", "in", "out", "up", "new", "nok"})
"""States of a workflow that are also codes of regions or countries."""
