"""Bytes to tables of text cells, one module for each format."""
