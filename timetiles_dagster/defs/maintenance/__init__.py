"""Housekeeping, and the clean-up of runs whose process is gone."""
