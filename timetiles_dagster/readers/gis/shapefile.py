"""A shapefile, whose parts an archive has unpacked beside its .shp file."""

import codecs
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.file_options import FileOptions
from timetiles_dagster.domain.files.table import BatchSink, Layout
from timetiles_dagster.readers.encoding import encoding_notes, encoding_question, find_encoding
from timetiles_dagster.readers.formats import damaged

PARTS = (".dbf", ".shx", ".prj", ".cpg")
_UNTOLD_CODE_PAGES = (0x00, 0x57)
"""None, and "that of this computer"."""
_SAMPLE_BYTES = 20_000_000


def part_path(shapes: Path, suffix: str) -> Path:
    """Where a part is unpacked. The odd name keeps files beside a user's .shp from being read."""
    return shapes.with_name(f"{shapes.name}.unpacked{suffix}")


def read_shapefile(path: Path, options: FileOptions, sink: BatchSink) -> Layout:
    from timetiles_dagster.readers.gis.gdal import read_layers

    parts = {suffix: part for suffix in PARTS if (part := part_path(path, suffix)).exists()}
    if ".dbf" not in parts:
        raise BadInputError(
            "no_table",
            "A .shp file holds only the shapes. Send it in one zip with its .dbf, .shx and .prj.",
        )
    header = _checked_header({".shp": path} | parts)
    encoding, notes, question = _declared(parts.pop(".cpg", None)), [], None
    if options.encoding or (not encoding and header[29] in _UNTOLD_CODE_PAGES):
        with _texts(parts[".dbf"], len(header)) as texts:
            encoding = find_encoding(texts, options.encoding)
            question = encoding_question(texts, options.encoding)
        notes = encoding_notes(encoding, options.encoding)
    [layer] = read_layers({".shp": path} | parts, options.limits, encoding).values()
    layout = layer.write(options.limits, sink)
    return layout.model_copy(update={"notes": notes + layout.notes, "question": question})


def _checked_header(parts: dict[str, Path]) -> bytes:
    """The .dbf file's header. Refuses a part that is cut short, which GDAL reads in silence."""
    for suffix in filter(parts.__contains__, (".shp", ".shx")):
        with parts[suffix].open("rb") as file:
            words = int.from_bytes(file.read(28)[24:])
        if 2 * words > parts[suffix].stat().st_size:
            raise damaged(f"the end of its {suffix} file is missing")
    table = parts[".dbf"]
    with table.open("rb") as file:
        start = file.read(2**16)
    rows, header, width = struct.unpack_from("<4xIHH", start.ljust(32))
    if header < 32 or header + rows * width > table.stat().st_size:
        raise damaged("the end of its .dbf file is missing")
    return start[:header]


def _declared(code_page: Path | None) -> str | None:
    """The encoding that a .cpg file names, as `UTF-8`, `1252`, `ANSI 1251` or `88591`."""
    if code_page is None:
        return None
    with code_page.open(encoding="ascii", errors="ignore") as file:
        name = re.sub(r"(?i)^(?:ANSI|OEM) ?", "", file.read(40).strip())
    name = re.sub(r"^(?=\d+$)", "cp", re.sub(r"^8859-?", "iso8859-", name))
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        return None
    return codecs.lookup(name).name


@contextmanager
def _texts(table: Path, header_bytes: int) -> Iterator[Path]:
    """A file of its names and cells, without the binary parts that would mislead a guess."""
    with table.open("rb") as file:
        header, rows = file.read(header_bytes), file.read(_SAMPLE_BYTES)
    names = [header[at : at + 11].partition(b"\0")[0] for at in range(32, header_bytes - 1, 32)]
    with TemporaryDirectory(prefix="timetiles-") as folder:
        sample = Path(folder, "cells")
        sample.write_bytes(b"\n".join([*names, *re.split(rb"[ \0]{2,}", rows)]))
        yield sample
