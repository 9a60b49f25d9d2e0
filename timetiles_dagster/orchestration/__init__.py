"""How `timetiles` itself runs Dagster: the instance, launchers, workers and web server."""
