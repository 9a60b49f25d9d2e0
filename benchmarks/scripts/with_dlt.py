"""dlt with a merge on the id. Arguments: FILE DATABASE_URL."""

import sys
from collections.abc import Iterator

import dlt
import pyarrow.csv

path, url = sys.argv[1:]


def batches() -> Iterator[object]:
    yield from pyarrow.csv.open_csv(
        path,
        read_options=pyarrow.csv.ReadOptions(block_size=8 << 20),
        convert_options=pyarrow.csv.ConvertOptions(column_types={"postal_code": "string"}),
    )


if url.startswith("sqlite"):
    destination, dataset, file_format = dlt.destinations.sqlalchemy(url), "main", None
else:
    # CSV files go in by COPY.
    destination, dataset, file_format = dlt.destinations.postgres(url), "public", "csv"
dlt.pipeline("events", destination=destination, dataset_name=dataset).run(
    batches(),
    table_name="events",
    write_disposition="merge",
    primary_key="event_id",
    loader_file_format=file_format,
)
