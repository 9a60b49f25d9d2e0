"""A partition for each file, and its five stages."""
