"""A dataset as one self-contained page."""
