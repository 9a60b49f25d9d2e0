"""Numbers that a format such as `00000` shows with leading zeros. They are codes, and keep them."""

import re
from collections.abc import Iterable

import polars as pl

from timetiles_dagster.domain.files.table import ROW
from timetiles_dagster.readers.workbook.tags import Tag

_ZEROS = re.compile(r"(?:\[\$-\w+\])?(0{3,30})(?:;@)?")
_CELL = r"<(?:\w+:)?c\s[^>]*"


def padded_styles(styles: Iterable[Tag]) -> dict[str, int]:
    """The number of digits for each xlsx style that pads."""
    digits: dict[str | None, int] = {}
    formats: list[str | None] = []
    section = None
    for name, facts in styles:
        if name in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            section = name
        elif (section, name) == ("cellXfs", "xf"):
            formats.append(facts.get("numFmtId"))
        elif section == "numFmts" and (zeros := _ZEROS.fullmatch(facts.get("formatCode", ""))):
            digits[facts.get("numFmtId")] = len(zeros[1])
    return {str(style): digits[each] for style, each in enumerate(formats) if each in digits}


def padded_cells(xml: pl.Series, styles: dict[str, int]) -> pl.DataFrame:
    """ROW, `letters` and `digits` of the number cells that have one of these styles."""
    tags = xml.str.extract_all(rf'{_CELL}\bs="(?:{"|".join(styles)})"[^>]*>').explode().drop_nulls()
    tags = tags.filter(~tags.str.contains(r'\st="[^n]|/>'))
    return pl.DataFrame(
        {
            ROW: tags.str.extract(r'\sr="[A-Z]+(\d{1,9})"').cast(pl.Int64),
            "letters": tags.str.extract(r'\sr="([A-Z]+)'),
            "digits": tags.str.extract(r'\ss="(\d+)"').replace_strict(
                styles, return_dtype=pl.UInt8
            ),
        }
    ).drop_nulls()


def with_zeros(grid: pl.DataFrame, padded: dict[str, pl.DataFrame]) -> pl.DataFrame:
    """The grid with its codes padded. `padded` has ROW and `digits` for each field with any."""
    for name in padded.keys() & set(grid.columns):
        cell, digits = pl.col(name), pl.col("digits")
        is_code = digits.is_not_null() & cell.str.contains(r"^\d+$")
        grid = (
            grid.join(padded[name], on=ROW, how="left", maintain_order="left")
            .with_columns(pl.when(is_code).then(cell.str.zfill(digits)).otherwise(cell).alias(name))
            .drop("digits")
        )
    return grid
