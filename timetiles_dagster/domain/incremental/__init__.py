"""Requests that ask only for what is new."""
