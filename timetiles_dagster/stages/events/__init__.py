"""The last stage: the one way to change events."""
