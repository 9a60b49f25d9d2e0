"""The first stage: the tables of a file, the dataset of each, and how to read its values."""
