"""KML, GPX, shapefiles and GeoPackage, whose layers are like sheets.

GDAL reads the two binary formats. Its KML and GPX drivers turn a day into midnight, drop a time
that they cannot read, and give a gx:Track as one line, so lxml reads those.
"""

from functools import lru_cache
from pathlib import Path

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.file_options import FileOptions, Limits
from timetiles_dagster.domain.files.table import BatchSink, Layout
from timetiles_dagster.readers.file_version import FileVersion
from timetiles_dagster.readers.formats import SHAPEFILE_SIGNATURE, SQLITE_SIGNATURE, starts_with
from timetiles_dagster.readers.gis.layer import Layers
from timetiles_dagster.readers.gis.shapefile import read_shapefile
from timetiles_dagster.readers.reader import Listing, missing_sheet, some_names
from timetiles_dagster.readers.xml.source import Source, read_source


def list_sheets(path: Path, options: FileOptions) -> Listing:
    if starts_with(path, SHAPEFILE_SIGNATURE):
        return Listing(sheets=[None], notes=[])
    layers, notes, _ = _opened(FileVersion.of(path), options.limits, options.encoding)
    if options.sheets:
        if unknown := [name for name in options.sheets if name not in layers]:
            raise _missing(unknown[0], layers)
        chosen, why = [name for name in layers if name in options.sheets], "`sheets` does not name"
    else:
        filled = [name for name, layer in layers.items() if layer.rows]
        dated = [name for name in filled if len(filled) > 1 and layers[name].may_hold_dates()]
        # With no date anywhere, a person is asked. With no row anywhere, it is a quiet day.
        chosen, why = dated or filled or list(layers)[:1], "hold no dated events"
    if skipped := [name for name in layers if name not in chosen]:
        notes = [*notes, f"Skipped the layers that {why}: {some_names(skipped)}."]
    return Listing(sheets=[*chosen], notes=notes)


def read_sheet(path: Path, sheet: str | None, options: FileOptions, sink: BatchSink) -> Layout:
    if starts_with(path, SHAPEFILE_SIGNATURE):
        return read_shapefile(path, options, sink)
    layers, _, source = _opened(FileVersion.of(path), options.limits, options.encoding)
    if sheet is None or sheet not in layers:
        raise _missing(sheet, layers)
    return source.described(layers[sheet].write(options.limits, sink))


@lru_cache(maxsize=1)
def _opened(
    file: FileVersion, limits: Limits, encoding: str | None
) -> tuple[Layers, list[str], Source]:
    """The layers, notes on what else the file holds, and how its text was decoded."""
    if starts_with(file.path, SQLITE_SIGNATURE):
        from timetiles_dagster.readers.gis.gdal import read_layers

        return {**read_layers({".gpkg": file.path}, limits)}, [], Source("", [], None)
    from timetiles_dagster.readers.gis import gpx, kml
    from timetiles_dagster.readers.xml.tree import local, parse

    source = read_source(file.path, FileOptions(limits=limits, encoding=encoding))
    root = parse(source.text, limits)
    read = gpx.read_layers if local(root.tag) == "gpx" else kml.read_layers
    return *read(root, limits), source._replace(text="")


def _missing(sheet: str | None, layers: Layers) -> BadInputError:
    return missing_sheet(f"The file has no layer {sheet!r}", some_names(list(layers)))
