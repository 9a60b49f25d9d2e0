"""Words that make another event of a title, however much else it shares. As titles are folded."""

_WHO = """
    women womens woman ladies frauen damen femmes feminin feminine femenino femenina femminile
    feminino feminina vrouwen dames wfc junior juniors junioren youth jugend jeunes juvenil
    giovanile jeugd kids kinder enfants infantil bambini reserves
"""
_WHICH = "half halb semi semis quarter demi media mezza meia halve relay staffel relais qualifying"
_BESIDE = """
    afterparty aftershow after preparty warmup tribute karaoke rehearsal generalprobe einfuhrung
    parking parkplatz parkticket shuttle camping
"""
QUALIFIERS = frozenset(f"{_WHO} {_WHICH} {_BESIDE}".split())
