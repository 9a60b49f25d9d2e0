"""Dagster's own storages, with its files and tables, but with connections that stay open.

Dagster connects anew for each of a run's hundreds of statements, which is half of a small run.
"""
