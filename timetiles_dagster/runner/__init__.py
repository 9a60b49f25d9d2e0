"""Runs files to their end with no daemon, for the commands and the API."""
