"""The connection to either database, with its locks and its quickest ways."""
