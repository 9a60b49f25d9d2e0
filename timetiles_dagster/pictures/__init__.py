"""Maps and timelines, drawn offline from counts."""
