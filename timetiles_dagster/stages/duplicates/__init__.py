"""The second stage: the identity of each row, and which rows are rejected or repeat."""
