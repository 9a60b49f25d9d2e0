"""GeoJSON (RFC 7946): a point for each event, with flat properties, as GIS programs want them."""

import json
from typing import BinaryIO

import polars as pl

from timetiles_dagster.domain.events.event import public_fields
from timetiles_dagster.domain.events.flat_columns import CellFacts
from timetiles_dagster.domain.files.json_cells import is_number, is_truth
from timetiles_dagster.domain.values.cells import patch
from timetiles_dagster.outputs.export.flat import FlatBatch, FlatColumn, flatten
from timetiles_dagster.outputs.export.selection import Selection


def write(selection: Selection, output: BinaryIO) -> None:
    with flatten(selection) as table:
        output.write(b'{"type":"FeatureCollection",')
        if about := selection.credits.as_json():
            # GDAL shows a `description`. The standard lets other members stand beside it.
            beside = {"description": selection.credits.as_text(), "about": about}
            output.write(json.dumps(beside, ensure_ascii=False)[1:-1].encode() + b",")
        output.write(b'"features":[')
        for number, features in enumerate(table.map(lambda rows: _features(rows, table.columns))):
            output.write(b",\n" if number else b"\n")
            output.write(features)
        output.write(b"\n]}\n")


def _features(batch: FlatBatch, columns: list[FlatColumn]) -> bytes:
    position = "longitude", "latitude"
    point = pl.struct(type=pl.lit("Point"), coordinates=pl.concat_list(position))
    feature = pl.struct(
        type=pl.lit("Feature"),
        id="id",
        geometry=pl.when(pl.col("latitude").is_not_null()).then(point),
        properties=pl.struct(pl.exclude(position)),
    )
    pieces = [feature.struct.json_encode().str.strip_suffix("}}")]
    for column, cells in zip(columns, batch.cells, strict=True):
        key = json.dumps(column.name, ensure_ascii=False)
        pieces += [pl.lit(f",{key}:"), pl.lit(_of_one_type(cells, column.facts).fill_null("null"))]
    features = pl.concat_str(*pieces, pl.lit("}}")).str.join(",\n")
    text: str = public_fields(batch.fields).select(features).item()
    return text.encode()


def _of_one_type(cells: pl.Series, facts: CellFacts) -> pl.Series:
    """GDAL gives a field one type, and cuts an integer down to 64 bits."""
    if facts.dtype != pl.String and not facts.beyond_integer:
        return cells
    return patch(cells, is_number(cells) | is_truth(cells), cells, lambda some: '"' + some + '"')
