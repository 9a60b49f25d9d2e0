"""The web server of `timetiles up`: Dagster's UI, and our own addresses beside it."""
