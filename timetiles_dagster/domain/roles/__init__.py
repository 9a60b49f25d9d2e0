"""Which columns give an event its date, title and place, by their names and their content."""
