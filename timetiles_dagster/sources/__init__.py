"""Fetch bytes from elsewhere, one module for each kind of source. None transforms anything."""
