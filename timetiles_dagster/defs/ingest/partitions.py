"""Each received file is a partition."""

import dagster as dg

FILES = "ingest_files"

file_partitions = dg.DynamicPartitionsDefinition(name=FILES)
