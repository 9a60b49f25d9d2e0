"""Each received file is a partition."""

import dagster as dg

FILES = "ingest_files"
PARTITION_TAG = "dagster/partition"

file_partitions = dg.DynamicPartitionsDefinition(name=FILES)
