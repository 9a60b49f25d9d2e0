"""Files and their tables: names, limits and options."""
