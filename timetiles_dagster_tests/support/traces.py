"""Search a home and its database as somebody would who doubts that a purge has worked."""

import gzip
import io
import subprocess
import zipfile

import polars as pl

from timetiles_dagster_tests.support.postgres import binaries


def traces(home, *words):
    """The places that hold any of the words, in raw bytes or once unpacked."""
    places = {
        str(path.relative_to(home.root)): _unpacked(path.read_bytes())
        for path in home.root.rglob("*")
        if path.is_file()
    }
    if home.database_url:
        dump = subprocess.check_output([binaries() / "pg_dump", home.database_url])
        places |= {table.split()[0].decode(): table for table in dump.split(b"\nCOPY ")}
    wanted = [word.lower().encode() for word in words]
    return sorted(name for name, kept in places.items() if any(map(kept.lower().count, wanted)))


def _unpacked(content):
    if content.startswith(b"PK\3\4"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        return b"".join(map(archive.read, archive.namelist()))
    if content.startswith(b"PAR1"):
        return pl.read_parquet(content).write_ndjson().encode()
    return gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content
