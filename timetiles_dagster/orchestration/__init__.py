"""How `timetiles` itself runs Dagster: the instance, daemon, launchers and workers."""
