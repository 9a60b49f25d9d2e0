"""Words that mean the same in any title, however few titles there are to count."""

import re

from timetiles_dagster.domain.folding import fold

UMLAUT = "([aou])e"
"""Folding takes the dots off a letter, so "ae" must be "a" too."""


def spelt_plainly(text: str) -> str:
    return re.sub(UMLAUT, r"\1", fold(text))


_FILLERS = """
    the a an and of at in on for with by v vs versus x feat ft der die das und von am im mit gegen
    le la les et de du des el los y e il di en live concert konzert concierto tour tickets presents
"""
FILLERS = frozenset(spelt_plainly(_FILLERS).split())

_QUALIFIERS = {
    "women": """
        women womens woman ladies frauen damen femmes feminin feminine femenino femenina femminile
        feminino feminina vrouwen dames wfc
    """,
    "youth": """
        junior juniors junioren youth jugend jeunes juvenil giovanile jeugd kids kinder enfants
        infantil bambini reserves
    """,
    "part": "half halb semi quarter demi mezza meia halve relay staffel relais qualifying",
    "party": "party afterparty aftershow preparty warmup karaoke",
    "copy": "tribute rehearsal generalprobe",
    "talk": "guided fuhrung einfuhrung vernissage",
    "service": "parking parkplatz parkticket shuttle camping",
}
QUALIFIERS = {
    word: kind for kind, words in _QUALIFIERS.items() for word in spelt_plainly(words).split()
}
"""Each makes another event of a title, however much else that shares."""

_ROMAN = "ii iii iv _ vi vii viii ix _ xi xii xiii xiv xv xvi xvii xviii xix xx"
ROMAN_NUMBERS = {word: str(n) for n, word in enumerate(_ROMAN.split(), 2) if word != "_"}
"""One letter alone is more often a word."""
