"""TimeTiles: messy files in, one clean table of events out."""
