"""Which events of several datasets are one, and what that one says."""
