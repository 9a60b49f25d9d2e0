"""The part of a date that is not its time: `25/03/24`, `2024-03`, `lundi 1er avril 2024`."""

import polars as pl

from timetiles_dagster.domain.dates.vocabulary import (
    ORDINAL_ENDINGS,
    any_of,
    month_numbers,
    skipped_words,
)

_PIECES = {
    "Y": "(?<year>0[0-9]{3}|1[0-9]{3}|2[01][0-9]{2}|9999)",
    "y": "'?(?<year>1[0-9]{3}|2[01][0-9]{2}|9999|[0-9]{2})",
    "M": "(?<month>[0-9]{1,2})",
    "MM": "(?<month>[0-9]{2})",
    "D": "(?<day>[0-9]{1,2})",
    "name": r"(?<month>\p{L}+)",
    "_": "[ ,./-]+",
}

_SPELLINGS = {
    "year_first": ["{Y}-{M}-{D}", "{Y}/{M}/{D}", r"{Y}\.{M}\.{D}", "{Y} {M} {D}"],
    "year_last": ["{D}-{M}-{y}", "{D}/{M}/{y}", r"{D}\.{M}\.{y}"],
    "month_alone": ["{Y}[-/]{MM}", "{M}[-/]{Y}", r"{MM}\.{Y}"],
    "named": [
        "{D}{_}{name}{_}{y}",
        "{name}{_}{D}{_}{y}",
        "{Y}{_}{name}(?:{_}{D})?",
        "{name}{_}{Y}",
        "{name}{_}'(?<year>[0-9][0-9])",
    ],
}
"""In `year_last`, day and month may turn out to be the other way round."""

_ANY_ISO_DAY = "(?<year>[0-9]{4})-(?<month>[0-9]{2})-(?<day>[0-9]{2})"
_LOOKALIKES = (
    r"(?:[1-9]|1[0-2])\.[1-9][0-9]?\.[1-9][0-9]",  # version 3.11.12
    r"[0-9]{4}\.[1-9][0-9]?\.(?:[1-9]|1[0-2])",  # version 2024.1.3
    r"[1-9][0-9]?[-/.][0-9]{4}",  # ratio 1/2000, decimal 12.2024
)
_FIELDS = {"year": pl.String, "month": pl.String, "day": pl.String}


def read_days(texts: pl.Series) -> pl.DataFrame:
    """`spelling`, `year` as written, `month` and `day`, unchecked, with what the text shows.

    The spelling is null where the text has none of the known ones.
    """
    plain = _without_skipped_words(texts).str.strip_chars(" ,.-/|@")
    plain = plain.str.replace_all(" ?([-/.]) ?", "$1")
    found = pl.DataFrame(schema={"row": pl.UInt32, "spelling": pl.String, **_FIELDS})
    unread = plain.to_frame("text").with_row_index("row")
    for spelling, regex in _regexes():
        fits = unread["text"].str.contains(regex)
        if fits.any():
            fields = pl.col("text").str.extract_groups(regex).struct.unnest()
            read = unread.filter(fits).select("row", fields, spelling=pl.lit(spelling))
            found, unread = pl.concat([found, read], how="diagonal"), unread.filter(~fits)

    text, month = pl.col("text"), pl.col("month")
    names = month_numbers() if (found["spelling"] == "named").any() else {}
    named_month = month.replace_strict(names, default=None, return_dtype=pl.Int32)
    return (
        plain.to_frame("text")
        .with_row_index("row")
        .join(found, on="row", how="left", maintain_order="left")
        .select(
            "spelling",
            pl.col("year", "day").cast(pl.Int32),
            month=month.cast(pl.Int32, strict=False).fill_null(named_month),
            short_year=pl.col("year").str.len_bytes() == 2,
            dotted=text.str.contains(".", literal=True),
            in_pairs=text.str.contains("^[0-9]{2}[-/][0-9]{2}[-/][0-9]{2}$"),
            lookalike=text.str.contains(f"^(?:{'|'.join(_LOOKALIKES)})$"),
        )
    )


def _regexes() -> list[tuple[str, str]]:
    return [("year_first", f"^{_ANY_ISO_DAY}$")] + [
        (spelling, f"^{template.format(**_PIECES)}$")
        for spelling, templates in _SPELLINGS.items()
        for template in templates
    ]


def _without_skipped_words(texts: pl.Series) -> pl.Series:
    if not texts.str.contains("[a-zà-ÿ]").any():
        return texts
    return (
        texts.str.replace_all(rf"([0-9])\.?{any_of(ORDINAL_ENDINGS)}(?:[ ,./-]|$)", "$1 ")
        .str.replace_all("([a-zà-ÿ]+)", " $1 ")
        .str.replace_all(f" {any_of(skipped_words())} ", " ")
        # `mar` is Tuesday when a whole date follows it.
        .str.replace(r"^ mar [ .,]*([0-9]+(?:[^0-9]*[a-z]|[-/.][0-9]+[-/.]))", "$1")
        .str.replace_all(" +", " ")
    )
