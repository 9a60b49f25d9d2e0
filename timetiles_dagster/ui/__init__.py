"""What the pages in Dagster say, made from stored results. Users' text stays text."""
