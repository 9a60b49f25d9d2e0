"""The spellings that tell a table's parts apart. Python and polars both read the patterns."""

import re

from timetiles_dagster.domain.roles.names import read_name
from timetiles_dagster.domain.roles.words import Meaning
from timetiles_dagster.readers.shape import words


def _any_of(listed: str) -> str:
    escaped = (word.replace(".", r"\.").replace("_", "[ _-]") for word in listed.split())
    # Short words in Chinese, Japanese and Korean are often spaced out to fill their cell.
    spaced = (re.sub(r"(?<=[一-힣])(?=[一-힣])", r"\\s*", word) for word in escaped)
    return f"(?:{'|'.join(spaced)})"


NUMBER = r"^\s*['(]?[-+−]?[$€£¥]?[.,]?\d(?:[\d.,:'’٫٬\s]*\d)?(?:[eE][-+]?\d+)?\s?[%$€£°)]?\s*$"
MISSING = rf"(?i)^\s*(?:[-–—－?.]+|n/?a|n\.a\.|nan|null|none|#n/a|{_any_of(words.UNKNOWN)})\s*$"

PLAIN_DATE_NAME = (
    r"(?i)(?:^|[\W_])(?:date|time|datetime|timestamp|day|year|when|datum|zeit|jahr|jour|année"
    r"|fecha|año|data|anno|ano|tijd|jaar)(?:$|[\W_])"
)
"""Of two rows that name a table's dates, the one with such a word is the header."""
NO_DATE = (
    r"(?i)\b(?:no|not|all|every|any|each|next|last|this|same|unknown|missing|pending|to be|tb[acd]"
    r"|ohne|kein|folgt|offen|unbekannt|sans|inconnue|sin|sem|senza|geen|onbekend)\b"
)
"""Words that make a remark of a date's name, as in `date unknown` or `all day`."""
FENCE = r"^\s*(?:```|~~~)"
COMMENT = rf"^\s*(?:#|//)|{FENCE}"

HXL_TAG = r"^#[A-Za-z]\w*(?:\s*\+\s*\w+)*$"
RDB_FORMAT = r"^\d+[sdn]$"
TYPE_NAME = (
    r"(?i)^(?:text|string|varchar|date|time|datetime|timestamp|number|numeric|int|integer|float"
    r"|double|decimal|bool|boolean)$"
)
RULE = r"^:?[-=_+]{3,}:?$"
UNIT = (
    r"(?i)^(?:\[.*\]|\(.*\)|utc|gmt|degrees?(?:[_ ]\w+)?|deg ?[cfnet]?|°\s?[cfnew]?|%|[kcm]?m|ft"
    r"|m/s|m s-1|km/h|m3/s|hpa|kg|mg/l|[ymd]{2,4}[-/.][md]{2}[-/.][ymd]{2,4}|hh:mm(?::ss)?"
    r"|m?[gsl]|min|h|hz|v|k?wh?|[mg]b|[$€£]|eur|usd|gbp|chf|[-–—])$"
)

_TOTAL = rf"(?:grand |sub-?|sous-)?{_any_of(words.TOTALS)}"
TOTAL = (
    rf"(?i)^{_TOTAL}"
    r"(?: (?:général|general|geral|generale|\d{4}|rows|records))?\s*(?:[:：]\s*[\d.,]*)?$"
)
TOTAL_OF = rf"(?i)^{_TOTAL}(?:[\s:：]|$)|\s{_TOTAL}\W*$|[計计계:：]$"
"""As `Total Leeds`, but also as `Total eclipse`."""
_LABEL = _any_of(words.LABELS)
FOOTNOTE = (
    rf"(?i)^(?:[(（]?{_LABEL} ?\d*\s*(?:[:：)）]|,?$)"
    r"|(?:generated|exported|printed|copyright|last updated)\b"
    r"|[*＊※†‡©¹²³]|#(?:\s|$)|\(?\d{1,2}\)\s|\[\w+\]\s|\(?\d+ (?:rows?|records?)\b"
    r"|end of (?:file|report|data)|[-=_]{3,})"
)
SIGNATURE = r"_{4}|\.{6}|…{2}"
"""A line to sign on."""
COVER_LABEL = rf"(?i)^(?:{_LABEL}|title|titel|titre|título|titolo|description)$|[:：]$"
COVER_SHEET = rf"(?i)^[\W\d_]*{_any_of(words.COVER_SHEETS)}(?:[ _]?(?:sheet|page))?$"

# Chinese and Japanese have about two characters to a word and Thai five, with no spaces between.
_WORD = re.compile(r"[ぁ-鿿]{1,2}|[ก-๛]{1,5}|[^\sぁ-鿿ก-๛]+")
_OF_DATES = (Meaning.DATE, Meaning.TIME, Meaning.DAY, Meaning.YEAR)
_LONGEST_NAME = 80


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


def names_date(cell: str) -> bool:
    """Whether the name speaks of a date in any language, as `Start date` does."""
    if re.search(PLAIN_DATE_NAME, cell):
        return True
    return len(cell) <= _LONGEST_NAME and read_name(cell).has(*_OF_DATES)


def is_date_name(cell: str) -> bool:
    """Whether the name speaks of a date and of nothing else, as `Date` does."""
    if re.fullmatch(PLAIN_DATE_NAME, cell):
        return True
    return len(cell) <= _LONGEST_NAME and read_name(cell).only(*_OF_DATES)


def heads_dates(cell: str) -> bool:
    """Whether a text among dates is a name, such as `Start`, and no remark in place of a date."""
    if len(cell) > _LONGEST_NAME or re.search(NO_DATE, cell):
        return False
    name = read_name(cell)
    is_bare = names_date(cell) and len(name.words) <= 3
    return is_bare or name.only(Meaning.START, Meaning.CREATED)
