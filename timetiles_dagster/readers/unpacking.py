"""Unpacking in pieces, and counting the bytes that really come out."""

import copy
import gzip
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.file_options import Limits
from timetiles_dagster.domain.files.limits import check_limit
from timetiles_dagster.readers.formats import damaged

RATIO_FREE_BYTES = 250_000_000
"""Up to this size, a file may be packed as tightly as it likes."""

_PIECE_BYTES = 1_000_000
_DAMAGE = (BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, ValueError, NotImplementedError)


def check_unpacked(limits: Limits, packed: int, unpacked: int) -> None:
    check_limit(limits, "unpacked_bytes", unpacked)
    if unpacked > RATIO_FREE_BYTES:
        check_limit(limits, "unpacked_ratio", unpacked // packed)


def gunzipped(path: Path, limits: Limits) -> Iterator[bytes]:
    with refusing_bad_packing(), path.open("rb") as packed, gzip.open(packed) as stream:
        while piece := stream.read(_PIECE_BYTES):
            # Against what has been read, or a large bomb would unpack for minutes first.
            check_unpacked(limits, packed.tell(), stream.tell())
            yield piece


def unzipped(archive: ZipFile, member: ZipInfo, limits: Limits) -> Iterator[bytes]:
    if member.flag_bits & 1:
        raise BadInputError(
            "encrypted_file", "The file is protected by a password. Pack it again without one."
        )
    # zipfile unpacks the other methods with no bound on memory.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadInputError(
            "unsupported_compression",
            "The file is packed by a method other than Deflate. Use gzip or an ordinary zip.",
        )
    if not 0 <= member.header_offset <= archive.start_dir:
        raise damaged("a part of it is missing")
    check_unpacked(limits, max(member.compress_size, 1), member.file_size)
    # zipfile would stop at the declared size.
    unbounded = copy.copy(member)
    unbounded.file_size = sys.maxsize
    with refusing_bad_packing(), archive.open(unbounded) as stream:
        while piece := stream.read(_PIECE_BYTES):
            yield piece


@contextmanager
def refusing_bad_packing() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise damaged(error) from error
