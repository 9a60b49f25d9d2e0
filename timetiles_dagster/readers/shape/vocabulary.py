"""The words and spellings that tell a table's parts apart. Python and polars both read them."""

_MONTH = (
    r"(?:jan|gen|ene|f[eé][bv]|m[aä]r|maa|mrt|a[pbv]r|ma[iyg]|mei|ju[nli]|giu|lug|aug|ago|ao[uû]"
    r"|se[pt]|o[ckut]t|nov|d[eéi][cz])[^\W\d]*\.?"
)
_DAY = r"\d{1,2}(?:\.|st|nd|rd|th|er)?"
_CLOCK = r"\d{1,2}:\d\d[\d:.]*(?: ?[ap]m)?(?: ?(?:z|[a-z]{3,4}))?(?: ?[+-]\d\d:?\d*)?"

DATE = (
    r"(?i)^\s*(?:[^\W\d]{2,10}\.?,? )?"
    r"(?:\d{4}[-/]\d{1,2}(?:[-/]\d{1,2})?|\d{4}\.\d\d\.\d\d|\d{1,2}[-/.]\d{1,2}[-/.]\d\d(?:\d\d)?"
    rf"|(?:{_DAY}[ -]?(?:de )?)?{_MONTH}[ -]?(?:de )?\d\d(?:\d\d)?|{_MONTH} {_DAY},? \d{{4}})"
    rf"(?:(?:t|,? +){_CLOCK})?\s*$"
)
NUMBER = r"^\s*['(]?[-+−]?[$€£]?[.,]?\d(?:[\d.,:'’\s]*\d)?(?:[eE][-+]?\d+)?\s?[%$€£°)]?\s*$"
MISSING = r"(?i)^\s*(?:[-–—?.]+|n/?a|n\.a\.|nan|null|none|unknown|tb[acd]|#n/a)\s*$"

DATE_NAME = (
    r"(?i)(?:^|[\W_])(?:date|time|datetime|timestamp|day|year|when|datum|zeit|jahr|jour|année"
    r"|fecha|año|data|anno|ano|tijd|jaar)(?:$|[\W_])"
)
NO_DATE = (
    r"(?i)\b(?:no|not|all|every|any|each|next|last|this|same|unknown|missing|pending|to be|tb[acd]"
    r"|ohne|kein|folgt|offen|unbekannt|sans|inconnue|sin|sem|senza|geen|onbekend)\b"
)
"""Words that make a remark of a date's name, as in `date unknown` or `all day`."""
FENCE = r"^\s*(?:```|~~~)"
COMMENT = rf"^\s*(?:#|//)|{FENCE}"

HXL_TAG = r"^#[A-Za-z]\w*(?:\s*\+\s*\w+)*$"
RDB_FORMAT = r"^\d+[sdn]$"
RULE = r"^:?[-=_+]{3,}:?$"
UNIT = (
    r"(?i)^(?:\[.*\]|\(.*\)|utc|gmt|degrees?(?:[_ ]\w+)?|deg ?[cfnet]?|°\s?[cfnew]?|%|[kcm]?m|ft"
    r"|m/s|m s-1|km/h|m3/s|hpa|kg|mg/l|[ymd]{2,4}[-/.][md]{2}[-/.][ymd]{2,4}|hh:mm(?::ss)?"
    r"|m?[gsl]|min|h|hz|v|k?wh?|[mg]b|[$€£]|eur|usd|gbp|chf|[-–—])$"
)

TOTAL = (
    r"(?i)^(?:grand |sub-?)?(?:totals?|totale|totaal|totaux|totais|totales|sum|summe|somme|suma"
    r"|soma|gesamt|gesamtsumme|gesamtergebnis|insgesamt|zusammen|eindtotaal"
    r"|average|mean|mittelwert|durchschnitt|moyenne|promedio|gemiddelde)"
    r"(?: (?:général|general|geral|generale|\d{4}|rows|records))?\s*(?::\s*[\d.,]*)?$"
)
LABEL = (
    r"(?:(?:data )?sources?|quellen?|fuentes?|fontes?|fonti|bron(?:nen)?|(?:foot)?notes?|notas?"
    r"|hinweise?|anmerkung(?:en)?|remarques?|opmerking(?:en)?|stand|copyright|licen[cs]e|lizenz"
    r"|contact|kontakt|authors?|publisher|version|(?:last )?updated|published|generated|exported"
    r"|created|printed|downloaded|retrieved|erstellt)"
)
FOOTNOTE = (
    rf"(?i)^(?:{LABEL}(?: \d+)?\s*(?::|$)|(?:generated|exported|printed|copyright|last updated)\b"
    r"|[*†‡©¹²³]|#(?:\s|$)|\(?\d{1,2}\)\s|\[\w+\]\s|\(?\d+ (?:rows?|records?)\b"
    r"|end of (?:file|report|data)|[-=_]{3,})"
)
COVER_LABEL = rf"(?i)^(?:{LABEL}|title|titel|titre|título|titolo|description)$|:$"
COVER_SHEET = (
    r"(?i)^[\W\d_]*(?:cover|read[ _]?me|about|info(?:rmation)?|notes?|(?:table.of.)?contents|index"
    r"|metadata|legend[ae]?|definitions|instructions|(?:data.)?dictionary|glossary|deckblatt"
    r"|inhalt|hinweise|erläuterungen|impressum|lisez.moi|sommaire|notas|portada|[ií]ndice|leia.me"
    r"|toelichting|voorblad|inhoud)(?:[ _]?(?:sheet|page))?$"
)
