"""Purge files, and delete or rename datasets. `defs/removal/` does Dagster's part of each."""
