"""What the words of column names can mean. The words are in `header_words.toml`."""

from enum import StrEnum, auto


class Meaning(StrEnum):
    FILLER = auto()
    DATE = auto()
    TIME = auto()
    STAMP = auto()
    FORM_STAMP = auto()
    YEAR = auto()
    MONTH = auto()
    DAY = auto()
    HOUR = auto()
    MINUTE = auto()
    SECOND = auto()
    ZONE = auto()
    EVENT = auto()
    OCCASION = auto()
    START = auto()
    END = auto()
    CREATED = auto()
    BOOKKEEPING = auto()
    DURATION = auto()
    MEASURE = auto()
    LATITUDE = auto()
    LONGITUDE = auto()
    NORTHING = auto()
    EASTING = auto()
    DEGREES = auto()
    HEMISPHERE = auto()
    POINT = auto()
    NOT_A_POINT = auto()
    TITLE = auto()
    NAME = auto()
    DESCRIPTION = auto()
    LOCATION = auto()
    VENUE = auto()
    STREET = auto()
    CITY = auto()
    REGION = auto()
    DIVISION = auto()
    POSTAL = auto()
    COUNTRY = auto()
    CODE = auto()
    ATTRIBUTE = auto()
    ELSEWHERE = auto()
    PHONE = auto()
    PERSON = auto()
    NAMESAKE = auto()


DAY_PARTS = (Meaning.YEAR, Meaning.MONTH, Meaning.DAY)
CLOCK_PARTS = (Meaning.HOUR, Meaning.MINUTE, Meaning.SECOND)
TEMPORAL = (Meaning.DATE, Meaning.TIME, Meaning.STAMP, Meaning.FORM_STAMP, *DAY_PARTS, *CLOCK_PARTS)
DATED = (Meaning.START, Meaning.END, Meaning.CREATED, Meaning.BOOKKEEPING, Meaning.EVENT)
"""What happens at a time, and so may name a column of dates."""
PLACES = (
    Meaning.COUNTRY,
    Meaning.REGION,
    Meaning.CITY,
    Meaning.STREET,
    Meaning.VENUE,
    Meaning.LOCATION,
)

ENVELOPES = frozenset(
    {"properties", "attributes", "fields", "data", "payload", "record", "result", "node", "_source"}
)
"""Keys of nested JSON that only wrap a record, as in properties.time."""

NOT_COMPOUNDS = frozenset({"candidate", "mandate", "validate", "surname", "filename", "username"})
