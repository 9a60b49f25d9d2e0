"""What JSON and Parquet share: cells that know their kind, and paths into nested ones."""
