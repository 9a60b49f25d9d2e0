"""The stages as plain functions, which know nothing of Dagster."""
