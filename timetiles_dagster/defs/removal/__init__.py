"""Purge, delete and rename: their forms, and what they do to Dagster's history."""
