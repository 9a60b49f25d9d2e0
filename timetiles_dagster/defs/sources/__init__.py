"""An asset for each source."""
