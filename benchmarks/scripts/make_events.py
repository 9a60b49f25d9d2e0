"""Write a seeded file of events in 12 columns, about 2% of them repeats, and print its counts."""

import argparse
import itertools
import json
import zipfile
from datetime import datetime
from pathlib import Path

import polars as pl

CITIES = {
    "Lisbon": (38.72, -9.14),
    "Bogotá": (4.71, -74.07),
    "Toronto": (43.65, -79.38),
    "Kampala": (0.35, 32.58),
    "Sydney": (-33.87, 151.21),
    "München": (48.14, 11.58),
}
KINDS = ["closure", "festival", "blackout", "parade", "storm", "licence", "protest"]
WORDS = ["east", "west", "tunnel", "road", "shut", "late", "works", "team", "gas", "park", "signal"]
SCHEMAS = "http://schemas.openxmlformats.org"
SPREADSHEET = f"{SCHEMAS}/spreadsheetml/2006/main"
LINKS = f"{SCHEMAS}/officeDocument/2006/relationships"


def events(rows: int, seed: int, changed_share: float) -> tuple[pl.DataFrame, dict[str, int]]:
    streams = itertools.count(seed * 1000)

    def below(limit: int) -> pl.Expr:
        return (pl.col("n").hash(next(streams)).hash(1) % limit).cast(pl.Int64)

    def pick(values: list, index: pl.Expr | None = None) -> pl.Expr:
        return pl.lit(pl.Series(values)).gather(below(len(values)) if index is None else index)

    def near(axis: int) -> pl.Expr:
        centre = pick([point[axis] for point in CITIES.values()], city)
        return (centre + below(400_000) / 1e6 - 0.2).cast(pl.Decimal(9, 6))

    # Every value follows from `n`, so a row that borrows an earlier `n` is a repeat.
    numbers = pl.DataFrame({"n": pl.int_range(rows, eager=True)})
    back = pl.when(below(50) == 0).then(below(1000) + 1).otherwise(0)
    numbers = numbers.select((pl.col("n") - back).abs())
    changed, city = below(10_000) < changed_share * 10_000, below(len(CITIES))
    quads = [f"{number:04x}" for number in range(1 << 16)]
    seconds = pl.duration(seconds=below(5 * 365 * 86_400))
    notes = pl.concat_list([pick(WORDS) for _ in range(9)]).list.head(below(10)).list.join(", ")
    table = numbers.select(
        event_id=pl.format("{}{}-{}-{}-{}-{}{}{}", *(pick(quads) for _ in range(8))),
        occurred_at=(pl.lit(datetime(2020, 1, 1)) + seconds).dt.strftime("%Y-%m-%dT%H:%M:%SZ"),
        title=pl.concat_str([pick(WORDS) for _ in range(3)], separator=" "),
        category=pick(KINDS),
        status=pick(["planned", "active", "done"]),
        city=pick(list(CITIES), city),
        postal_code=below(100_000).cast(pl.String).str.zfill(5),
        latitude=near(0),
        longitude=near(1),
        amount=(below(500_000) / 100 + 1 + changed.cast(pl.Int8)).cast(pl.Decimal(9, 2)),
        attendees=below(2000),
        notes=notes.replace("", None),
    )
    counts = numbers.unique().select(distinct=pl.len(), changed=changed.sum())
    return table, counts.row(0, named=True)


def write_workbook(table: pl.DataFrame, path: Path) -> None:
    """With shared strings, as Excel saves it. No value here needs escaping."""
    texts = [pl.Series(table.columns), *table.select(pl.col(pl.String))]
    strings = pl.concat(texts).drop_nulls().unique(maintain_order=True)
    number = pl.int_range(pl.len()) + 2
    header, cells = "", []
    for place, (name, kind) in enumerate(table.schema.items()):
        letter, value, mark = chr(ord("A") + place), pl.col(name), ""
        if kind == pl.String:
            value, mark = value.cast(pl.Enum(strings)).to_physical(), ' t="s"'
        header += f'<c r="{letter}1" t="s"><v>{place}</v></c>'
        cells.append(pl.format(f'<c r="{letter}{{}}"{mark}><v>{{}}</v></c>', number, value))
    row = pl.format('<row r="{}">{}</row>', number, pl.concat_str(cells, ignore_nulls=True))
    kinds = {"workbook": "sheet.main", "sheet": "worksheet", "sharedStrings": "sharedStrings"}
    office = "application/vnd.openxmlformats-officedocument.spreadsheetml"
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels"'
        ' ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        + "".join(
            f'<Override PartName="/xl/{part}.xml" ContentType="{office}.{kind}+xml"/>'
            for part, kind in kinds.items()
        )
        + "</Types>",
        "_rels/.rels": links(officeDocument="xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": links(
            worksheet="sheet.xml", sharedStrings="sharedStrings.xml"
        ),
        "xl/workbook.xml": f'<workbook xmlns="{SPREADSHEET}" xmlns:r="{LINKS}"><sheets>'
        '<sheet name="events" sheetId="1" r:id="worksheet"/></sheets></workbook>',
        "xl/sharedStrings.xml": f'<sst xmlns="{SPREADSHEET}"><si><t>'
        f"{'</t></si><si><t>'.join(strings)}</t></si></sst>",
        "xl/sheet.xml": f'<worksheet xmlns="{SPREADSHEET}">'
        f'<dimension ref="A1:{letter}{table.height + 1}"/><sheetData><row r="1">{header}</row>'
        f"{table.select(row.str.join('')).item()}</sheetData></worksheet>",
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        for name, xml in parts.items():
            book.writestr(name, xml)


def links(**targets: str) -> str:
    each = "".join(
        f'<Relationship Id="{kind}" Type="{LINKS}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{each}</Relationships>'


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=int)
    parser.add_argument("path", type=Path, help="a .csv, .jsonl or .xlsx")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--changed", type=float, default=0, help="the share with another amount")
    args = parser.parse_args()
    table, counts = events(args.rows, args.seed, args.changed)
    if args.path.suffix == ".xlsx":
        write_workbook(table, args.path)
    elif args.path.suffix == ".jsonl":
        table.with_columns(pl.col(pl.Decimal).cast(pl.Float64)).write_ndjson(args.path)
    else:
        table.write_csv(args.path)
    print(json.dumps(counts))
