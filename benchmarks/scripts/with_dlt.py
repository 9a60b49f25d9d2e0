"""dlt with a merge on the id. Arguments: FILE DATABASE_URL arrow|rows."""

import csv
import sys
from collections.abc import Iterator
from pathlib import Path

import dlt

path, url, feed = sys.argv[1:]


def batches() -> Iterator[object]:
    import pyarrow.csv

    yield from pyarrow.csv.open_csv(
        path,
        read_options=pyarrow.csv.ReadOptions(block_size=8 << 20),
        convert_options=pyarrow.csv.ConvertOptions(column_types={"postal_code": "string"}),
    )


def rows() -> Iterator[object]:
    with Path(path).open(newline="", encoding="utf-8") as file:
        reader = csv.DictReader(file)
        while page := [row for _, row in zip(range(10_000), reader, strict=False)]:
            yield page


if url.startswith("sqlite"):
    destination, dataset, file_format = dlt.destinations.sqlalchemy(url), "main", None
else:
    # CSV files go in by COPY.
    destination, dataset, file_format = dlt.destinations.postgres(url), "public", "csv"
dlt.pipeline("events", destination=destination, dataset_name=dataset).run(
    batches() if feed == "arrow" else rows(),
    table_name="events",
    write_disposition="merge",
    primary_key="event_id",
    loader_file_format=file_format,
)
