"""The third stage: the columns' statistics, and the dataset's schema versions."""
