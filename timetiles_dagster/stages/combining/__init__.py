"""Keep a combined dataset up to date with its members."""
