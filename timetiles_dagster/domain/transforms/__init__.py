"""Transforms: steps from a table of text cells to another, before types and identity."""
