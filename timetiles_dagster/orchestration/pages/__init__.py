"""What the UI shows. Users' text stays text in all of it."""
