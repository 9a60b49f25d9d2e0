"""What a table's columns are, and how a dataset's may change."""
