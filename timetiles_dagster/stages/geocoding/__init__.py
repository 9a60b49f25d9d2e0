"""The fourth stage: a location for each distinct place."""
