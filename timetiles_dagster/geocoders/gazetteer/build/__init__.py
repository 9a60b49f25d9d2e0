"""Writes the index. Runs as a process of its own, so that its memory is given back."""
