"""Names for datasets and received files."""

import re
import unicodedata

LONGEST_SLUG = 60
UNNAMED = "events"

_EXTENSIONS = re.compile(r"(\.[a-z][a-z0-9]{0,7})?(\.(gz|zip))?$", re.IGNORECASE)
_MEMBER = re.compile(r"\.(csv|tsv|txt|\w*json\w*|parquet|xls\w?|ods|gz|zip)$", re.IGNORECASE)
_MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_YEAR = r"(?:19|20)\d\d"
_CLOCK = r"(?:(?:[t_ -]|\ at\ )\d\d(?:[-_.:h]?\d\d){1,2}(?:[.,]\d+)?(?:z|\+\d\d:?\d\d)?)?"
_DATES = re.compile(
    rf"""(?<!\d)(?:
        {_YEAR}[-_.\ ]\d\d?[-_.\ ]\d\d?{_CLOCK}
      | \d\d?[-_.]\d\d?[-_.](?:{_YEAR}|\d\d){_CLOCK}
      | {_YEAR}[01]\d[0-3]\d(?:\d{{4}}|\d{{6}}|{_CLOCK})
      | [0-3]\d[0-3]\d{_YEAR}
      | 1\d{{9}}(?:\d{{3}})?
      | (?:\d\d?[-_.\ ]?)?(?<![a-z])(?:{_MONTH})[-_.\ ]?(?:\d\d?[-_,\ ]+)?{_YEAR}
      | {_YEAR}[-_.\ ]?(?:0[1-9]|1[0-2]|q[1-4]|w\d\d|(?:{_MONTH})(?![a-z]))
      | (?<![a-z])(?:0[1-9]|1[0-2]|q[1-4])[-_.\ ]{_YEAR}
      | (?<![a-z]){_YEAR}
    )(?!\d)""",
    re.IGNORECASE | re.VERBOSE,
)
_COPY_COUNTERS = re.compile(
    r"\(\d+\)|^copy of |(?<=\S)(?: - | |_)\(?(?:copy|kopie|copie|copia|cópia)(?: \d+)?\)?\s*$",
    re.IGNORECASE,
)


def slug(text: str) -> str:
    """Lower-case letters of any script, digits, `_` and `-`: safe in a command or an address."""
    words = re.sub(r"[^\w-]+", "-", unicodedata.normalize("NFKC", text).lower())
    tidy = re.sub(r"([-_])[-_]+", r"\1", words).strip("-_")
    return tidy[:LONGEST_SLUG].rstrip("-_") or UNNAMED


def dataset_from_file_name(name: str) -> str:
    stem = _EXTENSIONS.sub("", name, count=1)
    while (shorter := _COPY_COUNTERS.sub("", stem)) != stem:
        stem = shorter
    return slug(_DATES.sub(" ", stem))


def sheet_dataset(dataset: str, sheet: str) -> str:
    """The name of a sheet's own dataset, without an archive member's folders, dates and suffix."""
    parts = sheet.split("/")
    files = [at for at, part in enumerate(parts) if _MEMBER.search(part)]
    if files:
        parts = [dataset_from_file_name(parts[files[-1]]), *parts[files[-1] + 1 :]]
    return slug("-".join([dataset[: LONGEST_SLUG // 2], *parts]))


def file_key(name: str, sha256: str) -> str:
    return f"{slug(_EXTENSIONS.sub('', name, count=1))}-{sha256[:8]}"


def printable(name: str) -> str:
    """A file name that any database takes, whatever bytes the file system allowed."""
    return name.encode(errors="replace").decode()
