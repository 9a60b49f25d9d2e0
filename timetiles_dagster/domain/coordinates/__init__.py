"""Latitudes and longitudes: how they are written, and which columns hold them."""
