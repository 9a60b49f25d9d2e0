"""Finding the table in a grid of cells: its header, its rows, and what only stands around it."""
